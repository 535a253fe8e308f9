// A pod's prompt, laid out for a thumb: buttons, cards, a move to aim, or pages to read.

import { showDice } from "/static/dice.js";
import { html, svg } from "/static/dom.js";
import { badge } from "/static/pieces.js";
import { withPawns } from "/static/seat-marks.js";
import { say } from "./words.js";

/** A tap this soon after a new question was meant for the one before. */
const GUARD_MS = 300;
const NEWS_KEPT = 3;

function dice(faces, rolling, setting) {
  const box = html("span", { class: "dice", role: "img", "aria-label": say("page.dice", { faces: faces.join(", ") }) });
  showDice(box, faces, rolling, setting);
  return box;
}

function kindOf(prompt, { status }, { cards }) {
  const { choices, places } = prompt;
  if (prompt.booklet) return "booklet";
  if (prompt.footnote || !choices.length) return "watch";
  if (status?.over && !prompt.inMenu && !prompt.canGoBack && !prompt.announcement) return "finale";
  if (places.length > 1 && choices.some((choice) => choice.places.length)) return "aim";
  return choices.every(({ card }) => cards.has(card)) ? "cards" : "list";
}

export class Panel {
  #box;
  #spoken;
  #send;
  #prompt = {};
  #setting;
  #drawn;
  #deaf;

