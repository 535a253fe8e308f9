// LEDs. The chain runs dim to spare the supply, so a lamp keeps the hue and lifts the level.

import { svg } from "./dom.js";

const FULL = 120;
let made = 0;

export class Lamp {
  /** `halo` is how far the light spreads, and `wash` how strong it is there. */
  constructor(layer, name, [x, y], { radius = 6, halo = 4 * radius, wash = 0.75 } = {}) {
    const id = `lamp-${made++}`;
    const stop = (offset, opacity) => svg("stop", { offset, "stop-color": "currentColor", "stop-opacity": opacity });
    this.name = name;
    this.light = svg(
      "g",
      { opacity: 0 },
      svg("radialGradient", { id }, stop(0, wash), stop(0.4, wash * 0.42), stop(1, 0)),
      svg("circle", { r: halo, fill: `url(#${id})` }),
      svg("circle", { r: radius, fill: "currentColor" }),
      svg("circle", { r: radius * 0.5, fill: "#fff", opacity: 0.6 }),
    );
    const socket = svg("circle", { class: "socket", r: radius + 1 });
    this.element = svg("g", { "data-led": name, transform: `translate(${x} ${y})` }, socket, this.light);
    layer.append(this.element);
  }

  show(lights) {
    const colour = lights[this.name] ?? [0, 0, 0];
    if (this.element.dataset.rgb === colour.join()) return;
    this.element.dataset.rgb = colour.join();
    const peak = Math.max(...colour);
    if (peak) this.light.setAttribute("color", `rgb(${colour.map((part) => Math.round(255 * (part / peak) ** 0.7))})`);
    this.light.setAttribute("opacity", Math.min(1, (peak / FULL) ** 0.5).toFixed(2));
  }
}
