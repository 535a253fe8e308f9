// The way in: the table's code, then maybe a seat, a language and a name.

import { byId, html } from "/static/dom.js";
import { badge } from "/static/pieces.js";
import { fitted } from "./fitting.js";
import { kept } from "./kept.js";
import { excuse, explain, language, languages, looks, say, speak } from "./words.js";

/** @import { SeatOffer, Seats } from "./types.js" */

const LOOK_AGAIN_MS = 3000;
const PATIENCE_MS = 10000;

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Sends the phone's token with the body, so that the table knows its player.
 * @param {string} path
 * @param {object} body
 */
async function post(path, body) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...body, token: kept.get("token") || undefined }),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return await response.json().catch(() => ({ refused: "other" }));
  } catch {
    return { refused: "away" };
  }
}

/** Takes the code out of the address, so that the browser's history does not keep it. */
export function scannedCode() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  return code;
}

/**
 * @param {SeatOffer} offer
 * @param {Seats} table
 */
const isOpen = ({ state, away, mine }, { playing }) =>
  state !== "out_of_game" && Boolean(playing || away || mine || state === "free" || state === "bot");

/**
 * @param {SeatOffer} offer
 * @param {Seats} table
 * @param {number | undefined} picked
 */
function seatCard(offer, table, picked) {
  const { seat, name: given, state, player, away, mine } = offer;
  // The table names seats in its own language. A name that somebody chose is left as it is.
  const { names } = looks.seats[seat];
  const name = player || (given === names[table.language] ? names[language] : given);
  const input = html("input", { type: "radio", name: "seat", value: seat });
  input.disabled = !isOpen(offer, table);
  input.checked = picked ? seat === picked : Boolean(mine);
  const status = say(`seat.${mine ? "mine" : away && state !== "bot" ? "away" : state}`);
  const words = [html("b", {}, name), html("small", {}, status)].map(fitted);
  return html("label", { class: "seat", "data-state": state }, input, badge(seat, looks), ...words);
}

/**
 * Resolves with the token of a player who has a seat, or is asking for one.
 * @param {string | null} lost Why the table ended the last connection, if there was one.
 * @returns {Promise<string>}
 */
export function join(lost) {
  let code = "";
  let drawn = "";
  let timer = 0;
  let keepLanguage = true; // until one is tapped, a known player's own language stands
  /** @type {Seats | null} */
  let table = null;
  /**
   * Only a seat that was tapped is asked for. The table picks any other, so that two who sit down at
   * once do not ask for the same.
   * @type {number | undefined}
   */
  let picked;
  /** @type {(() => string) | null} */
  let fault = null;

  function draw() {
    const known = table?.you?.name;
    [byId("knock").hidden, byId("sit").hidden] = [Boolean(table), !table];
    for (const line of byId("door").querySelectorAll(".fault"))
      line.textContent = fault?.() ?? (lost === null ? "" : explain("lost", lost));
    for (const button of byId("languages").querySelectorAll("button"))
      button.ariaPressed = String(button.lang === language);
    const seats = table;
    if (!seats) return;
    if (!seats.seats.some((offer) => offer.seat === picked && isOpen(offer, seats))) picked = undefined;
    const now = JSON.stringify([table, language, picked]);
    if (now === drawn) return;
    drawn = now;
    const focused = byId("seats").contains(document.activeElement);
    const own = seats.seats.some(({ mine }) => mine);
    byId("pick").replaceChildren(fitted(html("span", {}, say(known ? "join.again" : "join.pick", { name: known }))));
    const hint = seats.abandoned ? "join.abandoned" : seats.playing ? "join.playing" : "join.any";
    byId("hint").textContent = own ? "" : say(hint);
    byId("forget").hidden = !known;
    byId("seats").replaceChildren(...seats.seats.map((offer) => seatCard(offer, seats, picked)));
    for (const input of byId("seats").querySelectorAll("input")) if (focused && input.checked) input.focus();
  }

  /**
   * Only a code that has worked is tried again, since wrong guesses are counted.
   * @param {string} guess
   */
  async function knock(guess, { quietly = false } = {}) {
    clearTimeout(timer);
    const answer = await post("/seats", { code: guess });
    if (byId("door").hidden) return;
    const arriving = !table;
    if (!answer.refused) {
      [code, table] = [guess, answer];
      kept.set("code", code);
      if (!quietly) fault = null;
      if (arriving && answer.you) {
        field("name").value = answer.you.name;
        await speak(answer.you.language).catch(console.warn);
      }
    } else if (!table || answer.refused === "code") {
      table = null;
      if (answer.refused === "code") kept.set("code", "");
      if (!quietly) fault = () => excuse(answer.refused);
    }
    draw();
    if (table && arriving) byId("pick").focus();
    clearTimeout(timer);
    if (table) timer = setTimeout(() => knock(code, { quietly: true }), LOOK_AGAIN_MS);
  }

  /** Returns the token, or shows why there is none. */
  async function sit() {
    const name = field("name").value.trim();
    const needsSeat = table?.playing && !table.abandoned && !picked && !table.seats.some(({ mine }) => mine);
    const wish = { code, seat: picked, name, language, keepLanguage };
    const answer = needsSeat ? { refused: "no_seat" } : await post("/join", wish);
    if (answer.token) {
      kept.set("name", name);
    } else {
      fault = () => excuse(answer.refused, answer.cause);
      draw();
      knock(code, { quietly: true });
    }
    return answer.token;
  }

  const languageButtons = Object.entries(languages).map(([id, name]) => {
    const button = html("button", { lang: id }, name);
    button.onclick = () => {
      keepLanguage = false;
      speak(id).then(draw);
    };
    return button;
  });
  byId("languages").replaceChildren(...languageButtons);
  field("name").value = kept.get("name") ?? "";
  byId("door").hidden = false;
  byId("knock").onsubmit = (event) => {
    event.preventDefault();
    knock(field("code").value.trim());
  };
  byId("seats").onclick = ({ target }) => {
    if (target instanceof HTMLInputElement) picked = Number(target.value);
  };
  byId("forget").onclick = () => {
    for (const name of ["token", "name"]) kept.set(name, "");
    [field("name").value, lost, fault] = ["", null, null];
    field("name").focus();
    knock(code);
  };
  window.onhashchange = () => knock(scannedCode());
  const [scanned, known] = [scannedCode(), kept.get("code")];
  if (scanned || known) knock(scanned || known || "", { quietly: !scanned });
  else draw();

  return new Promise((resolve) => {
    let asking = false;
    byId("sit").onsubmit = async (event) => {
      event.preventDefault();
      if (asking) return;
      asking = true;
      const token = await sit();
      asking = false;
      if (!token) return;
      clearTimeout(timer);
      byId("door").hidden = true;
      resolve(token);
    };
  });
}
