// Reads the detective's notes that release 0.1 kept in the browser, one mark for each card.

/** @type {Map<unknown, string>} */
const SIGNS = new Map([
  ["cleared", "✗"],
  ["doubted", "?"],
  ["certain", "✓"],
]);
/** Those marks all said whether a card is in the envelope, which is the notebook's column 0. */
const ENVELOPE = 0;

/**
 * Returns a seat's old marks for this game, by their keys in the real notebook, or null if it has none.
 * @param {string} game
 * @param {number} seat
 */
export function oldMarks(game, seat) {
  const name = `cluedo.notes.${seat}`;
  try {
    const notes = JSON.parse(localStorage.getItem(name) ?? "null");
    if (notes?.game !== game) return null;
    const made = Object.entries(notes.marks).filter(([, mark]) => SIGNS.has(mark));
    const marks = Object.fromEntries(made.map(([card, mark]) => [`${card}:${ENVELOPE}`, SIGNS.get(mark)]));
    return { marks, forget: () => localStorage.removeItem(name) };
  } catch {
    return null; // storage is switched off, or holds something else under that name
  }
}
