// Lists who is at the table, and who is away.

import { html } from "/static/dom.js";
import { badge } from "/static/pieces.js";
import { say } from "./words.js";

/**
 * @param {import("/static/types.js").Scene} scene
 * @param {import("/static/types.js").Setting} setting
 */
export function roster({ sitters }, setting) {
  const items = sitters
    .filter(({ person, bot }) => person || bot)
    .map(({ seat, person, name, away, standIn }) => {
      const bot = standIn ? say("seat.stand_in", { name: standIn }) : say("seat.bot");
      const note = person ? away && say("seat.away") : bot;
      const who = html("b", {}, name || setting.cards[setting.seats[seat].id] || setting.seats[seat].name);
      const words = html("span", {}, who, ...(note ? [" ", html("i", {}, note)] : []));
      return html("li", { "data-seat": seat, "data-away": Boolean(away) }, badge(seat, setting), words);
    });
  return html("ul", { class: "roster", "aria-label": say("page.players") }, ...items);
}
