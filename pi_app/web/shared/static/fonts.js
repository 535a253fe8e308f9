// Loads the pages' fonts ahead of any drawing that measures text.

/**
 * Resolves once the regular and bold faces can show `text`. A failed download leaves the system's
 * font in their place, which is better than no page.
 * @param {string} text
 */
export async function loadFonts(text) {
  const { fontFamily } = getComputedStyle(document.body);
  await Promise.allSettled([400, 700].map((weight) => document.fonts.load(`${weight} 1em ${fontFamily}`, text)));
}
