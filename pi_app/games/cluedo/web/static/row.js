// The face-down row of a game for two. Each card bears the badges of those who have looked at it.

import { html } from "/static/dom.js";
import { badge } from "/static/pieces.js";

/** @import { Seat, Setting } from "/static/types.js" */

/**
 * Returns the row's element, and the function that brings it up to date.
 * @param {Setting} setting
 */
export function faceDownRow(setting) {
  const element = html("div", { class: "face-down", role: "group", "aria-label": setting.say("cluedo.row") });
  /** @param {Seat[]} seats */
  const back = (seats) => html("div", { "data-seen": seats.join() }, ...seats.map((seat) => badge(seat, setting)));

  /** @param {Seat[][]} row For each card, the seats that have seen it. */
  function show(row) {
    const seen = JSON.stringify(row);
    if (element.dataset.seen === seen) return;
    element.dataset.seen = seen;
    element.hidden = !row.length;
    element.replaceChildren(...row.map(back));
  }

  return { element, show };
}
