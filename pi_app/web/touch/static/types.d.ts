// The shapes of what the table's own screen is sent, as touch/parts.py makes them.

import type { Invitation } from "/static/kiosk/invitation.js";
import type { Parts as PhoneParts } from "/static/phone/types.js";
import type { Catalogue, Scene, Seat } from "/static/types.js";

export interface Parts extends PhoneParts {
  release: string;
  invitation: Invitation | null;
  words: Catalogue;
  touch: {
    cover: "hold" | "pod" | "phone" | null;
    seats: Seat[];
    private: Seat[];
    peeking: Seat | null;
    buttons: number | null;
    things: string[];
    handles: boolean;
  };
}

/** What `drawHandles` in a game's `touch.js` returns. docs/play/touchscreen.md explains it. */
export interface Handles {
  show(things: string[], scene: Scene, question: { serial?: number; canGoBack?: boolean }): void;
}
