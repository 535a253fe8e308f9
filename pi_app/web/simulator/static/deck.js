// A deck to stand in for real cards. The table knows nothing of this deal until it is tapped in.
// A deal follows from a seed, which the server passes to every page and each browser keeps.

import { html } from "/static/dom.js";
import { badge } from "/static/pieces.js";

/** @import { Board, Seat, Setting } from "/static/types.js" */
/** @import { Parts, Send } from "./types.js" */
/** @typedef {{envelope: string[], piles: [Seat, string[]][], row?: string[]}} Deal */
/** @typedef {{game: string} & ({seed: number} | Deal)} Kept An earlier release kept the cards themselves. */

const KEY = "parlour.deck";
const SEEDS = 2 ** 32;

/**
 * Returns a function that shuffles, the same way in every browser. It is a linear congruential generator.
 * @param {number} seed
 */
function shuffler(seed) {
  const random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / SEEDS;
  };
  return (/** @type {string[]} */ [...left]) =>
    [...left].map(() => left.splice(Math.floor(random() * left.length), 1)[0]);
}

/**
 * The game picks the cards for the envelope, and each seat gets its share of the rest.
 * Any that are left over lie face down in a row.
 * @param {number} seed
 * @param {Setting} setting
 * @param {Board} board
 * @param {[Seat, number][]} shares
 * @returns {Deal}
 */
function deal(seed, { cards }, board, shares) {
  const shuffled = shuffler(seed);
  const deck = shuffled(Object.keys(cards));
  const envelope = board.setAside?.(deck) ?? [];
  const rest = shuffled(deck.filter((card) => !envelope.includes(card)));
  /** @type {Deal["piles"]} */
  const piles = shares.map(([seat, count]) => [seat, rest.splice(0, count)]);
  return { envelope, piles, row: rest };
}

/**
 * Returns what a deal belongs to, which is empty unless a game has real cards.
 * @param {Parts["scene"]} scene
 */
const gameOf = ({ table, number, shares }) => (shares?.length ? `${table}.${number}.${shares}` : "");

/**
 * Returns this game's deal, or null. The server forgets a deal when it stops, and is reminded here.
 * @param {Parts} parts
 * @param {Send} send
 * @returns {Kept | null}
 */
export function currentDeal({ scene, deck }, send) {
  const game = gameOf(scene);
  if (!game) return null;
  const shared = deck?.number === scene.number ? { game, seed: deck.seed } : null;
  try {
    if (shared) localStorage.setItem(KEY, JSON.stringify(shared));
    const kept = JSON.parse(localStorage.getItem(KEY) ?? "null");
    if (shared || kept?.game !== game) return shared;
    if ("seed" in kept) send({ do: "deal", number: scene.number, seed: kept.seed });
    return kept;
  } catch {
    return shared; // with no storage, the deal lasts as long as the server
  }
}

/**
 * Returns the key of the sentence that explains a table with no deal. Only `ready` offers one.
 * @param {Parts["scene"]} scene
 */
export const whyNoDeal = (scene) => (!gameOf(scene) ? "early" : scene.status?.turn ? "late" : "ready");

/**
 * @param {HTMLElement} box
 * @param {{scene: Parts["scene"], kept: Kept | null, setting: Setting, board: Board, send: Send}} drawer
 * @param {(name: string, faceUp: boolean) => Element} card Makes a card that can be tapped.
 */
export function showDeck(box, { scene, kept, setting, board, send }, card) {
  const { say, seats } = setting;
  if (!kept) {
    const [why, button] = [whyNoDeal(scene), html("button", { class: "plain", id: "deal" }, say("deck.deal"))];
    button.onclick = () => send({ do: "deal", number: scene.number, seed: Math.floor(Math.random() * SEEDS) });
    const offer = why === "ready" ? [button] : [];
    return box.replaceChildren(html("div", { class: "undealt" }, html("p", {}, say(`deck.${why}`)), ...offer));
  }

  /** @type {(id: Seat | string, owner: Element[], cards: string[], labels: [string, string]) => Element} */
  const pile = (id, owner, cards, [show, hide]) => {
    const [row, turn] = [html("div", { class: "hand" }), html("button", { class: "turn" })];
    /** @param {boolean} faceUp */
    const lay = (faceUp) => {
      turn.textContent = say(faceUp ? hide : show);
      turn.onclick = () => lay(!faceUp);
      row.replaceChildren(...cards.map((name) => card(name, faceUp)));
      row.inert = id === "envelope";
      row.classList.toggle("sealed", id === "envelope" && !faceUp);
    };
    lay(false);
    return html("div", { class: "pile", "data-pile": id }, html("header", {}, ...owner, turn), row);
  };

  const { piles, envelope, row = [] } = "seed" in kept ? deal(kept.seed, setting, board, scene.shares ?? []) : kept;
  box.replaceChildren(
    ...piles.map(([seat, cards]) =>
      pile(seat, [badge(seat, setting), html("b", {}, seats[seat].short)], cards, ["deck.peek", "deck.hide"]),
    ),
    ...row.map((name, index) =>
      pile(
        `row${index + 1}`,
        [html("b", {}, say("deck.row", { number: index + 1 }))],
        [name],
        ["deck.peek", "deck.hide"],
      ),
    ),
    ...(envelope.length
      ? [pile("envelope", [html("b", {}, say("deck.envelope"))], envelope, ["deck.open", "deck.seal"])]
      : []),
  );
}
