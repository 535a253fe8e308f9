// Types for the parts of story.js that checked files use.

import type { Scene, Seat, Setting } from "./types.js";

export function showTurn(box: HTMLElement, scene: Scene, setting: Setting): void;
export function showLog(list: HTMLElement, lines: [Seat | null, string][], from: number, setting: Setting): void;
export function showFinale(
  box: HTMLElement,
  scene: Scene,
  setting: Setting,
  reveal: Node[],
  options?: { closable?: boolean },
): void;
