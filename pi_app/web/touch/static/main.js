// The table's own screen as a controller. Everyone sees it, so a secret is drawn only while it is held.

import { loadBoard } from "/static/board.js";
import { byId, html } from "/static/dom.js";
import { keepFitted } from "/static/fit.js";
import { showInvitation, showWiFi } from "/static/kiosk/invitation.js";
import { connect } from "/static/link.js";
import { scoreTable } from "/static/people.js";
import { loadCards } from "/static/phone/cards.js";
import { markScrolling } from "/static/phone/fitting.js";
import { excuse, say, speak } from "/static/phone/words.js";
import { badge } from "/static/pieces.js";
import { reloadIfReplaced } from "/static/replaced.js";
import { loadSetting } from "/static/setting.js";
import { Sound } from "/static/sound.js";
import { showFinale, showLog, showTurn } from "/static/story.js";
import { fillScreen, fromCentre, TurnedAim } from "./frame.js";
import { Hold } from "./hold.js";
import { Notebook } from "./notebook.js";
import { showPlates } from "./plates.js";
import { Question } from "./question.js";

/** @import { PhoneSetting } from "/static/phone/types.js" */
/** @import { Board } from "/static/types.js" */
/** @import { Handles, Parts } from "./types.js" */

const TOAST_MS = 3000;
const REPLACED = 4409;

/** @type {{setting: PhoneSetting, board: Board, handles?: Handles} | undefined} */
let laid;
/** @type {Parts | undefined} */
let latest;
/** Whether a secret has been let go of, and the table has yet to cover it. */
let letGo = false;
let [toasting, ending, release] = [0, "", ""];

/** @type {(action: string, value?: string) => boolean} */
const send = (action, value = "") => link.send({ do: action, serial: latest?.prompt.serial ?? 0, value });
const sound = new Sound();
const question = new Question((command) => link.send(command));
const notebook = new Notebook(byId("notebook"), (key) => send("mark", key));
const aim = new TurnedAim(byId("stage"), byId("board"), (place) => question.panel.answer("go", place));
const fit = keepFitted({ words: "#finale figcaption, #lobby .address", panels: "#turn > span, .over" }, markScrolling);
const hold = new Hold({
  ask: (what) => (what === "prompt" ? send("hold") : send("peek", what)),
  ended(what, brief) {
    letGo = true;
    showSecrets();
    send("release");
    if (brief && what !== "prompt" && laid) toast(laid.setting.say("touch.short"));
  },
});

/** @param {string} text */
function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toasting);
  toasting = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

/** Draws the question and the notebook. An update may still hold a secret that has been let go of. */
function showSecrets() {
  if (!latest || !laid) return;
  const { peeking, buttons } = latest.touch;
  if (peeking && String(peeking) === hold.what) notebook.show(latest, laid.setting);
  else notebook.wipe();
  // Buttons tell of no release, so what they have uncovered stays until the table closes it.
  question.show(latest, laid.setting, hold.what === "prompt" || (Boolean(buttons) && !letGo));
  markScrolling();
}

/**
 * @param {Parts} parts
 * @param {string} key
 */
async function lay({ scene, me, words, touch }, key) {
  const next = await loadSetting(scene.game, me.language);
  const [drawBoard, deck, script] = await Promise.all([
    loadBoard(next),
    loadCards(next),
    touch.handles ? import(`/games/${scene.game}/touch.js`) : null,
    speak(me.language),
  ]);
  const setting = { ...next, key, deck };
  Object.assign(setting.words, words);
  document.title = `${setting.title} · Parlour`;
  // Not `data-say` and `data-label`, which `speak` fills in from a phone's words.
  for (const each of document.querySelectorAll("[data-text], [data-name]")) {
    const [text, name] = [each.getAttribute("data-text"), each.getAttribute("data-name")];
    if (text) each.textContent = setting.say(text);
    if (name) each.ariaLabel = setting.say(name);
  }
  byId("screen").hidden = false;
  byId("menu").ariaLabel = say("page.menu");
  byId("mute").replaceChildren(sound.button({ on: say("page.mute"), off: say("page.unmute") }));
  for (const id of ["board", "handles"]) byId(id).replaceChildren();
  const board = drawBoard(byId("board"), setting);
  aim.lay(board);
  const tap = (/** @type {string[]} */ things) => send("tap", things.join(" "));
  return { setting, board, handles: script?.drawHandles(byId("handles"), setting, { tap, fromCentre }) };
}

/**
 * @param {Parts} parts
 * @param {PhoneSetting} setting
 */
