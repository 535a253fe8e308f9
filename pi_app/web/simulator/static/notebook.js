// The hand and the notebook of whoever holds the large pod. The table keeps them; a click sends a mark.

import { html } from "/static/dom.js";
import { badge } from "/static/pieces.js";
import { loadFaces } from "/static/things.js";

/** @import { Setting } from "/static/types.js" */
/** @import { Named, Parts, Send, Sheet } from "./types.js" */

const COVER_AFTER_MS = 10_000;
/** @type {Record<string, string>} */
const MEANINGS = { "✓": "holds", "✗": "lacks", "?": "maybe", "": "unknown" };

/**
 * @param {Sheet} sheet
 * @param {Record<string, string>} marks
 * @param {Setting} setting
 */
function grid({ columns, groups }, marks, setting) {
  const { say, seats } = setting;
  /** @param {string} sign */
  const spoken = (sign) => (sign in MEANINGS ? say(`notes.${MEANINGS[sign]}`) : sign);
  /** @param {Named} column */
  const heading = ({ id, name }) => {
    const seat = Object.keys(seats).find((number) => seats[Number(number)].id === id);
    const picture = seat
      ? badge(Number(seat), setting)
      : html("i", { class: id === "row" ? "card-backs" : "envelope" });
    return html("th", { scope: "col", "aria-label": name, title: name }, picture);
  };
  /** @type {(cell: [string, string], name: string) => Element} */
  const cell = ([sign, key], name) => {
    const mark = marks[key] ?? "";
    const label = `${name}: ${spoken(sign)}${mark && `, ${say("notes.marked", { mark: spoken(mark) })}`}`;
    const attributes = { "data-key": key, "data-sign": sign, "data-mark": mark, "aria-label": label };
    const button = html("button", attributes, html("span", {}, sign), html("i", {}, mark));
    button.disabled = !key;
    return html("td", {}, button);
  };
  /** @param {Sheet["groups"][number][number]} row */
  const line = ({ name, short, cells }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", title: name }, html("div", {}, short)),
      ...cells.map((each, index) => cell(each, `${name}, ${columns[index].name}`)),
    );
  const head = html("tr", {}, html("th", { scope: "col" }, say("notes.card")), ...columns.map(heading));
  return html("table", {}, html("thead", {}, head), ...groups.map((rows) => html("tbody", {}, ...rows.map(line))));
}

export class Notebook {
  #box;
  #changed;
  /** @type {{setting: Setting, face: Awaited<ReturnType<typeof loadFaces>> | null} | undefined} */
  #looks;
  /** @type {{pod: number, seat: number, game: number} | null} */
  #owner = null;
  #uncovered = false;
  #drawn = "";
  #timer = 0;

  /**
   * @param {HTMLElement} box
   * @param {Send} send
   * @param {() => void} changed Called when the notebook is covered or uncovered, and must call `show`.
   */
  constructor(box, send, changed) {
    this.#box = box;
    this.#changed = changed;
    box.addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      const { key } = button?.dataset ?? {};
      if (key) send({ do: "mark", pod: this.#owner?.pod, seat: this.#owner?.seat, key });
      else if (button) this.#uncover(!this.#uncovered);
    });
    for (const type of ["pointermove", "click", "keydown"]) box.addEventListener(type, () => this.#coverLater());
    addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, repeat }) => {
      const plain = !(ctrlKey || metaKey || altKey || repeat);
      if (plain && key.toLowerCase() === "n" && box.querySelector(".cover")) this.#uncover(!this.#uncovered);
    });
  }

  /** Whether one of several players has their notebook open. */
  get uncovered() {
    return this.#uncovered;
  }

  /** @param {Setting} setting */
  async lay(setting) {
    this.#looks = { setting, face: Object.keys(setting.cards).length ? await loadFaces(setting) : null };
    this.#drawn = "";
  }

  /**
   * Shows a lone player's notebook all the time, and otherwise the chosen pod's, under a cover.
   * Returns whether it drew anything new.
   * @param {Parts} parts
   * @param {number} chosen
   */
  show(parts, chosen) {
    const { sitters, status, number, hasSecrets } = parts.scene;
    const people = sitters.filter(({ person }) => person);
    const alone = people.length === 1;
    const pod = (alone && people[0].pod) || chosen;
    const notebook = parts[`notebook${pod}`];
    const owner = notebook ? { pod, seat: notebook.seat, game: number } : null;
    if (alone || JSON.stringify(owner) !== JSON.stringify(this.#owner)) this.#uncovered = false;
    this.#owner = owner;
    // The column stays while the pod changes hands, so that the board does not jump.
    const kept = hasSecrets && people.some((sitter) => sitter.notebook && `pod${sitter.pod}` in parts);
    const hidden = !status || !(kept || notebook?.sheet);
    const open = alone || this.#uncovered;
    const facts = JSON.stringify([hidden, alone, owner, open ? notebook : Boolean(notebook?.sheet)]);
    if (facts === this.#drawn) return false;
    this.#drawn = facts;
    this.#box.hidden = hidden;
    this.#draw(notebook, alone, open);
    return true;
  }

  /**
   * @param {Parts["notebook1"]} notebook
   * @param {boolean} alone
   * @param {boolean} open
   */
  #draw(notebook, alone, open) {
    const box = this.#box;
    const sheet = notebook?.sheet;
    if (!sheet || !this.#looks) return box.replaceChildren();
    const [{ setting, face }, { seat, marks }] = [this.#looks, notebook];
    const { say } = setting;
    const title = html("h2", {}, say("notes.title", { who: setting.seats[seat].short }));
    const cover = html("button", { class: "cover" }, say(open ? "notes.hide" : "notes.show"), html("kbd", {}, "N"));
    /** @param {Named} card */
    const held = ({ id, name, short }) => {
      const known = id && face && Object.hasOwn(setting.cards, id);
      const picture = known ? [face({ id: `${setting.game}.card.${id}`, name, short })[0]] : [];
      return html("li", { "data-card": id ?? "", title: name }, ...picture, html("div", {}, short));
    };
    const contents = open
      ? [
          html("ul", { "aria-label": say("notes.hand") }, ...sheet.hand.map(held)),
          ...(sheet.remark ? [html("p", {}, sheet.remark)] : []),
          ...(sheet.groups.length ? [grid(sheet, marks, setting)] : []),
        ]
      : [];
    const { scrollTop } = box;
    const focused = box.querySelector("button:focus");
    box.replaceChildren(html("header", {}, badge(seat, setting), title, ...(alone ? [] : [cover])), ...contents);
    box.classList.toggle("covered", !open);
    box.scrollTop = scrollTop;
    const again = [...box.querySelectorAll("button")].find(
      (button) => button.getAttribute("data-key") === focused?.getAttribute("data-key"),
    );
    again?.focus({ preventScroll: true });
  }

  /** @param {boolean} uncovered */
  #uncover(uncovered) {
    this.#uncovered = uncovered;
    this.#coverLater();
    this.#changed();
  }

  #coverLater() {
    clearTimeout(this.#timer);
    if (this.#uncovered) this.#timer = setTimeout(() => this.#uncover(false), COVER_AFTER_MS);
  }
}
