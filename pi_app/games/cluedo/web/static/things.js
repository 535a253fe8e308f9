// The picture on a weapon or a room, for its card and its token.

import { art, icon } from "/static/dom.js";
import { ROOMS } from "./rooms.js";
import { weapon } from "./weapons.js";

export function picture(name) {
  if (!ROOMS[name]) return icon(weapon(name), 26);
  const { pieces: [x, y], furniture } = ROOMS[name];
  const floor = `<rect x="${x - 80}" y="${y - 80}" width="160" height="160" fill="url(#floor-${name}) #a9814f"/>`;
  const room = icon(art(floor + furniture, { transform: `translate(${-x} ${-y})` }), 66);
  room.classList.add("scenery");
  return room;
}
