// A pod writes a seat as a shape and a number, such as "▲2". A page shows the seat's pawn instead.

import { html } from "./dom.js";
import { badge } from "./pieces.js";

/** @import { Setting } from "./types.js" */

/**
 * Splits `text` into strings and pawns.
 * @param {string} text
 * @param {Setting} setting
 */
export function withPawns(text, setting) {
  const marks = Object.entries(setting.seats).map(([seat, { mark }]) => mark + seat);
  return text.split(new RegExp(`(${marks.join("|")})`)).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const seat = Number(piece.slice(-1));
    return html("span", { class: "mark", role: "img", "aria-label": setting.seats[seat].short }, badge(seat, setting));
  });
}
