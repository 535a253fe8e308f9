// The hand and the notebook's grid. Each is drawn when its owner opens it, and removed after.

import { html } from "/static/dom.js";
import { badge } from "/static/pieces.js";
import { say } from "./words.js";

const MEANINGS = { "✓": "holds", "✗": "lacks", "?": "maybe", "": "unknown" };
const spoken = (sign) => (sign in MEANINGS ? say(`notes.${MEANINGS[sign]}`) : sign);

export class Notes {
  view = "play";
  #boxes;
  #mark;
  #parts;
  #setting;

  constructor(hand, notebook, mark) {
    this.#boxes = { hand, notebook };
    this.#mark = mark;
  }

  open(view) {
    this.view = view;
    for (const box of Object.values(this.#boxes)) box.replaceChildren();
    this.#draw();
  }

  show(parts, setting) {
    [this.#parts, this.#setting] = [parts, setting];
    this.#draw();
  }

  #draw() {
    const box = this.#boxes[this.view];
    if (!box || !this.#parts.notebook.groups) return;
    const { scrollTop, scrollLeft } = box;
    const focused = box.contains(document.activeElement) && document.activeElement.dataset.key;
    box.replaceChildren(...(this.view === "hand" ? this.#hand() : this.#notebook()));
    Object.assign(box, { scrollTop, scrollLeft });
    if (focused) box.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }

  #hand() {
    const { hand } = this.#parts.notebook;
    const { cards } = this.#setting;
    const card = ({ id, name }) => (cards.has(id) ? cards.card(id) : html("div", { class: "playing-card" }, html("b", {}, name)));
    const hint = say(hand.length ? "notes.hand_hint" : "notes.no_cards");
    return [html("h2", {}, say("notes.hand")), html("p", {}, hint), html("div", { class: "deck" }, ...hand.map(card))];
  }

  #notebook() {
    const { columns, groups, remark } = this.#parts.notebook;
    const { cards, seats } = this.#setting;
    const heading = ({ id, name, short }) => {
      const seat = Object.keys(seats).find((number) => seats[number].id === id);
      const picture = seat ? badge(seat, this.#setting) : html("i", { class: "envelope" });
      return html("th", { scope: "col", "aria-label": name }, picture, html("span", {}, short));
    };
    const row = ({ id, name, short, cells }) =>
      html(
        "tr",
        {},
        html("th", { scope: "row", "aria-label": name }, html("div", {}, ...(cards.has(id) ? [cards.picture(id)] : []), html("span", {}, short))),
        ...cells.map((cell, index) => html("td", {}, this.#cell(cell, `${name}, ${columns[index].name}`))),
      );
    const head = html("thead", {}, html("tr", {}, html("th", { scope: "col" }, say("notes.card")), ...columns.map(heading)));
    return [
      html("header", {}, html("h2", {}, say("notes.title")), html("p", {}, remark ?? say("notes.hint"))),
      html("table", { class: columns.length > 5 ? "wide" : "" }, head, ...groups.map((rows) => html("tbody", {}, ...rows.map(row)))),
    ];
  }

  #cell([sign, key], name) {
    const mark = this.#parts.marks.byKey[key] ?? "";
    const label = `${name}: ${spoken(sign)}${mark && `, ${say("notes.marked", { mark: spoken(mark) })}`}`;
    const button = html("button", { "data-key": key, "data-sign": sign, "data-mark": mark, "aria-label": label }, html("span", {}, sign), html("i", {}, mark));
    button.disabled = !key;
    button.onclick = () => this.#mark(key);
    return button;
  }
}
