// Follows the finger, mouse button or key that holds a secret open, and picks what it lets go on.

import { fromCentre } from "./frame.js";

/** The table covers a secret by itself two seconds after the last repeat. */
const REPEAT_MS = 500;
const BRIEF_MS = 350;

/** @param {PointerEvent} event */
const under = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY);

/**
 * Scrolls a list to follow a finger that slides along it, since a held finger cannot swipe.
 * @param {PointerEvent} event
 */
function scrollAlong(event) {
  const list = under(event)?.closest(".scroll, .actions");
  if (!list) return;
  const { width, height } = list.getBoundingClientRect();
  const scale = Math.hypot(width, height) / Math.hypot(list.clientWidth, list.clientHeight);
  const down = 0.5 + (1.5 * fromCentre(list, event)[1]) / (scale * list.clientHeight);
  list.scrollTop = down * (list.scrollHeight - list.clientHeight);
}

export class Hold {
  /**
   * What is being held: "prompt", or the number of the seat whose notebook it is.
   * @type {string | null}
   */
  what = null;
  /** @type {number | string | undefined} The pointer's id, or the key. */
  #by;
  #since = 0;
  #repeating = 0;
  #actions;

  /**
   * Any element with `data-hold` can be held.
   * @param {{ask: (what: string) => void, ended: (what: string, brief: boolean) => void}} actions
   */
  constructor(actions) {
    this.#actions = actions;
    addEventListener("pointerdown", (event) => event.button === 0 && this.#begin(event, event.pointerId));
    addEventListener("keydown", (event) => {
      if ([" ", "Enter"].includes(event.key) && !event.repeat) this.#begin(event, event.key);
    });
    addEventListener("pointermove", (event) => event.pointerId === this.#by && this.#slide(event));
    addEventListener("pointerup", (event) => this.#lift(event));
    addEventListener("pointercancel", (event) => event.pointerId === this.#by && this.end());
    addEventListener("keyup", (event) => event.key === this.#by && this.end());
    addEventListener("blur", () => this.end());
    document.addEventListener("visibilitychange", () => this.end());
  }

  end() {
    const { what } = this;
    if (!what) return;
    clearInterval(this.#repeating);
    [this.what, this.#by] = [null, undefined];
    document.body.classList.remove("holding");
    this.#actions.ended(what, performance.now() - this.#since < BRIEF_MS);
  }

  /**
   * @param {Event} event
   * @param {number | string} by
   */
  #begin({ target }, by) {
    const what = target instanceof Element && target.closest("[data-hold]")?.getAttribute("data-hold");
    if (!what || this.what) return;
    [this.what, this.#by, this.#since] = [what, by, performance.now()];
    document.body.classList.add("holding");
    this.#actions.ask(what);
    this.#repeating = setInterval(() => this.#actions.ask(what), REPEAT_MS);
  }

  /**
   * @param {PointerEvent} event
   * @returns {HTMLElement | null | undefined}
   */
  #targetAt(event) {
    return under(event)?.closest(`${this.what === "prompt" ? "#prompt" : "#notebook"} button:enabled`);
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    scrollAlong(event);
    const [before, target] = [document.querySelector(".under"), this.#targetAt(event)];
    if (target === before) return;
    before?.classList.remove("under");
    target?.classList.add("under");
    if (target?.role === "tab") target.click();
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const holder = event.pointerId === this.#by;
    // A browser makes no click of a second finger, nor of one that has slid.
    if (this.what && (holder || !event.isPrimary)) this.#targetAt(event)?.click();
    if (holder) this.end();
  }
}
