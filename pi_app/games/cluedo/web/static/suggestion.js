// Draws the latest suggestion or accusation for the kiosk. It stays until the next, for those still
// writing it down.

import { html } from "/static/dom.js";
import { badge } from "/static/pieces.js";

/** @import { Scene, Seat, Setting } from "/static/types.js" */
/** @typedef {{seat: Seat, cards: string[], passes: Seat[], shower: Seat | null, open: boolean, peeked: boolean}} Question */
/** @typedef {{seat: Seat, cards: string[], wrong: boolean}} Accusation */

/**
 * @param {Accusation} accusation
 * @param {Setting} setting
 * @param {(cards: string[]) => Node} drawCards
 */
function accused({ seat, cards, wrong }, { say, seats }, drawCards) {
  const verdict = html("li", { class: wrong ? "nobody" : "" }, say(`kiosk.accusation.${wrong ? "wrong" : "open"}`));
  return [
    html("h2", {}, say(`kiosk.accusation.${wrong ? "accused" : "accuses"}`, { who: seats[seat].name })),
    html("div", { class: "question accusation" }, drawCards(cards), html("ol", { class: "replies" }, verdict)),
  ];
}

/**
 * Returns who suggested which cards and how each player replied, or nothing before the first suggestion.
 * @param {Scene<{question: Question | null, suggested: string[] | null, accusation: Accusation | null}>} scene
 * @param {Setting} setting
 * @param {(cards: string[]) => Node} drawCards
 */
export function latestSuggestion({ position }, setting, drawCards) {
  if (position?.accusation) return accused(position.accusation, setting, drawCards);
  if (!position?.question) return [];
  const { seat, cards, passes, shower, open, peeked } = position.question;
  const { say, seats } = setting;
  /**
   * @param {Seat} who
   * @param {string} how
   */
  const reply = (who, how) =>
    html(
      "li",
      { class: how },
      badge(who, setting),
      html("b", {}, seats[who].short),
      " ",
      html("span", {}, say(`kiosk.question.${how}`)),
    );
  const unanswered = peeked ? reply(seat, "peeked") : html("li", { class: "nobody" }, say("kiosk.question.nobody"));
  const last = shower ? reply(shower, open ? "choosing" : "showed") : unanswered;
  return [
    html("h2", {}, say(position.suggested ? "kiosk.question.asks" : "kiosk.question.asked", { who: seats[seat].name })),
    html(
      "div",
      { class: "question" },
      drawCards(cards),
      html("ol", { class: "replies" }, ...passes.map((who) => reply(who, "passes")), last),
    ),
  ];
}
