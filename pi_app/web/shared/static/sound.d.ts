// Types for the parts of sound.js that checked files use.

import type { Scene, Seat } from "./types.js";

export class Sound {
  follow(scene: Scene, mySeat?: Seat | null): void;
  forget(): void;
  button(labels: { on: string; off: string }): HTMLButtonElement;
}
