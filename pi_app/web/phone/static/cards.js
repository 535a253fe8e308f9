// Draws a game's cards, for a game that has any.

import { html } from "/static/dom.js";
import { loadFaces } from "/static/things.js";
import { fitted } from "./fitting.js";

/** @import { Setting } from "/static/types.js" */

/**
 * Returns functions that take a card's id: whether the game has it, its name, its picture, the
 * contents of its front, and the whole card.
 * @param {Setting} setting
 */
export async function loadCards(setting) {
  const face = Object.keys(setting.cards).length ? await loadFaces(setting) : null;
  /** @param {string | null} id */
  const has = (id) => id !== null && Object.hasOwn(setting.cards, id);
  /** @param {string} id */
  const name = (id) => setting.cards[id];
  /** @param {string} id */
  const picture = (id) => (face && has(id) ? face({ id: `${setting.game}.card.${id}`, name: "", short: "" })[0] : "");
  /** @param {string} id */
  const front = (id, label = name(id)) => [html("span", { class: "art" }, picture(id)), fitted(html("b", {}, label))];
  /** @param {string} id */
  const card = (id, label = name(id)) => html("div", { class: "playing-card", "data-card": id }, ...front(id, label));
  return { has, name, picture, front, card };
}
