// Keeps words whole in narrow boxes, and shows that a box holds more than is in sight.

import { breadth } from "/static/dom.js";

/**
 * Makes an element's letters shrink if its longest word would be wider than the nearest CSS container.
 * @template {HTMLElement} T
 * @param {T} element
 */
export function fitted(element) {
  const words = (element.textContent ?? "").replaceAll("-", "- ").split(/[ \n]/);
  element.classList.add("fitted");
  element.style.setProperty("--ems", (0.1 + Math.max(1, ...words.map(breadth))).toFixed(2));
  return element;
}

/** @param {Element} box */
function markMore(box) {
  box.classList.toggle("more", box.scrollHeight - box.scrollTop - box.clientHeight > 8);
}

const markAll = () => document.querySelectorAll(".scroll, .actions, .view").forEach(markMore);

/** Gives the class `more` to each scrolling box that has more below. Call it after drawing. */
export const markScrolling = () => requestAnimationFrame(markAll);

for (const event of ["scroll", "resize"]) addEventListener(event, markScrolling, { capture: true, passive: true });
document.fonts.addEventListener("loadingdone", markScrolling);
