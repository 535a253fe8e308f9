// Draws dice: with printed pips for the kiosk and phones, and with LEDs for the simulator.

import { svg } from "./dom.js";
import { Lamp } from "./lamps.js";

/** @import { Point, Setting } from "./types.js" */

const PIP_RADIUS = 6;
const PIP_SPACING = 16;

const blankDie = () => svg("svg", { class: "die", viewBox: "-32 -32 64 64" });

/**
 * Returns the centre of the pip in this column and row of a die's three by three grid.
 * @param {Point} spot
 * @returns {Point}
 */
const centreOf = ([column, row]) => [PIP_SPACING * (column - 1), PIP_SPACING * (row - 1)];

/**
 * Shows these faces in `box`. A die that is already there is kept, so that its tumble goes on.
 * @param {Element} box
 * @param {number[]} faces
 * @param {boolean} rolling
 * @param {Setting} setting
 */
export function showDice(box, faces, rolling, { pips, pipsOfFace }) {
  box.classList.toggle("rolling", rolling);
  while (box.children.length > faces.length) box.lastElementChild?.remove();
  faces.forEach((face, index) => {
    const die = box.children[index] ?? box.appendChild(blankDie());
    const centres = pipsOfFace[face].map((pip) => centreOf(pips[pip]));
    die.replaceChildren(...centres.map(([cx, cy]) => svg("circle", { cx, cy, r: PIP_RADIUS })));
  });
}

/**
 * Fills `box` with the table's two dice of seven LEDs, and returns their lamps.
 * @param {Element} box
 * @param {Setting} setting
 */
export function drawLedDice(box, { pips }) {
  const dice = [blankDie(), blankDie()];
  box.replaceChildren(...dice);
  const look = { radius: PIP_RADIUS, halo: PIP_SPACING };
  return dice.flatMap((die, index) =>
    pips.map((spot, pip) => new Lamp(die, `dice.${index + 1}.${pip}`, centreOf(spot), look)),
  );
}
