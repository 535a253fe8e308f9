// Illustrated cards, for a game that has them.

import { html } from "/static/dom.js";
import { loadFaces } from "/static/things.js";

export async function loadCards(setting) {
  const names = setting.board?.cards ? setting.board.names : {};
  const face = setting.board?.cards && (await loadFaces(setting));
  const has = (id) => Object.hasOwn(names, id);
  const picture = (id) => face({ id: `${setting.game}.card.${id}`, name: "", short: "" })[0];
  const front = (id) => [html("span", { class: "art" }, picture(id)), html("b", {}, names[id])];
  const card = (id) => html("div", { class: "playing-card", "data-card": id }, ...front(id));
  return { has, picture, front, card };
}
