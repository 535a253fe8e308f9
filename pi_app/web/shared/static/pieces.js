// Pawns, and anything else that is moved about a board. A pawn is about 40 units across.

import { calm, icon, svg } from "./dom.js";

const SHAPES = {
  circle: "M0-17a17 17 0 1 0 0 34 17 17 0 1 0 0-34z",
  triangle: "M0-22 21 14H-21z",
  square: "M-15-15h30v30h-30z",
  diamond: "M0-21 20 0 0 21-20 0z",
  star: "M0-22 7.6-10.5 21-6.8 12.4 4 13 17.8 0 13-13 17.8-12.4 4-21-6.8-7.6-10.500z",
  cross: "M-9-18H9v9h9V9H9v9H-9V9h-9V-9h9z",
};

function isPale(ink) {
  const [red, green, blue] = ink.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  return 0.3 * red + 0.6 * green + 0.1 * blue > 150;
}

export function pawn(seat, { seats }) {
  const { shape, ink } = seats[seat];
  const d = SHAPES[shape];
  return svg(
    "g",
    { class: "pawn", "stroke-linejoin": "round" },
    svg("path", { d, transform: "translate(1 4)", fill: "#000", stroke: "#000", "stroke-width": 7, opacity: 0.35 }),
    svg("path", { d, stroke: "#1d120b", "stroke-width": 6 }),
    svg("path", { d, fill: ink, stroke: "#fff6df", "stroke-width": 2.4 }),
    svg("text", { y: 7.5, fill: isPale(ink) ? "#24160c" : "#fff" }, seat),
  );
}

export const badge = (seat, setting) => icon(pawn(seat, setting), 26);

export class Piece {
  constructor(layer, drawing, attributes = {}) {
    this.element = svg("g", { class: "piece", ...attributes }, svg("circle", { class: "halo", r: 28 }), drawing);
    this.at = null;
    layer.append(this.element);
  }

  /** Glides by way of the points `via`. A piece that was nowhere is simply put down. */
  moveTo(to, via = []) {
    const from = this.at;
    if (from && from[0] === to[0] && from[1] === to[1]) return;
    const frame = ([x, y]) => ({ transform: `translate(${x}px, ${y}px)` });
    this.at = to;
    Object.assign(this.element.style, frame(to));
    if (!from || calm()) return;
    const duration = Math.min(1100, 500 + 60 * via.length);
    this.element.animate([from, ...via, to].map(frame), { duration, easing: "ease-in-out" });
  }

  mark(name, on) {
    this.element.classList.toggle(name, on);
  }
}
