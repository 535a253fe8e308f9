// Types for the parts of pieces.js that checked files use.

import type { Seat, Setting } from "./types.js";

export function badge(seat: Seat, setting: Setting): SVGSVGElement;
