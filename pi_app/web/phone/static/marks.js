// Sends notebook marks so that none is lost with the connection, and none counts twice.
//
// A tap steps a cell to its next mark. So each is kept until that cell is seen to change, and is sent
// again only if a new connection shows the cell as it was.

export class MarkQueue {
  /** @type {Map<string, {taps: number, before: string}>} */
  #waiting = new Map();
  /** @type {Record<string, string>} */
  #marks = {};
  #send;

  /** @param {(key: string) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {string} key */
  has(key) {
    return this.#waiting.has(key);
  }

  /** @param {string} key */
  tap(key) {
    const cell = this.#waiting.get(key) ?? { taps: 0, before: this.#marks[key] ?? "" };
    this.#waiting.set(key, cell);
    if (++cell.taps === 1) this.#send(key);
  }

  /**
   * @param {Record<string, string>} marks As the table has them.
   * @param {boolean} reconnected Whether they are the first that a new connection has brought.
   */
  follow(marks, reconnected) {
    this.#marks = marks;
    for (const [key, cell] of this.#waiting) {
      const now = marks[key] ?? "";
      const arrived = now !== cell.before;
      cell.before = now;
      if (arrived && --cell.taps === 0) this.#waiting.delete(key);
      else if (arrived || reconnected) this.#send(key);
    }
  }

  clear() {
    this.#waiting.clear();
  }
}
