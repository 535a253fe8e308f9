// A pod's prompt, laid out for a thumb: buttons, cards, a move to aim, a text box, or pages to read.
// The words and the buttons scroll apart, so that no length of words can push the buttons out of sight.

import { showDice } from "/static/dice.js";
import { html, svg } from "/static/dom.js";
import { scoreTable } from "/static/people.js";
import { badge } from "/static/pieces.js";
import { withPawns } from "/static/seat-marks.js";
import { fitted } from "./fitting.js";
import { say } from "./words.js";

/** @import { Scene } from "/static/types.js" */
/** @import { Choice, PhoneSetting, Prompt } from "./types.js" */
/** @typedef {Record<string, string | number | boolean>} Attributes */

const NEWS_KEPT = 3;
const BRIEF_LABEL = 16;

/**
 * Returns what a phone shows while the others are asked to agree to its takeover.
 * @param {Scene} scene
 * @returns {Prompt}
 */
export function waitingPrompt({ request }) {
  const lines = [say("page.asking_hint"), ...(request ? [say("page.seconds", { seconds: request.secondsLeft })] : [])];
  return { id: "asking", title: say("page.asking"), lines, news: [], cards: [], dice: [], choices: [], places: [] };
}

/**
 * @param {Prompt} prompt
 * @param {Scene} scene
 * @param {PhoneSetting} setting
 */
export function kindOf(prompt, { status }, { deck }) {
  const { choices, places } = prompt;
  if (prompt.serial === undefined) return "waiting";
  if (typeof prompt.text === "string") return "text";
  if (prompt.booklet) return "booklet";
  if (prompt.footnote || !choices.length) return "watch";
  if (status?.over && !prompt.inMenu && !prompt.canGoBack && !prompt.announcement && !prompt.urgent) return "finale";
  if (places.length > 1 && choices.some((choice) => choice.places.length)) return "aim";
  return choices.some(({ card }) => deck.has(card)) ? "cards" : "list";
}

export class PromptView {
  /**
   * @param {Prompt} prompt
   * @param {ReturnType<typeof kindOf>} kind
   * @param {Scene} scene
   * @param {PhoneSetting} setting
   * @param {(action: string, value: string) => void} answer
   */
  constructor(prompt, kind, scene, setting, answer) {
    this.prompt = prompt;
    this.kind = kind;
    this.scene = scene;
    this.setting = setting;
    this.answer = answer;
    this.faces = kind === "watch" || kind === "aim" ? prompt.dice : [];
  }

