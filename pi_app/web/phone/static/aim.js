// Moving by a tap on the board. The view closes in on what is in reach, and a tap takes the nearest.

const MOST_ZOOM = 2.2;
const MARGIN = 70;

export class Aim {
  #board;
  #drawn;
  #spots = [];

  constructor(stage, board, go) {
    this.#board = board;
    stage.onclick = ({ clientX, clientY }) => {
      if (!this.#spots.length) return;
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#drawing.getScreenCTM().inverse());
      const away = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
      go(this.#spots.reduce((best, spot) => (away(spot) < away(best) ? spot : best)).place);
    };
  }

  get #drawing() {
    return this.#board.querySelector(":scope > svg");
  }

  /** `drawn` is what the game's `drawBoard` returned. */
  lay(drawn) {
    this.#drawn = drawn;
  }

  show(places, scene) {
    this.#spots = places.flatMap((place) => (this.#drawn.spots?.(place, scene) ?? []).map((at) => ({ place, at })));
    this.#board.style.transform = this.#spots.length && this.#drawn.closeUp ? this.#closeUp() : "";
  }

  /** The stage is square, and the drawing is centred in it. */
  #closeUp() {
    const view = this.#drawing.viewBox.baseVal;
    const side = Math.max(view.width, view.height);
    const spans = [view.x + view.width / 2, view.y + view.height / 2].map((centre, axis) => {
      const all = this.#spots.map(({ at }) => at[axis] - centre);
      return [(Math.min(...all) - MARGIN) / side, (Math.max(...all) + MARGIN) / side];
    });
    const zoom = Math.max(1, Math.min(MOST_ZOOM, ...spans.map(([low, high]) => 1 / (high - low))));
    const slack = (1 - 1 / zoom) / 2;
    const shift = spans.map(([low, high]) => `${-100 * Math.max(-slack, Math.min(slack, (low + high) / 2))}%`);
    return `scale(${zoom}) translate(${shift.join()})`;
  }
}
