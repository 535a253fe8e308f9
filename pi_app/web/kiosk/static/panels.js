// Draws what stands beside the kiosk's board: the dice, the players, and what is going on.

import { showDice } from "/static/dice.js";
import { html } from "/static/dom.js";
import { badge } from "/static/pieces.js";
import { withPawns } from "/static/seat-marks.js";

/** @import { Board, Scene, Seat, Setting } from "/static/types.js" */
/** @typedef {{title: string, headline: string, lines: string[], announcement: boolean}} PublicPrompt */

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
 * @param {Record<Seat, {short: string, level: string | null}>} players
 * @param {Setting} setting
 */
export function showPlayers(list, { sitters, status }, players, setting) {
  const { say, seats } = setting;
  const shown = sitters.filter(({ person, bot }) => person || bot || !status);
  list.replaceChildren(
    ...shown.map(({ seat, person, bot }) => {
      const { short, level } = players[seat];
      const role = status?.out.includes(seat) ? "out" : person ? "person" : bot ? "bot" : "empty";
      const caption = {
        out: "pod.out",
        person: level ? "kiosk.notebook" : "pod.person",
        bot: "kiosk.bot",
        empty: "pod.empty",
      }[role];
      const plate = html(
        "li",
        { "data-seat": seat, "data-role": role },
        badge(seat, setting),
        html("b", {}, short),
        html("small", {}, say(caption, { level })),
      );
      if (seat === (status?.winner ?? status?.toAct)) plate.ariaCurrent = "true";
      plate.style.setProperty("--ink", seats[seat].ink);
      return plate;
    }),
  );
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
 * Lays an announcement over the board, and hides any other prompt.
 * @param {HTMLElement} box
 * @param {PublicPrompt} prompt
 * @param {Setting} setting
 */
export function showNotice(box, prompt, setting) {
  box.hidden = !prompt.announcement;
  box.replaceChildren(...(prompt.announcement ? sentences(prompt, setting) : []));
}

/**
 * Shows the game's own summary of the position if it has one, and otherwise what the public screen says.
 * @param {HTMLElement} box
 * @param {Scene} scene
 * @param {PublicPrompt} prompt
 * @param {Board} board
 * @param {Setting} setting
 */
export function showNow(box, scene, prompt, board, setting) {
  const playing = scene.status && !scene.status.over;
  const summary = (playing && board.summary?.(scene)) || [];
  const speaks = playing && !summary.length && !prompt.announcement && Boolean(prompt.headline || prompt.lines.length);
  box.hidden = !summary.length && !speaks;
  box.classList.toggle("said", !summary.length);
  box.replaceChildren(...(speaks ? sentences(prompt, setting) : summary));
}
