// Finds a game's drawing. Its `board.js` exports `drawBoard(box, setting)`, which returns:
//   show(scene)              puts the pieces where the public scene has them
//   lamps                    its LEDs
//   reveal(scene)            optional: elements for the finale
//   cards(names)             optional: those cards, face up
//   aside(box, scene, seat)  optional: something for one player to keep beside the board
//   spots(place, scene)      optional: the points of the drawing where a tap means that place
//   closeUp                  optional: true if a phone should zoom in on what is in reach

import { html } from "./dom.js";

export async function loadBoard(setting) {
  if (setting.board) return (await import(`/games/${setting.game}/board.js`)).drawBoard;
  return (box) => {
    const words = [setting.blurb, setting.say("page.no_board")].map((text) => html("p", {}, text));
    box.append(html("div", { class: "card" }, html("h2", {}, setting.title), ...words));
    return { show() {}, lamps: [] };
  };
}
