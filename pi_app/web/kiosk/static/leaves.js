// Lists on a screen that nobody can scroll: only whole lines show.

import { html } from "/static/dom.js";

const LEAF_SECONDS = 10;

/** Hides the older lines that would be cut off. They stay for a screen reader. */
export function showLatest(list) {
  let room = list.clientHeight;
  for (let line = list.lastElementChild; line; line = line.previousElementSibling) {
    if (room >= 0) {
      line.classList.remove("unseen");
      room -= line.offsetHeight;
    }
    if (room < 0 && line !== list.lastElementChild) line.classList.add("unseen");
  }
}

/** Shows as many lines as fit, and turns to the rest after a while. */
export class Leaves {
  #next = 0;
  #timer;

  constructor(list) {
    this.list = list;
    new ResizeObserver(() => this.#open(0)).observe(list);
  }

  show(lines) {
    this.list.replaceChildren(...lines.map((line) => html("li", {}, line)));
    this.#open(0);
  }

  #open(first) {
    const lines = [...this.list.children];
    let room = this.list.clientHeight;
    clearTimeout(this.#timer);
    lines.forEach((line, index) => {
      line.classList.remove("unseen");
      if (index >= first) room -= line.offsetHeight;
      if (index === first || (index > first && room >= 0)) this.#next = (index + 1) % lines.length;
      else line.classList.add("unseen");
    });
    if (lines.length && (first || this.#next)) this.#timer = setTimeout(() => this.#open(this.#next), 1000 * LEAF_SECONDS);
  }
}
