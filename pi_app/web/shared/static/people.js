// Draws what a page says about people: who asks for a seat, and everyone's results.

import { html } from "./dom.js";
import { badge } from "./pieces.js";

/** @import { Scene, Setting } from "./types.js" */

const PLATE_LETTERS = 12;

/**
 * Returns the key of the word for who has a seat: a person, a person who is away, a bot, or nobody.
 * @param {Scene["sitters"][number]} sitter
 * @param {Scene["status"]} status
 */
export function roleOf({ seat, person, bot, away }, status) {
  if (status?.out.includes(seat)) return "out";
  if (person) return away ? "away" : "person";
  return bot ? "bot" : "empty";
}

/**
 * Returns the name for a seat's plate. A page has room for a few more letters than a pod.
 * @param {Scene["sitters"][number]} sitter
 * @param {Setting} setting
 */
export const plateName = ({ seat, name }, { seats }) =>
  name && [...name].length <= PLATE_LETTERS ? name : seats[seat].short;

/**
 * Shows a request for a seat, or hides the box. Only the countdown is redrawn each second, so a
 * screen reader reads the question once.
 * @param {HTMLElement} box
 * @param {Scene} scene
 * @param {Setting} setting
 */
export function showRequest(box, { request }, setting) {
  const { say, seats } = setting;
  box.hidden = !request;
  if (!request) return box.replaceChildren();
  const wish = say(request.forBot ? "people.wants_bot" : "people.wants_seat", {
    asker: request.name || say("people.someone"),
    who: seats[request.seat].name,
  });
  if (box.querySelector("h2")?.textContent !== wish) {
    box.replaceChildren(
      badge(request.seat, setting),
      html("h2", {}, wish),
      html("p", {}, say("people.answer")),
      html("p", { class: "countdown", role: "timer", "aria-live": "off" }),
    );
  }
  box.lastElementChild?.replaceChildren(say("people.seconds", { seconds: request.secondsLeft }));
}

/**
 * Returns a table of scores, or nothing if there are none. It lists tonight's players, and with
 * `everyone` also the other players who have results. Past `most` rows, those with the fewest wins
 * are left out, unless they are at the table.
 * @param {Scene} scene
 * @param {Setting} setting
 * @param {{everyone: boolean, most?: number}} options
 */
export function scoreTable({ tonight, results, sitters }, setting, { everyone, most = Infinity }) {
  const { say, seats } = setting;
  const rest = everyone ? results.filter(({ name }) => !tonight.some((here) => here.name === name)) : [];
  const absent = rest.filter(({ name }) => !sitters.some((sitter) => sitter.name === name));
  const leftOut = absent.slice(Math.max(0, most - tonight.length - rest.length + absent.length));
  const others = rest.filter((result) => !leftOut.includes(result));
  const rows = [
    ...tonight.map(({ seat, name, wins }) => ({
      who: [badge(seat, setting), html("span", {}, name || seats[seat].name)],
      wins,
      result: results.find((result) => result.name === name),
    })),
    ...others.map((result) => ({ who: [html("span", {}, result.name)], wins: undefined, result })),
  ];
  if (!rows.length) return [];
  // Guests have no results but tonight's.
  const totals = rows.some(({ result }) => result) ? /** @type {const} */ (["games", "wins", "streak", "best"]) : [];
  const evening = tonight.length ? ["tonight"] : [];
  /** @type {(column: string, count: number | undefined) => Element} */
  const cell = (column, count) => html("td", { "data-column": column }, String(count ?? "–"));
  const headings = ["player", ...evening, ...totals].map((key) => html("th", { scope: "col" }, say(`people.${key}`)));
  const lines = rows.map(({ who, wins, result }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("div", {}, ...who)),
      ...evening.map((column) => cell(column, wins)),
      ...totals.map((column) => cell(column, result?.[column])),
    ),
  );
  return [
    html("table", { class: "scores" }, html("thead", {}, html("tr", {}, ...headings)), html("tbody", {}, ...lines)),
  ];
}
