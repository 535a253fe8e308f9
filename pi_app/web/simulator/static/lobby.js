// Lists who is at the table, on pods or phones, and everyone's results, while no game is on.

import { html } from "/static/dom.js";
import { scoreTable } from "/static/people.js";
import { badge } from "/static/pieces.js";

/** @import { Scene, Setting } from "/static/types.js" */

const MOST_ROWS = 12;

/**
 * @param {HTMLElement} box
 * @param {Scene} scene
 * @param {Setting} setting
 */
export function showLobby(box, scene, setting) {
  const { say, seats } = setting;
  const people = scene.status ? [] : scene.sitters.filter(({ person }) => person);
  box.hidden = !people.length;
  if (box.hidden) return box.replaceChildren();
  const names = people.map(({ seat, name, away }) =>
    html(
      "li",
      { "data-seat": seat },
      badge(seat, setting),
      html("b", {}, name || seats[seat].name),
      ...(away ? [html("i", {}, say("pod.away"))] : []),
    ),
  );
  box.replaceChildren(
    html("h2", {}, say("people.here")),
    html("ul", {}, ...names),
    ...scoreTable(scene, setting, { everyone: true, most: MOST_ROWS }),
  );
}
