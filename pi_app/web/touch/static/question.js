// The question on the table's screen: a phone's panel, with a cover over any secret that is not held.

import { byId } from "/static/dom.js";
import { Panel } from "/static/phone/prompt.js";
import { say } from "/static/phone/words.js";

/** @import { PhoneSetting, Prompt } from "/static/phone/types.js" */
/** @import { Parts } from "./types.js" */

const FEWEST_KEYS = 12;

/**
 * Returns what stands in for a secret. Nothing is taken from the secret itself.
 * @param {Parts} parts
 * @param {PhoneSetting} setting
 * @returns {Prompt}
 */
function cover({ prompt, me, touch }, setting) {
  const { serial, inMenu } = prompt;
  const title = me.seat ? setting.say("touch.only", { who: setting.seats[me.seat].name }) : "";
  const lines = touch.cover ? [prompt.title] : [];
  if (touch.buttons) lines.push(setting.say("touch.buttons", { pod: touch.buttons }));
  return { id: "covered", serial, inMenu, title, lines, news: [], cards: [], dice: [], choices: [], places: [] };
}

export class Question {
  #box = byId("prompt");
  #shown = "";

  /** @param {(command: object) => void} send */
  constructor(send) {
    this.panel = new Panel(this.#box, byId("spoken"), send);
    byId("done").onclick = () => this.panel.answer("back");
  }

  /**
   * @param {Parts} parts
   * @param {PhoneSetting} setting
   * @param {boolean} open Whether a secret may be drawn.
   */
  show(parts, setting, open) {
    const { touch, me } = parts;
    const box = this.#box;
    const covered = Boolean(touch.cover || (parts.prompt.secret && !open));
    const prompt = covered ? cover(parts, setting) : parts.prompt;
    // The panel keeps a scroll position and words for a screen reader, which must go with the secret.
    if (covered && this.#shown !== prompt.id) this.panel.clear();
    this.panel.show({ ...parts, prompt }, setting);

    const keys = prompt.choices.filter(({ label }) => [...label].length === 1).length >= FEWEST_KEYS;
    // The panel's guard against a double tap would drop the letters of a quick typist.
    if (keys && this.#shown === prompt.id) box.dataset.ready = "true";
    this.#shown = prompt.id;
    box.classList.toggle("keys", keys);
    box.classList.toggle("large", Boolean(me.large));

    const holdable = touch.cover === "hold" || Boolean(parts.prompt.secret);
    const roomy = keys || holdable || prompt.inMenu || ["cards", "booklet"].includes(box.dataset.kind ?? "");
    byId("screen").classList.toggle("wide", Boolean(roomy));
    byId("holder").hidden = !holdable;
    Object.assign(byId("done"), { hidden: !covered, textContent: say("page.close") });
    const picks = !prompt.booklet && prompt.choices.length > 1;
    byId("how").textContent = covered || touch.buttons ? "" : setting.say(picks ? "touch.slide" : "touch.keep");

    for (const choice of box.querySelectorAll("[data-choice]")) {
      const pointed = Boolean(touch.buttons) && choice.getAttribute("data-choice") === prompt.cursor;
      choice.classList.toggle("cursor", pointed);
    }
    if (touch.buttons) box.querySelector(".cursor, .current")?.scrollIntoView({ block: "nearest" });
  }
}
