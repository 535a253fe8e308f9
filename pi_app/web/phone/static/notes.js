// The hand and the notebook's grid. Each is drawn when its owner opens it, and removed after.

import { html } from "/static/dom.js";
import { badge } from "/static/pieces.js";
import { fitted } from "./fitting.js";
import { say } from "./words.js";

/** @import { Named, Parts, PhoneSetting, Row } from "./types.js" */
/** @import { MarkQueue } from "./marks.js" */

/** @type {Record<string, string>} */
const MEANINGS = { "✓": "holds", "✗": "lacks", "?": "maybe", "": "unknown" };
const spoken = (/** @type {string} */ sign) => (sign in MEANINGS ? say(`notes.${MEANINGS[sign]}`) : sign);

/**
 * @param {Named[]} hand
 * @param {PhoneSetting} setting
 */
function drawHand(hand, { deck }) {
  const hint = say(hand.length ? "notes.hand_hint" : "notes.no_cards");
  const cards = hand.map(({ id, name }) => deck.card(id, name));
  return [html("h2", {}, say("notes.hand")), html("p", {}, hint), html("div", { class: "deck" }, ...cards)];
}

/**
 * Returns a column's heading.
 * @param {Named} column
 * @param {PhoneSetting} setting
 */
function heading({ id, name }, setting) {
  const seat = Object.entries(setting.seats).find(([, style]) => style.id === id)?.[0];
  const picture = seat ? badge(Number(seat), setting) : html("i", { class: id === "row" ? "card-backs" : "envelope" });
  return html("th", { scope: "col" }, html("div", {}, fitted(html("span", {}, name)), picture));
}

export class Notes {
  view = "play";
  #boxes;
  #queue;
  /** @type {[Parts, PhoneSetting] | undefined} */
  #latest;

  /**
   * @param {Record<string, HTMLElement>} boxes The `hand`'s and the `notebook`'s.
   * @param {MarkQueue} queue
   */
  constructor(boxes, queue) {
    this.#boxes = boxes;
    this.#queue = queue;
  }

  /** @param {string} view */
  open(view) {
    this.view = view;
    for (const box of Object.values(this.#boxes)) box.replaceChildren();
    this.draw();
  }

  /**
   * @param {Parts} parts
   * @param {PhoneSetting} setting
   */
  show(parts, setting) {
    this.#latest = [parts, setting];
    this.draw();
  }

  draw() {
    const box = this.#boxes[this.view];
    if (!box || !this.#latest) return;
    const [parts, setting] = this.#latest;
    const { scrollTop } = box;
    const focused = box.querySelector(":focus")?.getAttribute("data-key");
    const hand = this.view === "hand";
    box.replaceChildren(...(hand ? drawHand(parts.notebook.hand ?? [], setting) : this.#grid(parts, setting)));
    box.scrollTop = scrollTop;
    for (const button of box.querySelectorAll("button"))
      if (focused && button.dataset.key === focused) button.focus({ preventScroll: true });
  }

  /**
   * @param {Parts} parts
   * @param {PhoneSetting} setting
   */
  #grid({ notebook: { columns = [], groups = [], remark }, marks }, setting) {
    /** @param {Row} row */
    const row = ({ id, name, cells }) => {
      const label = html("span", { class: "name" }, fitted(html("span", {}, name)));
      const boxes = cells.map(([sign, key], index) =>
        html("td", {}, this.#cell(sign, key, marks.byKey[key] ?? "", `${name}, ${columns[index].name}`)),
      );
      return html("tr", {}, html("th", { scope: "row" }, html("div", {}, setting.deck.picture(id), label)), ...boxes);
    };
    const headings = [html("th", { scope: "col" }, say("notes.card")), ...columns.map((c) => heading(c, setting))];
    const bodies = groups.map((rows) => html("tbody", {}, ...rows.map(row)));
    const table = html("table", {}, html("thead", {}, html("tr", {}, ...headings)), ...bodies);
    table.style.setProperty("--columns", String(columns.length));
    return [html("header", {}, html("h2", {}, say("notes.title")), html("p", {}, remark ?? say("notes.hint"))), table];
  }

  /**
   * @param {string} sign
   * @param {string} key
   * @param {string} mark
   * @param {string} name
   */
  #cell(sign, key, mark, name) {
    const label = `${name}: ${spoken(sign)}${mark && `, ${say("notes.marked", { mark: spoken(mark) })}`}`;
    const data = { "data-key": key, "data-sign": sign, "data-mark": mark, "aria-busy": this.#queue.has(key) };
    const button = html("button", { ...data, "aria-label": label }, html("span", {}, sign), html("i", {}, mark));
    button.disabled = !key;
    button.onclick = () => {
      this.#queue.tap(key);
      button.ariaBusy = "true";
    };
    return button;
  }
}
