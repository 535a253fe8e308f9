// Fits the page to its screen. It is laid out for 800x480, and scaled up from there.

import { Aim } from "/static/aim.js";

const [LONG_SIDE, SHORT_SIDE] = [800, 480];
const asked = new URLSearchParams(location.search).get("rotate") ?? "";

/** How far the page is turned clockwise, in degrees. */
const rotation = ["90", "180", "270"].includes(asked) ? Number(asked) : 0;

/**
 * Returns a point of the window as seen from an element's centre, along the page's own axes.
 * @param {Element} element
 * @param {{clientX: number, clientY: number}} point
 * @returns {[number, number]}
 */
export function fromCentre(element, { clientX, clientY }) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const [dx, dy, angle] = [clientX - x - width / 2, clientY - y - height / 2, (rotation * Math.PI) / 180];
  return [dx * Math.cos(angle) + dy * Math.sin(angle), dy * Math.cos(angle) - dx * Math.sin(angle)];
}

/** Aims on a square board, however the page is turned. */
export class TurnedAim extends Aim {
  /**
   * @param {number} clientX
   * @param {number} clientY
   */
  placeAt(clientX, clientY) {
    const board = /** @type {Element} */ (document.getElementById("board"));
    const { x, y, width, height } = board.getBoundingClientRect();
    const [dx, dy] = fromCentre(board, { clientX, clientY });
    return super.placeAt(x + width / 2 + dx, y + height / 2 + dy);
  }
}

function fit() {
  const [width, height] = rotation % 180 ? [innerHeight, innerWidth] : [innerWidth, innerHeight];
  const scale = Math.min(Math.max(width, height) / LONG_SIDE, Math.min(width, height) / SHORT_SIDE);
  Object.assign(document.body.style, {
    width: `${width / scale}px`,
    height: `${height / scale}px`,
    transform: `translate(-50%, -50%) rotate(${rotation}deg) scale(${scale})`,
  });
}

/** Keeps the page filling the screen, and stops the browser's own gestures. */
export function fillScreen() {
  document.documentElement.dataset.rotate = String(rotation);
  addEventListener("resize", fit);
  fit();
  for (const gesture of ["contextmenu", "dragstart", "gesturestart"])
    addEventListener(gesture, (event) => event.preventDefault());
  // A trackpad's pinch.
  addEventListener("wheel", (event) => event.ctrlKey && event.preventDefault(), { passive: false });
}
