// The shapes of what the server sends, and of what a game's scripts export. Only tsc reads this.

export type Seat = number;
export type Point = [number, number];
export type Catalogue = { [key: string]: Catalogue | string };
export type Say = (key: string, values?: Record<string, unknown>) => string;

/** One game in one language, as `setting_json` in shared/routes.py makes it. */
export interface Setting {
  game: string;
  language: string;
  say: Say;
  title: string;
  blurb: string;
  words: Catalogue;
  seats: Record<Seat, { id: string; name: string; short: string; shape: string; mark: string; ink: string }>;
  /** The column and row of each of a die's seven pips. */
  pips: Point[];
  /** Which of those pips each face shows. */
  pipsOfFace: Record<number, number[]>;
  /** The games that have a `things.js`. */
  illustrated: string[];
  /** The name of each of the game's cards, by its id. */
  cards: Record<string, string>;
  /** What the game's `board(words)` returned. */
  board: object | null;
}

export interface Status {
  toAct: Seat | null;
  over: boolean;
  winner: Seat | null;
  turn: number;
  out: Seat[];
}

/** The public state, as `scene_json` in shared/routes.py makes it. */
export interface Scene<Position = unknown> {
  game: string;
  number: number;
  language: string;
  sitters: {
    seat: Seat;
    person: boolean;
    bot: string | null;
    pod: number | null;
    notebook: string | null;
    /** As its player typed it. Empty for a guest or a bot. */
    name: string;
    away: boolean;
    /** The name of the player that a bot stands in for, which is empty for a guest. */
    standIn: string | null;
  }[];
  /** The people at the table, best first. Empty until a game has ended tonight. */
  tonight: { seat: Seat; name: string; wins: number }[];
  results: { name: string; games: number; wins: number; streak: number; best: number }[];
  /** A takeover that waits for an answer. `name` is the asker's. */
  request: { seat: Seat; name: string; forBot: boolean; secondsLeft: number } | null;
  /** Null in the lobby. */
  status: Status | null;
  /** What the game's `position(view)` returned. */
  position: Position | null;
  hasSecrets: boolean;
  paused: boolean;
  awaitsOk: boolean;
  rolling: boolean;
  places: string[];
  reach: string[];
  names: string;
  cue: { serial: number; sounds: string[]; seat: Seat | null } | null;
  muted: boolean;
  dice: number[];
  asleep: boolean;
}

/** What a game's `drawBoard(box, setting)` returns. docs/develop/pages.md explains each member. */
export interface Board {
  show(scene: Scene): void;
  lamps: import("./lamps.js").Lamp[];
  reveal?(scene: Scene): Node[];
  summary?(scene: Scene): Node[];
  aside?(box: HTMLElement, scene: Scene, seat: Seat | undefined): void;
  oldMarks?(game: string, seat: Seat): { marks: Record<string, string>; forget(): void } | null;
  spots?(place: string, scene: Scene): Point[];
  setAside?(shuffledDeck: string[]): string[];
  closeUp?: boolean;
}
