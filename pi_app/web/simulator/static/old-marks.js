// Moves the marks that an earlier release kept in this browser into the seats' real notebooks.

/** @import { Board } from "/static/types.js" */
/** @import { Parts, Send } from "./types.js" */

/** The marks that have been sent on this connection. */
const sent = new Set();

export const sendMarksAgain = () => sent.clear();

/**
 * A mark never replaces one in the real notebook. The browser's copy goes once the table has them all.
 * @param {Parts} parts
 * @param {number[]} pods
 * @param {Board} board
 * @param {Send} send
 */
export function takeOverMarks(parts, pods, board, send) {
  const game = `${parts.scene.table}.${parts.scene.number}`;
  for (const pod of pods) {
    const notebook = parts[`notebook${pod}`];
    const old = notebook && board.oldMarks?.(game, notebook.seat);
    if (!old) continue;
    const missing = Object.entries(old.marks).filter(([key]) => !notebook.marks[key]);
    if (!missing.length) old.forget();
    for (const [key, value] of missing) {
      const id = `${game} ${notebook.seat} ${key}`;
      if (!sent.has(id) && send({ do: "mark", pod, seat: notebook.seat, key, value })) sent.add(id);
    }
  }
}
