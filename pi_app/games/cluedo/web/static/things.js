// The picture on each card, and on a weapon's token.

import { icon, svg } from "/static/dom.js";
import { pictureOf, weapon } from "./weapons.js";

// All the pictures come in one file, so that no request tells which cards a page shows. A card that
// is drawn before the file has come fills in by itself.
async function loadPictures() {
  try {
    const response = await fetch(new URL("cards.svg", import.meta.url));
    if (!response.ok) throw new Error(response.statusText);
    document.body.insertAdjacentHTML("beforeend", await response.text());
  } catch {
    setTimeout(loadPictures, 5000);
  }
}
loadPictures();

/** @param {string} name */
export const picture = (name) => icon(weapon(name), 26);

/**
 * Returns the printed card's picture, which is 5 wide by 4 high. A narrower box crops its sides.
 * @param {string} name
 * @param {SVGElement} [pawn] A suspect's pawn, which goes in the corner.
 */
export function cardPicture(name, pawn) {
  const frame = { class: "icon scenery", viewBox: "-50 0 100 80", preserveAspectRatio: "xMidYMid slice" };
  const corner = pawn ? [svg("g", { transform: "translate(-29 68) scale(.4)" }, pawn)] : [];
  return svg("svg", { ...frame, "aria-hidden": true }, svg("use", { href: `#card-${pictureOf(name)}` }), ...corner);
}
