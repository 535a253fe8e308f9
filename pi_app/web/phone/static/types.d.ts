// The shapes of what a phone is sent, as phone/parts.py and phone/join.py make them.

import type { Scene, Seat, Setting } from "/static/types.js";

export interface Choice {
  id: string;
  label: string;
  lines: string[];
  enabled: boolean;
  places: string[];
  card: string | null;
}

/** It is empty while the others are being asked to agree to a takeover. */
export interface Prompt {
  id: string;
  serial?: number;
  title: string;
  headline?: string | null;
  lines: string[];
  news: string[];
  dice: number[];
  cards: string[];
  choices: Choice[];
  places: string[];
  cursor?: string | null;
  likeliest?: string | null;
  text?: string | null;
  booklet?: boolean;
  announcement?: boolean;
  footnote?: boolean;
  secret?: boolean;
  urgent?: boolean;
  inMenu?: boolean;
  canGoBack?: boolean;
}

export interface Named {
  id: string;
  name: string;
  short: string;
}

/** A cell is the notebook's own sign, and the key of its owner's mark. */
export type Row = Named & { cells: [string, string][] };

export interface Parts {
  me: { seat: Seat; language: string; name?: string; large?: boolean };
  scene: Scene;
  story: [Seat | null, string][];
  prompt: Prompt;
  notebook: { columns?: Named[]; groups?: Row[][]; hand?: Named[]; remark?: string | null };
  marks: { byKey: Record<string, string> };
}

/** The setting, the game's cards, and a key that changes whenever either does. */
export type PhoneSetting = Setting & { key: string; deck: Awaited<ReturnType<typeof import("./cards.js").loadCards>> };

export interface SeatOffer {
  seat: Seat;
  name: string;
  state: "free" | "bot" | "phone" | "pod" | "out_of_game";
  player?: string;
  away?: boolean;
  mine?: boolean;
}

/** The answer to `POST /seats`. */
export interface Seats {
  seats: SeatOffer[];
  playing: boolean;
  abandoned: boolean;
  language: string;
  you?: { name: string; language: string } | null;
}
