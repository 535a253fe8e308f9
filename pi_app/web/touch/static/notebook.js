// One player's hand and notebook, for as long as they hold it open. Its parts stand side by side if
// a finger can then hit each box, and otherwise have a tab each.

import { html } from "/static/dom.js";
import { MarkQueue } from "/static/phone/marks.js";
import { Notes } from "/static/phone/notes.js";
import { badge } from "/static/pieces.js";

/** @import { PhoneSetting } from "/static/phone/types.js" */
/** @import { Parts } from "./types.js" */

const [BOX_PX, NAME_PX] = [44, 86];

export class Notebook {
  #box;
  #marks;
  #tab = 0;
  #drawn = "";

  /**
   * @param {HTMLElement} box
   * @param {(key: string) => void} mark
   */
  constructor(box, mark) {
    this.#box = box;
    this.#marks = new MarkQueue(mark);
  }

  /** Also forgets the tab, which would tell the next player what this one was looking at. */
  wipe() {
    this.#box.hidden = true;
    this.#box.replaceChildren();
    this.#marks.clear();
    this.#marks.follow({}, false);
    [this.#tab, this.#drawn] = [0, ""];
  }

  /**
   * @param {Parts} parts
   * @param {PhoneSetting} setting
   */
  show(parts, setting) {
    const { notebook, marks, touch } = parts;
    const facts = JSON.stringify([notebook, marks, setting.key, document.body.clientWidth]);
    if (facts === this.#drawn || !touch.peeking) return;
    this.#drawn = facts;
    this.#marks.follow(marks.byKey, false);
    this.#box.hidden = false;
    const { groups = [], columns = [], remark } = notebook;
    const tabbed = groups.length * (NAME_PX + BOX_PX * columns.length) > this.#box.clientWidth;
    /** @type {(view: string, shown: typeof notebook) => HTMLElement} */
    const draw = (view, shown) => {
      const box = html("div", { class: view });
      const notes = new Notes({ [view]: box }, this.#marks);
      notes.open(view);
      notes.show({ ...parts, notebook: shown }, setting);
      return box;
    };
    const tables = groups.map((rows) => draw("notebook", { columns, groups: [rows] }));
    const owner = html("h2", {}, badge(touch.peeking, setting), setting.seats[touch.peeking].name);
    const hint = html("p", {}, groups.length ? (remark ?? setting.say("touch.marking")) : setting.say("touch.working"));
    const side = html("aside", {}, html("header", {}, owner, hint), ...(groups.length ? [draw("hand", notebook)] : []));
    if (tabbed) side.append(this.#tabs(tables, groups, setting));
    this.#box.classList.toggle("tabbed", tabbed);
    this.#box.style.setProperty("--groups", String(Math.max(2, groups.length)));
    this.#box.replaceChildren(...tables, side);
  }

  /**
   * @param {HTMLElement[]} tables
   * @param {import("/static/phone/types.js").Row[][]} groups
   * @param {PhoneSetting} setting
   */
  #tabs(tables, groups, { deck }) {
    const tabs = groups.map((rows) => {
      const label = rows.map(({ name }) => name).join(", ");
      return html(
        "button",
        { role: "tab", "aria-label": label },
        ...rows.slice(0, 2).map(({ id }) => deck.picture(id)),
      );
    });
    const open = (/** @type {number} */ wanted) => {
      this.#tab = wanted;
      tabs.forEach((tab, index) => {
        tab.ariaSelected = String(index === wanted);
        tables[index].hidden = index !== wanted;
      });
    };
    for (const [index, tab] of tabs.entries()) tab.onclick = () => open(index);
    open(this.#tab);
    return html("div", { role: "tablist" }, ...tabs);
  }
}
