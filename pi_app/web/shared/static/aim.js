// Moving by a tap on the board. The view closes in on what is in reach, and a tap takes the nearest.

/** @import { Board, Point, Scene } from "./types.js" */

const MOST_ZOOM = 2.2;
const MARGIN = 70;

export class Aim {
  #board;
  /** @type {Board | undefined} */
  #drawn;
  /** @type {{place: string, at: Point}[]} */
  #spots = [];

  /**
   * @param {HTMLElement} stage Takes the taps, and must clip the board when it is zoomed.
   * @param {HTMLElement} board The box that the game draws in. It fills the stage.
   * @param {(place: string) => void} go Called with the place that a tap means.
   * @param {{zoom?: boolean}} options With `zoom: false` the whole board always stays in sight.
   */
  constructor(stage, board, go, { zoom = true } = {}) {
    this.#board = board;
    this.zoom = zoom;
    stage.addEventListener("click", ({ clientX, clientY }) => {
      const place = this.placeAt(clientX, clientY);
      if (place) go(place);
    });
    new ResizeObserver(() => this.#frame()).observe(stage);
  }

  /** @param {Board} drawn What the game's `drawBoard` returned. */
  lay(drawn) {
    this.#drawn = drawn;
    this.#spots = [];
  }

  /**
   * Makes these places the ones that a tap can mean. With none, taps do nothing.
   * @param {string[]} places
   * @param {Scene} scene
   */
  show(places, scene) {
    this.#spots = places.flatMap((place) => (this.#drawn?.spots?.(place, scene) ?? []).map((at) => ({ place, at })));
    this.#frame();
  }

  /**
   * Returns the place in reach that is nearest to a point of the window, if there is any.
   * @param {number} clientX
   * @param {number} clientY
   */
  placeAt(clientX, clientY) {
    const drawing = this.#drawing;
    if (!drawing || !this.#spots.length) return undefined;
    // Not getScreenCTM(): in WebKit it leaves out the CSS scale of an ancestor.
    const [box, view] = [drawing.getBoundingClientRect(), drawing.viewBox.baseVal];
    const scale = Math.min(box.width / view.width, box.height / view.height);
    const x = view.x + view.width / 2 + (clientX - box.x - box.width / 2) / scale;
    const y = view.y + view.height / 2 + (clientY - box.y - box.height / 2) / scale;
    /** @param {{at: Point}} spot */
    const distance = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
    return this.#spots.reduce((best, spot) => (distance(spot) < distance(best) ? spot : best)).place;
  }

  /** @returns {SVGSVGElement | null} */
  get #drawing() {
    return this.#board.querySelector(":scope > svg");
  }

  #frame() {
    const drawing = this.#drawing;
    const close = this.zoom && this.#spots.length && this.#drawn?.closeUp && this.#board.clientHeight;
    this.#board.style.transform = close && drawing ? this.#closeUp(drawing.viewBox.baseVal) : "";
  }

  /**
   * Returns the transform that fills the stage with the places in reach.
   * @param {DOMRect} view The drawing's view box, which is centred in the stage.
   */
  #closeUp(view) {
    const { clientWidth, clientHeight } = this.#board;
    const scale = Math.min(clientWidth / view.width, clientHeight / view.height);
    const axes = [
      { centre: view.x + view.width / 2, drawn: view.width, side: clientWidth / scale },
      { centre: view.y + view.height / 2, drawn: view.height, side: clientHeight / scale },
    ].map(({ centre, drawn, side }, axis) => {
      // All three are fractions of the stage's side.
      const all = this.#spots.map(({ at }) => at[axis] - centre);
      return {
        low: (Math.min(...all) - MARGIN) / side,
        high: (Math.max(...all) + MARGIN) / side,
        filled: drawn / side,
      };
    });
    const zoom = Math.max(1, Math.min(MOST_ZOOM, ...axes.map(({ low, high }) => 1 / (high - low))));
    const shift = axes.map(({ low, high, filled }) => {
      const slack = Math.max(0, (filled - 1 / zoom) / 2);
      return `${-100 * Math.max(-slack, Math.min(slack, (low + high) / 2))}%`;
    });
    return `scale(${zoom}) translate(${shift.join()})`;
  }
}