function showBanner({ scene, prompt, me }, setting) {
  const turn = byId("turn");
  const owner = prompt.inMenu && me.seat;
  byId("menu").ariaExpanded = String(Boolean(prompt.inMenu));
  if (scene.status && !scene.paused && !owner) return showTurn(turn, scene, setting);
  const idle = scene.paused ? setting.say("kiosk.paused") : setting.title;
  const text = owner ? setting.say("touch.menu_of", { who: setting.seats[owner].name }) : idle;
  turn.replaceChildren(...(owner ? [badge(owner, setting)] : []), html("span", {}, text));
  turn.classList.remove("yours");
}

/**
 * Shows what lies over the board before a game and after it.
 * @param {Parts} parts
 * @param {PhoneSetting} setting
 * @param {Board} board
 */
function showOverBoard({ scene, invitation, prompt }, setting, board) {
  const [lobby, over] = [!scene.status, Boolean(scene.status?.over)];
  byId("screen").dataset.stage = lobby ? "lobby" : over ? "over" : "play";
  byId("lobby").hidden = !lobby;
  showInvitation(byId("invitation"), lobby && Boolean(invitation), invitation ?? undefined, setting);
  showWiFi(byId("wifi"), lobby ? invitation?.wifi : undefined, setting);
  byId("ending").hidden = !over;
  byId("screen").classList.toggle("busy", prompt.choices.length > 3);
  const facts = over ? JSON.stringify([scene.number, scene.tonight, scene.results, setting.key]) : "";
  if (over && facts !== ending) {
    showFinale(byId("finale"), scene, setting, board.reveal?.(scene) ?? [], { closable: false });
    byId("finale").append(...scoreTable(scene, setting, { everyone: false }));
  }
  ending = facts;
}

/**
 * Lays a veil over everything, so that the next tap picks nothing. With no text, it takes it away.
 * @param {string | undefined} text
 * @param {() => unknown} tapped
 */
function veil(text, tapped) {
  Object.assign(byId("veil"), { hidden: !text, textContent: text ?? "", onclick: tapped });
  byId("screen").inert = Boolean(text);
}

/**
 * @param {Record<string, any>} received
 * @param {Record<string, any>} changed
 */
async function show(received, changed) {
  const parts = /** @type {Parts} */ ({ ...received });
  const { scene, prompt, touch, me } = parts;
  // The table has been upgraded, and this screen may have no keyboard to reload it with.
  release ||= parts.release;
  if (release !== parts.release) return location.reload();
  const key = JSON.stringify([scene.game, scene.names, me.language]);
  if (laid?.setting.key !== key) {
    laid = await lay(parts, key);
    changed = parts;
  }
  const { setting, board, handles } = laid;
  // A finger that stays down must not open the next secret, which may be someone else's.
  const passed = me.seat !== latest?.me.seat || !(prompt.secret || touch.cover === "hold");
  if (hold.what === "prompt" ? passed : !touch.private.includes(Number(hold.what))) hold.end();
  latest = parts;
  if (!prompt.secret) letGo = false;
  board.show(prompt.places.length ? { ...scene, reach: prompt.places } : scene);
  handles?.show(touch.things, scene, prompt);
  sound.follow(scene, null);
  showBanner(parts, setting);
  showOverBoard(parts, setting, board);
  showPlates(byId("plates"), parts, setting, send);
  showSecrets();
  aim.show(question.panel.aiming ? prompt.places : [], scene);
  if (changed.story) showLog(byId("log"), parts.story, changed.story.from ?? 0, setting);
  veil(scene.asleep ? setting.say("touch.asleep") : "", () => send("release"));
  fit();
}

/** @param {boolean} linked */
function online(linked) {
  byId("offline").hidden = linked;
  document.body.dataset.link = linked ? "up" : "down";
  if (linked) return;
  reloadIfReplaced();
  sound.forget();
  hold.end();
  letGo = true;
  showSecrets();
}

/** @param {string} id */
function refused(id) {
  // A repeat of a hold, or a quick second letter, may cross the next question on its way.
  if (!hold.what && id !== "stale") toast(excuse(id));
}

fillScreen();
byId("menu").onclick = () => send("menu");
addEventListener("keydown", ({ key }) => key === "Escape" && question.panel.answer("back"));
const link = connect("/touch/socket", { show, online, refused, finalCode: REPLACED });
link.ended.then(() => {
  byId("offline").hidden = true;
  veil(laid?.setting.say("touch.replaced") ?? "Parlour", () => location.reload());
});
