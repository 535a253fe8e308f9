// Types for the parts of lamps.js that checked files use.

import type { Point } from "./types.js";

export class Lamp {
  constructor(layer: Element, name: string, at: Point, look?: { radius?: number; halo?: number; wash?: number });
  show(lights: Record<string, number[]>): void;
}
