// Hands the large pod on to whoever the table waits for, but never while someone is using it.

/** @import { Parts } from "./types.js" */

/** Longer than the pause between two presses of one person, so that a late Enter is still theirs. */
const QUIET_MS = 1200;

/**
 * Returns the pod that should answer next, if any.
 * @param {Parts} parts
 * @param {number[]} pods
 * @param {number} chosen
 */
function duePod(parts, pods, chosen) {
  const { sitters, status } = parts.scene;
  const chosenFirst = [chosen, ...pods];
  const asked = chosenFirst.find((pod) => parts[`pod${pod}`]?.urgent);
  const waiting = sitters.filter(({ seat }) => status?.over || seat === status?.toAct);
  return asked ?? chosenFirst.find((pod) => waiting.some((sitter) => sitter.pod === pod));
}

export class Follower {
  #choose;
  /** @type {number | undefined} */
  #due;
  /** @type {number | undefined} */
  #next;
  #inUse = false;
  #quietFrom = 0;
  #timer = 0;

  /** @param {(pod: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /** Notes a press or a release. */
  touched() {
    this.#quietFrom = performance.now() + QUIET_MS;
    this.#settle();
  }

  /** Notes that someone has picked a pod, which then stays until the table waits for another. */
  picked() {
    this.#next = undefined;
  }

  /**
   * @param {Parts} parts
   * @param {number[]} pods
   * @param {number} chosen
   * @param {boolean} reading Whether the chosen pod's player has uncovered their notebook on the page.
   */
  show(parts, pods, chosen, reading) {
    const [due, inUse] = [duePod(parts, pods, chosen), reading || Boolean(parts[`pod${chosen}`]?.inUse)];
    if (due !== this.#due) this.#due = this.#next = due;
    // A secret can close by itself, just as its reader presses OK to close it.
    if (this.#inUse && !inUse) this.#quietFrom = performance.now() + QUIET_MS;
    this.#inUse = inUse;
    this.#settle();
  }

  #settle() {
    clearTimeout(this.#timer);
    const [next, wait] = [this.#next, this.#quietFrom - performance.now()];
    if (next === undefined || this.#inUse) return;
    if (wait > 0) {
      this.#timer = setTimeout(() => this.#settle(), wait);
      return;
    }
    this.#next = undefined;
    this.#choose(next);
  }
}
