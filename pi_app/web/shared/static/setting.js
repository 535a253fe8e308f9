// Loads one game in one language: its title, the seats' names, its board and the page's words.

import { loadFonts } from "./fonts.js";

/** @import { Catalogue, Say, Setting } from "./types.js" */

/**
 * Returns the sentence with this dotted key, with its blanks filled in.
 * @param {Catalogue} words
 * @param {string} key
 * @param {Record<string, unknown>} values
 */
export function sentence(words, key, values = {}) {
  /** @type {Catalogue | string | undefined} */
  let entry = words;
  for (const step of key.split(".")) entry = typeof entry === "object" ? entry[step] : undefined;
  if (typeof entry !== "string") throw new Error(`no sentence has the key ${key}`);
  return entry.replace(/\{(\w+)\}/g, (_, blank) => String(values[blank]));
}

/**
 * @param {string} game
 * @param {string} language
 * @returns {Promise<Setting>}
 */
export async function loadSetting(game, language) {
  const response = await fetch(`/setting/${game}/${language}`);
  if (!response.ok) throw new Error(`no setting for ${game} in ${language}`);
  /** @type {Omit<Setting, "game" | "language" | "say">} */
  const setting = await response.json();
  // A board measures its captions as it is drawn.
  await loadFonts(
    JSON.stringify([
      setting.title,
      setting.cards,
      setting.words[game],
      Object.values(setting.seats).map(({ name }) => name),
    ]),
  );
  return { ...setting, game, language, say: (key, values) => sentence(setting.words, key, values) };
}

/**
 * Fills in the text of each `data-say` element, and the label of each `data-label` element.
 * @param {ParentNode} root
 * @param {{say: Say}} speaker
 */
export function translate(root, { say }) {
  for (const element of root.querySelectorAll("[data-say]"))
    element.textContent = say(element.getAttribute("data-say") ?? "");
  for (const element of root.querySelectorAll("[data-label]"))
    element.ariaLabel = say(element.getAttribute("data-label") ?? "");
}
