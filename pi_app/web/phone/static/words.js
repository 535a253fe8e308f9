// The page's own words, in one language at a time.

import { sentence, translate } from "/static/setting.js";

let words;
export let language, languages, looks;

export const say = (key, values) => sentence(words, key, values);

export const excuse = (id) => say(Object.hasOwn(words.refused, id) ? `refused.${id}` : "refused.other");

/** A language that the table lacks is answered in English. */
export async function speak(wanted) {
  if (wanted === language) return;
  const response = await fetch(`/phone/words/${encodeURIComponent(wanted)}`);
  ({ words, language, languages, looks } = await response.json());
  document.documentElement.lang = language;
  translate(document, { say });
}
