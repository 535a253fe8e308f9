// One game in one language: its title, the seats' names, the board's geometry, the page's words.

import { loadFonts } from "./fonts.js";

export async function loadSetting(game, language) {
  const response = await fetch(`/setting/${game}/${language}`);
  if (!response.ok) throw new Error(`no setting for ${game} in ${language}`);
  const setting = await response.json();
  await loadFonts(JSON.stringify([setting.title, setting.seats, setting.board?.names]));
  const say = (key, values = {}) =>
    key
      .split(".")
      .reduce((entry, step) => entry[step], setting.words)
      .replace(/\{(\w+)\}/g, (_, blank) => values[blank]);
  return { ...setting, game, language, say };
}

export function translate(root, { say }) {
  for (const element of root.querySelectorAll("[data-say]")) element.textContent = say(element.dataset.say);
  for (const element of root.querySelectorAll("[data-label]")) element.ariaLabel = say(element.dataset.label);
}