  draw() {
    const pages = this.kind === "booklet" ? this.prompt.choices.filter(({ lines }) => lines.length) : [];
    const leaves = pages.map(({ id, lines }) =>
      html("div", { class: id === this.prompt.cursor ? "leaf current" : "leaf" }, ...this.#paragraphs(lines)),
    );
    const region = { class: "scroll", tabindex: 0, role: "group", "aria-label": say("page.question") };
    return [this.#heading(), html("div", region, this.told(), ...leaves), ...this.#actions()];
  }

  title() {
    return fitted(this.#text("h2", this.prompt.title, { id: "question", tabindex: -1 }));
  }

  /** Returns all that is to be read, and not tapped. */
  told() {
    const { prompt, kind, scene, setting } = this;
    const { headline, lines, news } = prompt;
    const shown = prompt.cards.filter(setting.deck.has);
    const parts = [];
    if (kind === "finale" && scene.status?.winner)
      parts.push(html("div", { class: "laurel" }, badge(scene.status.winner, setting)));
    if (shown.length) parts.push(html("div", { class: "fan" }, ...shown.map((id) => setting.deck.card(id))));
    const words = html("div", { class: "words" }, ...this.#paragraphs(lines));
    if (headline && !shown.map(setting.deck.name).includes(headline))
      words.prepend(fitted(this.#text("p", headline, { class: "headline" })));
    words.append(...this.#paragraphs(news.slice(-NEWS_KEPT), { class: "news" }));
    if (kind === "aim" && !lines.length) words.append(html("p", { class: "news" }, say("page.aim")));
    parts.push(words);
    if (kind === "finale") parts.push(...scoreTable(scene, setting, { everyone: false }));
    return html("div", { class: "told" }, ...parts);
  }

  /**
   * @param {keyof HTMLElementTagNameMap} tag
   * @param {string} text
   * @param {Attributes} attributes
   */
  #text(tag, text, attributes = {}) {
    return html(tag, attributes, ...withPawns(text, this.setting));
  }

  /** @param {string[]} lines */
  #paragraphs(lines, attributes = {}) {
    return lines.map((line) => this.#text("p", line, attributes));
  }

  /**
   * @param {Attributes} attributes
   * @param {string} action
   * @param {string} value
   * @param {(Node | string)[]} children
   */
  #button(attributes, action, value, ...children) {
    const button = html("button", { "data-key": `${action} ${value}`, ...attributes }, ...children);
    button.onclick = () => this.answer(action, value);
    return button;
  }

  #heading() {
    const { faces, prompt } = this;
    const header = html("header", {}, html("div", { class: "name" }, this.title()));
    if (prompt.canGoBack) {
      const arrow = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: "M15 5l-7 7 7 7" }));
      header.prepend(this.#button({ class: "back", "aria-label": say("page.back") }, "back", "", arrow));
    }
    if (faces.length) {
      const label = say("page.dice", { faces: faces.join(", ") });
      const dice = header.appendChild(html("span", { class: "dice", role: "img", "aria-label": label }));
      showDice(dice, faces, this.scene.rolling, this.setting);
    }
    return header;
  }

  /** @param {{label: string, lines: string[]}} choice */
  #label({ label, lines }) {
    const small = lines.length ? [this.#text("small", lines.join("\n"))] : [];
    return html("span", { class: "label" }, this.#text("b", label), ...small);
  }

  /**
   * @param {Choice} choice
   * @param {string} look
   * @param {(Node | string)[]} children
   */
  #choice({ id, enabled }, look, ...children) {
    const button = this.#button({ class: look, "data-choice": id }, "pick", id, ...children);
    button.disabled = !enabled;
    return button;
  }

  #actions() {
    const { choices, likeliest, inMenu } = this.prompt;
    /** @type {(look: string, make: (choice: Choice) => Node) => HTMLElement} */
    const group = (look, make) => html("div", { class: look }, ...choices.filter(({ label }) => label).map(make));
    /** @type {(look: string, make: (choice: Choice) => Node) => HTMLElement} */
    const actions = (look, make) => html("div", { class: "actions" }, group(look, make));
    switch (this.kind) {
      case "waiting":
        return [this.#button({ id: "cancel", class: "choice first" }, "cancel", "", html("b", {}, say("page.cancel")))];
      case "text":
        return [this.#textBox()];
      case "watch":
        return [group("footnote", (choice) => this.#choice(choice, "", this.#label(choice)))];
      case "aim":
        return [actions("ways", (choice) => this.#way(choice)), this.#confirmation()];
      case "cards":
        return [this.#deck()];
      case "booklet":
        return [this.#choice(choices[0], "choice first", html("b", {}, say("page.close")))];
    }
    const brief =
      choices.length > 1 && choices.every(({ label, lines }) => !lines.length && label.length <= BRIEF_LABEL);
    return [
      actions(brief ? "choices brief" : "choices", (choice) => {
        const first = choice.id === likeliest && choice.enabled && !inMenu;
        return this.#choice(choice, first ? "choice first" : "choice", this.#label(choice));
      }),
    ];
  }

  /** A choice that is no card, such as a look at the notebook, is a button under the cards. */
  #deck() {
    const { choices } = this.prompt;
    const cards = choices.filter(({ card }) => this.setting.deck.has(card));
    const others = choices.filter((choice) => !cards.includes(choice));
    const buttons = others.map((choice) => this.#choice(choice, "choice", this.#label(choice)));
    const deck = html("div", { class: "deck" }, ...cards.map((choice) => this.#card(choice)));
    return html(
      "div",
      { class: "actions" },
      deck,
      ...(others.length ? [html("div", { class: "choices" }, ...buttons)] : []),
    );
  }

  /** @param {Choice} choice */
  #card(choice) {
    const notes = choice.lines.map((line) => fitted(this.#text("small", line)));
    return this.#choice(choice, "playing-card", ...this.setting.deck.front(choice.card ?? ""), ...notes);
  }

  /** The prompt's choices spell a text letter by letter, for a pod. A keyboard needs none of them. */
  #textBox() {
    const typing = { maxlength: 100, autocomplete: "off", spellcheck: false, enterkeyhint: "done" };
    const input = html("input", { ...typing, value: this.prompt.text ?? "", "aria-labelledby": "question" });
    const form = html("form", {}, input, html("button", { class: "choice first" }, html("b", {}, say("page.confirm"))));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.answer("type", input.value.trim());
    };
    return form;
  }

  /**
   * A move is looked at on the board before it is made.
   * @param {Choice} choice
   */
  #way(choice) {
    if (!choice.places.length) return this.#choice(choice, "way", this.#text("b", choice.label));
    const current = choice.id === this.prompt.cursor;
    const look = { class: current ? "way current" : "way", "aria-pressed": current, "data-way": choice.id };
    return this.#button(look, "point", choice.id, this.#text("b", choice.label));
  }

  #confirmation() {
    const { choices, cursor } = this.prompt;
    const { id, label, lines } = choices.find((choice) => choice.id === cursor) ?? choices[0];
    const words = this.#label({ label, lines: lines.length ? [lines.join(" · ")] : [] });
    const look = { id: "confirm", class: "choice first", "data-key": "confirm" };
    return this.#button(look, "pick", id, words, html("span", { class: "go" }, say("page.confirm")));
  }
}
