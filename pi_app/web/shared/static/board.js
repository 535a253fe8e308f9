// Finds a game's drawing. `Board` in types.d.ts and docs/develop/pages.md say what it must offer.

import { html } from "./dom.js";

export async function loadBoard(setting) {
  if (setting.board) return (await import(`/games/${setting.game}/board.js`)).drawBoard;
  return (box) => {
    const words = [setting.blurb, setting.say("page.no_board")].map((text) => html("p", {}, text));
    box.append(html("div", { class: "card" }, html("h2", {}, setting.title), ...words));
    return { show() {}, lamps: [] };
  };
}
