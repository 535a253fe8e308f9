// Makes text smaller until it fits its box. Names and translations can be of any length.

const STEP = 0.95;
const SMALLEST = 0.55;

/** @param {HTMLElement} box */
const tooWide = (box) => box.scrollWidth > box.clientWidth;
/** @param {HTMLElement} box */
const tooLarge = (box) => tooWide(box) || box.scrollHeight > box.clientHeight + 1;
/** @param {Element | null} element */
const fontSize = (element) => (element ? Number.parseFloat(getComputedStyle(element).fontSize) : 1);

/**
 * Shrinks all the boxes together, so that a step costs the browser one layout.
 * @param {HTMLElement[]} boxes
 * @param {(box: HTMLElement) => boolean} overflows
 */
function shrink(boxes, overflows) {
  // In ems, so that a box shrinks further with the one round it.
  let left = boxes.filter(overflows).map((box) => ({ box, ems: fontSize(box) / fontSize(box.parentElement) }));
  for (let scale = STEP; left.length && scale >= SMALLEST; scale *= STEP) {
    for (const { box, ems } of left) box.style.fontSize = `${ems * scale}em`;
    left = left.filter(({ box }) => overflows(box));
  }
  for (const { box } of left) box.style.overflowWrap = "anywhere";
}

/**
 * Returns a function to call after drawing. It also runs when the window or the fonts change.
 * @param {{words: string, panels: string}} selectors `words` may grow taller, but must keep each word
 *   whole within their width. `panels` must hold all their content.
 * @param {() => void} [then] Runs once the sizes are known.
 */
export function keepFitted({ words, panels }, then) {
  /** @param {string} selector */
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

  function fit() {
    for (const { style } of all(`${words}, ${panels}`)) Object.assign(style, { fontSize: "", overflowWrap: "normal" });
    shrink(all(words), tooWide);
    shrink(all(panels), tooLarge);
    then?.();
  }

  addEventListener("resize", fit);
  // A name in another script brings another font, and so other line breaks.
  document.fonts.addEventListener("loadingdone", fit);
  return fit;
}
