// The page's own words, in one language at a time.

import { sentence, translate } from "/static/setting.js";

/** @type {Record<string, Record<string, string>>} */
let words = {};
export let language = "";
/** @type {Record<string, string>} */
export let languages;
/** @type {import("/static/types.js").Setting & {seats: Record<number, {names: Record<string, string>}>}} */
export let looks;

/** @type {import("/static/types.js").Say} */
export const say = (key, values) => sentence(words, key, values);

/**
 * Returns one of a table's sentences, or its `other` if it has none of that id.
 * @param {string} table
 * @param {string} id
 */
export const explain = (table, id) => say(`${table}.${Object.hasOwn(words[table], id) ? id : "other"}`);

/**
 * Returns why the table refused something.
 * @param {string} id
 * @param {string} [cause] What is wrong with a name.
 */
export const excuse = (id, cause = "") => (id === "name" ? explain("bad_name", cause) : explain("refused", id));

/**
 * Changes the page's language. One that the table lacks is answered in English.
 * @param {string} wanted
 */
export async function speak(wanted) {
  if (wanted === language) return;
  const response = await fetch(`/phone/words/${encodeURIComponent(wanted)}`);
  if (!response.ok) throw new Error(`no words in ${wanted}`);
  ({ words, language, languages, looks } = await response.json());
  document.documentElement.lang = language;
  translate(document, { say });
}