  constructor(box, spoken, send) {
    [this.#box, this.#spoken, this.#send] = [box, spoken, send];
  }

  get aiming() {
    return this.#box.dataset.kind === "aim";
  }

  answer(action, value = "") {
    if (this.#box.dataset.ready !== "true") return;
    this.#send({ do: action, serial: this.#prompt.serial, value });
    if (action === "pick") this.#guard(); // the next question may still be on its way
  }

  show({ prompt, scene }, setting) {
    if (!prompt.id) prompt = { id: "asking", title: say("page.asking"), lines: [say("page.asking_hint")], news: [], cards: [], dice: [], choices: [] };
    const kind = kindOf(prompt, scene, setting);
    const faces = ["watch", "aim"].includes(kind) ? prompt.dice : [];
    const drawn = JSON.stringify([prompt, kind, faces, setting.key]);
    if (drawn === this.#drawn) return;
    const [box, before] = [this.#box, this.#prompt];
    const same = prompt.id === before.id || (kind === "aim" && this.aiming);
    const focused = box.contains(document.activeElement) && (document.activeElement.dataset.key ?? "question");
    const { scrollTop = 0, scrollLeft = 0 } = same ? (box.querySelector(".scroll") ?? {}) : {};
    [this.#prompt, this.#setting, this.#drawn] = [prompt, setting, drawn];
    if (prompt.serial !== before.serial || prompt.id !== before.id) this.#guard();
    Object.assign(box.dataset, { kind, prompt: prompt.id, serial: prompt.serial, secret: Boolean(prompt.secret) });
    box.replaceChildren(this.#heading(faces, scene.rolling), ...this.#body(kind, scene));
    Object.assign(box.querySelector(".scroll"), { scrollTop, scrollLeft });
    if (kind === "aim" || (kind === "booklet" && !same)) box.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "center" });
    if (focused) {
      const again = same && [...box.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === focused);
      (again || box.querySelector("h2")).focus({ preventScroll: true });
    }
    if (!scene.rolling) this.#announce(kind);
  }

  #guard() {
    this.#box.dataset.ready = false;
    clearTimeout(this.#deaf);
    this.#deaf = setTimeout(() => (this.#box.dataset.ready = true), GUARD_MS);
  }

  #announce(kind) {
    const { title, headline, lines, choices, cursor } = this.#prompt;
    const aimed = kind === "aim" && choices.find(({ id }) => id === cursor);
    const text = [title, headline, ...lines, ...(aimed ? [aimed.label, ...aimed.lines] : [])].filter(Boolean).join("\n");
    if (this.#spoken.textContent !== text) this.#spoken.textContent = text;
  }

  #text(tag, text, attributes = {}) {
    return html(tag, attributes, ...withPawns(text, this.#setting));
  }

  #button(key, attributes, action, value, ...children) {
    const button = html("button", { "data-key": key, ...attributes }, ...children);
    button.onclick = () => this.answer(action, value);
    return button;
  }

  #heading(faces, rolling) {
    const { title, canGoBack } = this.#prompt;
    const arrow = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: "M15 5l-7 7 7 7" }));
    const back = canGoBack ? [this.#button("go back", { class: "back", "aria-label": say("page.back") }, "back", "", arrow)] : [];
    const heading = this.#text("h2", title, { id: "question", tabindex: -1 });
    return html("header", {}, ...back, heading, ...(faces.length ? [dice(faces, rolling, this.#setting)] : []));
  }

  #label({ label, lines }) {
    return html("span", { class: "label" }, this.#text("b", label), ...(lines.length ? [this.#text("small", lines.join("\n"))] : []));
  }

  #choice(choice, look, ...children) {
    const button = this.#button(choice.id, { class: look, "data-choice": choice.id }, "pick", choice.id, ...children);
    button.disabled = !choice.enabled;
    return button;
  }

  #body(kind, { status }) {
    const { headline, lines, news, choices, cursor, likeliest, cards: named } = this.#prompt;
    const { cards } = this.#setting;
    const shown = named.filter(cards.has);
    const fan = shown.length ? [html("div", { class: "fan" }, ...shown.map(cards.card))] : [];
    const words = html(
      "div",
      { class: "words" },
      ...(headline && !shown.map(cards.name).includes(headline) ? [this.#text("p", headline, { class: "headline" })] : []),
      ...lines.map((line) => this.#text("p", line)),
      ...news.slice(-NEWS_KEPT).map((line) => this.#text("p", line, { class: "news" })),
    );
    const told = html("div", { class: "told" }, ...fan, words);
    const scroll = (...children) => html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": say("page.question") }, ...children);
    const buttons = (look, make) => html("div", { class: look }, ...choices.filter(({ label }) => label).map(make));
    const listed = (choice) => {
      const first = choice.id === likeliest && choice.enabled && !this.#prompt.inMenu;
      return this.#choice(choice, `choice${first ? " first" : ""}`, this.#label(choice));
    };

    if (kind === "watch") return [scroll(told), buttons("footnote", (choice) => this.#choice(choice, "", this.#label(choice)))];
    if (kind === "aim" && !lines.length) words.append(html("p", { class: "news" }, say("page.aim")));
    if (kind === "aim") return [words, scroll(buttons("ways", (choice) => this.#way(choice))), this.#confirmation()];
    if (kind === "cards") {
      const card = (choice) => this.#choice(choice, "playing-card", ...cards.front(choice.card), ...choice.lines.map((line) => this.#text("small", line)));
      return [scroll(told, buttons("deck", card))];
    }
    if (kind === "booklet") {
      const leaf = ({ id, lines }) => html("div", { class: `leaf${id === cursor ? " current" : ""}` }, ...lines.map((line) => this.#text("p", line)));
      return [scroll(told, ...choices.filter(({ lines }) => lines.length).map(leaf)), this.#choice(choices[0], "choice first", html("b", {}, say("page.close")))];
    }
    const brief = choices.length > 1 && choices.every(({ label, lines }) => !lines.length && label.length <= 16);
    const laurel = kind === "finale" && status.winner ? [this.#laurel(status.winner)] : [];
    return [scroll(...laurel, told, buttons(brief ? "choices brief" : "choices", listed))];
  }

  /** A move is looked at on the board before it is made. */
  #way(choice) {
    if (!choice.places.length) return this.#choice(choice, "way", this.#text("b", choice.label));
    const current = choice.id === this.#prompt.cursor;
    const look = { class: `way${current ? " current" : ""}`, "aria-pressed": current, "data-way": choice.id };
    return this.#button(choice.id, look, "point", choice.id, this.#text("b", choice.label));
  }

  #confirmation() {
    const { choices, cursor } = this.#prompt;
    const aimed = choices.find(({ id }) => id === cursor) ?? choices[0];
    const label = this.#label({ ...aimed, lines: aimed.lines.length ? [aimed.lines.join(" · ")] : [] });
    return this.#button("confirm move", { id: "confirm", class: "choice first" }, "pick", aimed.id, label, html("span", { class: "go" }, say("page.confirm")));
  }

  #laurel(winner) {
    return html("div", { class: "laurel" }, badge(winner, this.#setting));
  }
}
