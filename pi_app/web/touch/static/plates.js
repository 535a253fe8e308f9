// Draws everyone's plate. A plate opens its player's menu, and holds their cards open.

import { html, svg } from "/static/dom.js";
import { plateName, roleOf } from "/static/people.js";
import { fitted } from "/static/phone/fitting.js";
import { say as phoneSays } from "/static/phone/words.js";
import { badge } from "/static/pieces.js";

/** @import { Scene, Setting } from "/static/types.js" */
/** @import { Parts } from "./types.js" */
/** @typedef {(action: string, value: string) => void} Send */

const CARDS = "m11 3 10 2.500-3.500 15.500-10-2.500zM9 6 3 7.500 6.500 21l4-1";

/**
 * @param {Scene["sitters"][number]} sitter
 * @param {Parts} parts
 * @param {Setting} setting
 * @param {Send} send
 */
function plate(sitter, { scene, touch }, setting, send) {
  const { say, seats } = setting;
  const { seat } = sitter;
  const [role, who] = [roleOf(sitter, scene.status), sitter.name || seats[seat].name];
  const free = !scene.status && !sitter.person;
  const caption = free ? say("touch.sit") : role !== "person" && say(`pod.${role}`);
  const name = html("span", { class: "name" }, fitted(html("b", {}, plateName(sitter, setting))));
  const top = html("span", {}, badge(seat, setting), ...(caption ? [html("small", {}, caption)] : []));
  const action = free ? "sit" : touch.seats.includes(seat) && "menu";
  const face = html(action ? "button" : "div", { class: "who" }, top, name);
  if (action) {
    face.ariaLabel = say(free ? "touch.sit_as" : "touch.menu_of", { who });
    face.onclick = () => send(action, String(seat));
  }
  const item = html("li", { "data-seat": seat, "data-role": role }, face);
  item.style.setProperty("--ink", seats[seat].ink);
  if (touch.private.includes(seat)) {
    const picture = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: CARDS }));
    const look = { class: "peek", "data-hold": seat, "aria-label": say("touch.peek", { who }) };
    item.append(html("button", look, picture, html("small", {}, phoneSays("page.hand"))));
  }
  return item;
}

let drawn = "";

/**
 * Shows every seat in the lobby, and those that are played in a game.
 * @param {HTMLElement} list
 * @param {Parts} parts
 * @param {Setting & {key: string}} setting
 * @param {Send} send
 */
export function showPlates(list, parts, setting, send) {
  const { sitters, status } = parts.scene;
  // A plate must outlive a change of turn, since a finger may be on it.
  const facts = JSON.stringify([sitters, status?.out, parts.touch.seats, parts.touch.private, setting.key]);
  if (facts !== drawn) {
    const shown = sitters.filter(({ person, bot }) => person || bot || !status);
    list.replaceChildren(...shown.map((sitter) => plate(sitter, parts, setting, send)));
  }
  drawn = facts;
  // In the lobby, the question is for whoever last had the screen.
  const current = status ? (status.winner ?? status.toAct) : parts.me.seat;
  for (const item of list.querySelectorAll("li")) item.ariaCurrent = String(Number(item.dataset.seat) === current);
}
