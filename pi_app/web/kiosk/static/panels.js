// Draws what stands beside the kiosk's board: the dice, the players, and what is going on.

import { showDice } from "/static/dice.js";
import { html } from "/static/dom.js";
import { plateName, roleOf, scoreTable } from "/static/people.js";
import { badge } from "/static/pieces.js";
import { withPawns } from "/static/seat-marks.js";

/** @import { Board, Scene, Seat, Setting } from "/static/types.js" */
/** @typedef {{title: string, headline: string, lines: string[], announcement: boolean}} PublicPrompt */
/** @typedef {{seat: Seat, faces: number[], place: "banner" | "panel"}} Roll */

const MOST_ROWS = 12;

/**
 * @param {HTMLElement} box
 * @param {number[]} faces
 * @param {boolean} rolling
 * @param {Setting} setting
 */
export function showRoll(box, faces, rolling, setting) {
  box.hidden = !faces.length;
  box.ariaLabel = rolling ? setting.say("page.dice") : setting.say("kiosk.dice", { faces: faces.join(", ") });
  showDice(box, faces, rolling, setting);
}

/**
 * Shows a plate for each seat that is in the game, or for every seat in the lobby.
 * @param {HTMLElement} list
 * @param {Scene} scene
 * @param {Record<Seat, {level: string | null}>} players
 * @param {Setting} setting
 */
export function showPlayers(list, { sitters, status }, players, setting) {
  const { say, seats } = setting;
  const shown = sitters.filter(({ person, bot }) => person || bot || !status);
  list.replaceChildren(
    ...shown.map((sitter) => {
      const { seat, name, standIn } = sitter;
      const { level } = players[seat];
      const role = roleOf(sitter, status);
      const caption = {
        out: "pod.out",
        away: "pod.away",
        person: level && status ? "kiosk.notebook" : "pod.person",
        bot: standIn ? "kiosk.stands_in" : "kiosk.bot",
        empty: "pod.empty",
      }[role];
      const plate = html(
        "li",
        { "data-seat": seat, "data-role": role },
        html("div", {}, badge(seat, setting), html("b", {}, (!status && name) || plateName(sitter, setting))),
        // A plate has room for a first name only.
        html("small", {}, say(caption, { level, who: standIn?.split(/[ -]/).find(Boolean) })),
      );
      if (seat === (status?.winner ?? status?.toAct)) plate.ariaCurrent = "true";
      plate.style.setProperty("--ink", seats[seat].ink);
      return plate;
    }),
  );
}

/**
 * Shows the table of scores, or hides the box if `wanted` is false or nobody has played yet.
 * @param {HTMLElement} box
 * @param {boolean} wanted
 * @param {Scene} scene
 * @param {Setting} setting
 */
export function showScores(box, wanted, scene, setting) {
  const everyone = !scene.status;
  const table = wanted ? scoreTable(scene, setting, { everyone, most: MOST_ROWS }) : [];
  box.hidden = !table.length;
  box.replaceChildren(...(everyone && table.length ? [html("h2", {}, setting.say("people.results"))] : []), ...table);
}

/**
 * @param {PublicPrompt} prompt
 * @param {Setting} setting
 */
const sentences = ({ title, headline, lines }, setting) => [
  html("h2", {}, ...withPawns(title, setting)),
  ...(headline ? [html("p", { class: "step" }, ...withPawns(headline, setting))] : []),
  ...lines.map((line) => html("p", {}, ...withPawns(line, setting))),
];

/**
 * Lays an announcement over the board, or with null takes it away.
 * @param {HTMLElement} box
 * @param {PublicPrompt | null} prompt
 * @param {Setting} setting
 */
export function showNotice(box, prompt, setting) {
  box.hidden = !prompt;
  box.replaceChildren(...(prompt ? sentences(prompt, setting) : []));
}

/**
 * Returns a roll that has passed the turn on, with the name of whoever made it.
 * @param {Roll} roll
 * @param {Setting} setting
 */
function earlierRoll({ seat, faces }, setting) {
  const dice = html("span", { class: "dice", role: "img" });
  showRoll(dice, faces, false, setting);
  const who = setting.seats[seat].name;
  return html("p", { class: "rolled" }, badge(seat, setting), setting.say("kiosk.rolled", { who }), dice);
}

/**
 * Shows the game's own summary of the position if it has one, and otherwise what the public screen says.
 * @param {HTMLElement} box
 * @param {{scene: Scene, prompt: PublicPrompt, roll: Roll | null}} parts
 * @param {Board} board
 * @param {Setting} setting
 */
export function showNow(box, { scene, prompt, roll }, board, setting) {
  const playing = scene.status && !scene.status.over;
  // The order that the table waits on comes before any summary.
  const summary = (playing && !scene.awaitsOk && board.summary?.(scene)) || [];
  const speaks = playing && !summary.length && !prompt.announcement && Boolean(prompt.headline || prompt.lines.length);
  const rolled = roll?.place === "panel" ? [earlierRoll(roll, setting)] : [];
  box.hidden = !summary.length && !speaks;
  box.classList.toggle("said", !summary.length);
  box.replaceChildren(...(speaks ? [...rolled, ...sentences(prompt, setting)] : summary));
}
