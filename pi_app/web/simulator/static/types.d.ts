// The shapes of what simulator/parts.py sends. Only tsc reads this.

import type { Scene, Seat } from "/static/types.js";

export interface Named {
  id: string | null;
  name: string;
  short: string;
}

export interface Sheet {
  columns: Named[];
  /** A cell is what the notebook says, and the key of the player's own mark. */
  groups: (Named & { cells: [string, string][] })[][];
  hand: Named[];
  remark: string | null;
}

export interface Parts {
  scene: Scene & { table: string; shares: [Seat, number][] | null };
  deck: { number: number; seed: number } | null;
  [pod: `pod${number}`]: { inUse: boolean; urgent: boolean; rematch: boolean; places: string[] } | undefined;
  [notebook: `notebook${number}`]: { seat: Seat; marks: Record<string, string>; sheet: Sheet | null } | null;
}

export type Send = (command: object) => boolean;
