// Types for board.js.

import type { Board, Setting } from "./types.js";

export function loadBoard(setting: Setting): Promise<(box: HTMLElement, setting: Setting) => Board>;
