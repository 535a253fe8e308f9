// The pods in small, and the chosen one again in large.

import { html, icon, svg } from "/static/dom.js";
import { oled, paint } from "./oled.js";
import { plateName, roleOf } from "/static/people.js";
import { badge } from "/static/pieces.js";

const ARROWS = { left: "M8-13-13 0 8 13z", right: "M-8-13 13 0-8 13z" };

function key(button, { say }) {
  const face = button === "ok" ? say("pod.ok") : icon(svg("path", { d: ARROWS[button], fill: "currentColor" }));
  return html("button", { class: "key", "data-button": button, "aria-label": say(`pod.${button}`) }, face);
}

function smallPod(pod, setting) {
  const { name, ink } = setting.seats[pod];
  const choose = html(
    "button",
    { class: "choose", "aria-label": setting.say("pod.choose", { who: name }) },
    html("span", { class: "plate" }, badge(pod, setting), html("b"), html("i", { class: "role" })),
    oled(),
  );
  const keys = ["left", "ok", "right"].map((button) => key(button, setting));
  for (const each of keys) each.tabIndex = -1;
  const element = html("div", { class: "pod small", "data-pod": pod }, choose, html("div", { class: "keys" }, ...keys));
  element.style.setProperty("--ink", ink);
  return element;
}

function largePod(setting) {
  const { say } = setting;
  const kbd = (name) => html("kbd", {}, name);
  const hint = (button, name) => html("span", { class: "hint" }, html("span", {}, say(`pod.hold_${button}`)), kbd(name));
  const capped = (button, name) => html("span", { class: "capped" }, key(button, setting), kbd(name));
  return html(
    "div",
    { class: "pod large" },
    html("div", { class: "plate" }, html("span", { class: "owner" }), html("small", {}, say("keys.choose"))),
    oled(),
    html(
      "div",
      { class: "keys" },
      hint("left", say("keys.escape")),
      capped("left", "←"),
      capped("ok", say("keys.enter")),
      capped("right", "→"),
      hint("right", "M"),
    ),
  );
}

export class Pods {
  chosen = null;

  constructor(rail, stand, onChoose) {
    Object.assign(this, { rail, stand, onChoose });
    rail.addEventListener("click", ({ target }) => {
      if (target.closest(".choose")) this.choose(Number(target.closest(".pod").dataset.pod));
    });
  }

  lay(setting, parts) {
    const numbers = Object.keys(setting.seats).map(Number).filter((pod) => parts[`screen${pod}`]);
    Object.assign(this, { setting, parts, numbers });
    this.small = new Map(numbers.map((pod) => [pod, smallPod(pod, setting)]));
    this.large = largePod(setting);
    this.rail.replaceChildren(...this.small.values());
    this.stand.replaceChildren(this.large);
    const people = numbers.filter((pod) => parts.scene.sitters.some((sitter) => sitter.pod === pod));
    const first = [this.chosen, ...people, ...numbers].find((pod) => this.small.has(pod));
    this.chosen = null;
    this.choose(first);
  }

  choose(pod) {
    if (pod === this.chosen || !this.small.has(pod)) return;
    const { name, ink } = this.setting.seats[pod];
    this.chosen = pod;
    this.large.dataset.pod = pod;
    this.large.style.setProperty("--ink", ink);
    this.large.querySelector(".owner").replaceChildren(badge(pod, this.setting), html("b", {}, name));
    paint(this.large.querySelector("canvas"), this.parts[`screen${pod}`]);
    for (const [number, element] of this.small) element.classList.toggle("chosen", number === pod);
    for (const sunk of this.large.querySelectorAll(".down")) sunk.classList.remove("down");
    this.onChoose(pod);
  }

  sink(pod, button, down) {
    for (const each of document.querySelectorAll(`[data-pod="${pod}"] [data-button="${button}"]`)) {
      each.classList.toggle("down", down);
    }
  }

  showScreens(changed) {
    for (const pod of this.small.keys()) {
      const screen = changed[`screen${pod}`];
      if (!screen) continue;
      for (const canvas of document.querySelectorAll(`[data-pod="${pod}"] canvas`)) paint(canvas, screen);
    }
  }

  showScene({ sitters, status }) {
    for (const sitter of sitters) {
      const { seat } = sitter;
      const element = this.small.get(seat);
      if (!element) continue;
      const role = roleOf(sitter, status);
      element.dataset.role = role;
      element.querySelector("b").textContent = plateName(sitter, this.setting);
      element.querySelector(".role").textContent = this.setting.say(`pod.${role}`);
      element.classList.toggle("acting", status?.toAct === seat);
    }
  }
}
