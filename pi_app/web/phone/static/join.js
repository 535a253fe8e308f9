// The way in: the table's code, then a seat, a language and maybe a name.

import { html } from "/static/dom.js";
import { badge } from "/static/pieces.js";
import { kept } from "./kept.js";
import { excuse, language, languages, looks, say, speak } from "./words.js";

const LOOK_AGAIN_MS = 3000;

const $ = (id) => document.getElementById(id);

async function post(path, body) {
  try {
    const response = await fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
    return await response.json().catch(() => ({ refused: "other" }));
  } catch {
    return { refused: "away" };
  }
}

/** Takes the code out of the address, so that the browser's history does not keep it. */
function scannedCode() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  return code;
}

function seatCard({ seat, name: given, state }, { playing, language: spoken }, chosen) {
  // The table names seats in its own language. A name that somebody chose is left as it is.
  const { names } = looks.seats[seat];
  const name = given === names[spoken] ? names[language] : given;
  const input = html("input", { type: "radio", name: "seat", value: seat, required: "" });
  input.disabled = state === "out_of_game" || (state === "pod" && !playing);
  input.checked = seat === chosen && !input.disabled;
  return html("label", { class: "seat", "data-state": state }, input, badge(seat, looks), html("b", {}, name), html("small", {}, say(`seat.${state}`)));
}

/** Resolves with a seat's token. */
export function join(lost) {
  let code, table, drawn, fault, timer;

  function draw() {
    [$("knock").hidden, $("sit").hidden] = [Boolean(table), !table];
    for (const line of $("door").querySelectorAll(".fault")) line.textContent = fault?.() ?? "";
    for (const button of $("languages").children) button.ariaPressed = button.lang === language;
    const now = JSON.stringify([table, language]);
    if (!table || now === drawn) return;
    drawn = now;
    const focused = $("seats").contains(document.activeElement);
    const chosen = Number($("sit").elements.seat?.value) || table.seats.find(({ state }) => state === "free")?.seat;
    $("playing").hidden = !table.playing;
    $("seats").replaceChildren(...table.seats.map((seat) => seatCard(seat, table, chosen)));
    if (focused) $("seats").querySelector(":checked")?.focus();
  }

  /** Only a code that has worked is tried again, since wrong guesses are counted. */
  async function knock(guess, { quietly = false } = {}) {
    clearTimeout(timer);
    const answer = await post("/seats", { code: guess });
    if ($("door").hidden) return;
    const arriving = !table;
    if (!answer.refused) {
      [code, table] = [guess, answer];
      kept.set("code", code);
      if (!quietly) fault = null;
    } else if (!table || answer.refused === "code") {
      table = null;
      kept.set("code", "");
      if (!quietly) fault = () => excuse(answer.refused);
    }
    draw();
    if (table && arriving) $("pick").focus();
    clearTimeout(timer);
    if (table) timer = setTimeout(() => knock(code, { quietly: true }), LOOK_AGAIN_MS);
  }

  function languageButton([id, name]) {
    const button = html("button", { lang: id }, name);
    button.onclick = () => speak(id).then(draw);
    return button;
  }

  $("languages").replaceChildren(...Object.entries(languages).map(languageButton));
  $("name").value = kept.get("name") ?? "";
  $("door").hidden = false;
  $("knock").onsubmit = (event) => {
    event.preventDefault();
    knock($("code").value.trim());
  };
  window.onhashchange = () => $("door").hidden || knock(scannedCode());
  if (lost) fault = () => say("join.lost");
  const [scanned, known] = [scannedCode(), kept.get("code")];
  if (scanned || known) knock(scanned || known, { quietly: !scanned });
  else draw();

  return new Promise((resolve) => {
    let asking = false;
    $("sit").onsubmit = async (event) => {
      event.preventDefault();
      if (asking) return;
      asking = true;
      const name = $("name").value.trim();
      const { token, refused } = await post("/join", { code, seat: Number($("sit").elements.seat.value), name, language });
      asking = false;
      if (!token) {
        fault = () => excuse(refused);
        return draw();
      }
      clearTimeout(timer);
      kept.set("name", name);
      $("door").hidden = true;
      resolve(token);
    };
  });
}
