// Lets the sixth player drag the death circle into order, on the table's own screen.
//
// A drop counts as tapping the pawns' tags in the new order, so the table reads the circle back, with
// any murder that it would cause, before anything is played.

import { html, stylesheet, svg } from "/static/dom.js";
import { badge } from "/static/pieces.js";

/** @import { Scene, Seat, Setting } from "/static/types.js" */

await stylesheet(new URL("touch.css", import.meta.url).href);

/**
 * Returns an arrow halfway between two pawns, pointing clockwise.
 * @param {number} bearing
 */
const arrow = (bearing) => svg("path", { d: "M-7-41 8-33-7-25-3-33z", transform: `rotate(${bearing})` });

/**
 * @param {HTMLElement} box Lies over the board.
 * @param {Setting} setting
 * @param {{tap: (things: string[]) => void, fromCentre: (element: Element, event: PointerEvent) => number[]}} page
 */
export function drawHandles(box, setting, { tap, fromCentre }) {
  const ring = box.appendChild(html("div", { class: "death-circle", hidden: "", "aria-hidden": true }));
  ring.onclick = (event) => event.stopPropagation(); // it is no tap on the board
  const thing = (/** @type {Seat} */ seat) => `quintet.pawn.${setting.seats[seat].id}`;
  /** @type {Seat[]} */
  let order = [];
  /** @type {number | undefined} */
  let serial;
  let dropped = false;

  /** @param {PointerEvent} event */
  function bearingOf(event) {
    const [x, y] = fromCentre(ring, event);
    return ((Math.atan2(x, -y) * 180) / Math.PI + 360) % 360;
  }

  /**
   * @param {Seat} seat
   * @param {number} index
   */
  function handle(seat, index) {
    const step = 360 / order.length;
    const pawn = html("div", { "data-drag": seat }, badge(seat, setting));
    const turnTo = (/** @type {number} */ bearing) => pawn.style.setProperty("--bearing", `${bearing}deg`);
    turnTo(index * step);
    // Otherwise a quick drag counts as a fling, and the browser drops the next tap.
    pawn.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    pawn.onpointerdown = ({ pointerId }) => {
      pawn.setPointerCapture(pointerId);
      pawn.className = "dragged";
    };
    pawn.onpointermove = (event) => pawn.className && turnTo(bearingOf(event));
    pawn.onpointercancel = draw;
    pawn.onpointerup = (event) => {
      if (!pawn.className) return;
      const slot = Math.round(bearingOf(event) / step) % order.length;
      [order[index], order[slot]] = [order[slot], seat];
      draw();
      dropped = true;
      // The last link follows from the others.
      tap(order.slice(0, -1).map(thing));
    };
    return pawn;
  }

  function draw() {
    const arrows = order.map((_, index) => arrow(((index + 0.5) * 360) / order.length));
    ring.replaceChildren(
      svg("svg", { viewBox: "-50 -50 100 100" }, ...arrows),
      html("span", {}, setting.say("quintet.drag")),
      ...order.map(handle),
    );
  }

  /**
   * @param {string[]} things
   * @param {Scene<{circle: Seat[]}>} scene
   * @param {{serial?: number, canGoBack?: boolean}} question
   */
  function show(things, { position }, question) {
    if (question.serial === serial) return;
    serial = question.serial;
    const seats = new Set([...(position?.circle ?? []), ...Object.keys(setting.seats).map(Number)]);
    const living = [...seats].filter((seat) => things.includes(thing(seat)));
    // A circle that is being built from the choices is not the one that was dragged.
    ring.hidden = living.length < 3 || Boolean(question.canGoBack && !dropped);
    dropped = false;
    if (question.canGoBack) return;
    order = living;
    draw();
  }

  return { show };
}
