// A phone as a seat: joins the table, then shows each update of the seat's own parts.

import { Aim } from "/static/aim.js";
import { loadBoard } from "/static/board.js";
import { byId, html } from "/static/dom.js";
import { connect, showBroken } from "/static/link.js";
import { badge } from "/static/pieces.js";
import { loadSetting } from "/static/setting.js";
import { Sound } from "/static/sound.js";
import { showLog, showTurn } from "/static/story.js";
import { loadCards } from "./cards.js";
import { fitted, markScrolling } from "./fitting.js";
import { join, scannedCode } from "./join.js";
import { kept } from "./kept.js";
import { MarkQueue } from "./marks.js";
import { Notes } from "./notes.js";
import { Panel } from "./prompt.js";
import { roster } from "./roster.js";
import { excuse, language, say, speak } from "./words.js";

/** @import { Parts, PhoneSetting } from "./types.js" */

const TOAST_MS = 4000;
const NO_SEAT = 4401;

/** @type {(command: object) => unknown} */
let send = () => false;
/** @type {{setting: PhoneSetting, board: import("/static/types.js").Board} | undefined} */
let laid;
/** @type {Parts | undefined} */
let latest;
let toasting = 0;

const tabs = [...byId("tabs").querySelectorAll("button")].filter(({ dataset }) => dataset.view);
const sound = new Sound();
const panel = new Panel(byId("prompt"), byId("spoken"), (command) => send(command));
const aim = new Aim(byId("stage"), byId("board"), (place) => panel.answer("go", place));
const marks = new MarkQueue((value) => send({ do: "mark", serial: 0, value }));
const notes = new Notes({ hand: byId("hand"), notebook: byId("notebook") }, marks);

/** Shows the open tab, with any question that needs an answer laid over it. */
function arrange() {
  const { view } = notes;
  const { urgent = false, canGoBack, inMenu } = latest?.prompt ?? {};
  byId("table").dataset.view = view;
  byId("table").classList.toggle("urgent", urgent);
  for (const tab of tabs) {
    const name = tab.dataset.view ?? "";
    tab.setAttribute("aria-current", String(name === view));
    if (name !== "play") Object.assign(byId(name), { hidden: name !== view, inert: urgent });
  }
  byId("play").inert = view !== "play" && !urgent;
  byId("tabs").inert = urgent;
  // The browser's Back then takes this entry, and not the page.
  if ((view !== "play" || canGoBack || inMenu) && !history.state) history.pushState("inside", "");
  markScrolling();
}

/**
 * The hand and the notebook are on the page only while their owner has them open.
 * @param {string} view
 */
function open(view) {
  notes.open(view);
  arrange();
  byId("log").scrollTop = byId("log").scrollHeight;
}

function goBack() {
  if (!latest || latest.prompt.urgent) arrange();
  else if (notes.view !== "play") open("play");
  else if (latest.prompt.canGoBack) panel.answer("back");
  else if (latest.prompt.inMenu) byId("menu").click();
}

/**
 * @param {Parts["scene"]} scene
 * @param {Parts["me"]} me
 * @param {string} key
 */
async function lay(scene, me, key) {
  const [next] = await Promise.all([loadSetting(scene.game, me.language), speak(me.language)]);
  const [drawBoard, deck] = await Promise.all([loadBoard(next), loadCards(next)]);
  const setting = { ...next, key, deck };
  kept.set("language", me.language);
  document.title = `${setting.title} · Parlour`;
  document.documentElement.classList.toggle("large", Boolean(me.large));
  byId("table").hidden = false;
  byId("board").replaceChildren();
  const board = drawBoard(byId("board"), setting);
  aim.lay(board);
  const name = fitted(html("span", {}, me.name || setting.seats[me.seat].name));
  byId("me").replaceChildren(badge(me.seat, setting), html("span", { class: "name" }, name));
  const mute = byId("mute");
  if (mute.lang !== me.language) mute.replaceChildren(sound.button({ on: say("page.mute"), off: say("page.unmute") }));
  mute.lang = me.language;
  return { setting, board };
}

/**
 * @param {Parts} parts
 * @param {PhoneSetting} setting
 */
function showBanner({ scene, me, prompt }, setting) {
  const turn = byId("turn");
  const held = scene.paused || scene.awaitsOk;
  const yours = Boolean(prompt.id) && scene.status?.toAct === me.seat && !scene.status.over && !held;
  if (yours || !scene.status) turn.replaceChildren(html("span", {}, yours ? say("page.yours") : setting.title));
  // Only this seat is ever told that it is their move.
  else showTurn(turn, { ...scene, sitters: scene.sitters.map((sitter) => ({ ...sitter, person: false })) }, setting);
  for (const words of turn.querySelectorAll("span")) fitted(words);
  byId("table").classList.toggle("yours", yours);
}

/**
 * @param {Record<string, any>} received
 * @param {Record<string, any>} changed
 */
async function show(received, changed) {
  const parts = /** @type {Parts} */ ({ ...received });
  const { scene, prompt, notebook } = parts;
  const reconnected = "me" in changed;
  // Until the others agree to a takeover, the seat's language is still someone else's.
  const me = prompt.id ? parts.me : { ...parts.me, language };
  const key = JSON.stringify([scene.game, scene.names, me]);
  if (laid?.setting.key !== key) {
    laid = await lay(scene, me, key);
    changed = parts;
  }
  const { setting, board } = laid;
  const sameGame = latest?.scene.number === scene.number && latest.me.seat === me.seat;
  /** @type {Record<string, unknown>} */
  const has = { play: true, story: true, hand: notebook.hand, notebook: notebook.groups?.length };
  const interrupts = prompt.urgent && !latest?.prompt.urgent;
  latest = parts;
  if (!sameGame) marks.clear();
  marks.follow(parts.marks.byKey, reconnected);
  for (const tab of tabs) tab.hidden = !has[tab.dataset.view ?? ""];
  if (!sameGame || !has[notes.view]) open("play");
  Object.assign(byId("menu"), { hidden: !prompt.id, ariaExpanded: String(Boolean(prompt.inMenu)) });
  arrange();
  board.show(prompt.places?.length ? { ...scene, reach: prompt.places } : scene);
  showBanner(parts, setting);
  sound.follow(scene, me.seat);
  panel.show(parts, setting);
  if (interrupts) byId("question").focus();
  aim.show(panel.aiming ? prompt.places : [], scene);
  byId("players").replaceChildren(roster(scene, setting));
  if (changed.story) showLog(byId("log"), parts.story, changed.story.from ?? 0, setting);
  if (changed.notebook || changed.marks) notes.show(parts, setting);
}

/**
 * @param {string} id
 * @param {string} [cause]
 */
function refused(id, cause) {
  // A refusal does not say what it answers, and a refused mark must not be waited for.
  marks.clear();
  notes.draw();
  byId("toast").textContent = excuse(id, cause);
  clearTimeout(toasting);
  toasting = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

/** @param {boolean} linked */
function online(linked) {
  byId("offline").hidden = linked;
  document.body.dataset.link = linked ? "up" : "down";
  if (!linked) sound.forget();
}

/**
 * Plays until the table takes the seat away, and returns its reason. The token is kept even then,
 * since it is how the table knows this phone's player.
 * @param {string} token
 */
async function play(token) {
  const keepCode = () => location.hash && kept.set("code", scannedCode());
  window.onhashchange = keepCode;
  keepCode();
  kept.set("token", token);
  const link = connect("/seat", { show, online, refused, greeting: { token }, finalCode: NO_SEAT });
  send = link.send;
  const reason = await link.ended;
  laid = latest = undefined;
  open("play");
  panel.clear();
  byId("table").hidden = byId("offline").hidden = true;
  delete document.body.dataset.link;
  return reason;
}

for (const tab of tabs) {
  tab.onclick = () => {
    if (tab.dataset.view === "play" && notes.view === "play" && latest?.prompt.inMenu) byId("menu").click();
    open(tab.dataset.view ?? "");
  };
}
byId("menu").onclick = () => {
  if (notes.view === "play" || !latest?.prompt.inMenu) send({ do: "menu", serial: 0, value: "" });
  open("play");
};
addEventListener("keydown", ({ key }) => key === "Escape" && goBack());
addEventListener("popstate", () => location.hash || goBack());
// A phone that is put down wakes with its secrets closed.
document.addEventListener("visibilitychange", () => document.hidden && open("play"));

await speak(kept.get("language") ?? navigator.language).catch((error) => {
  showBroken(true);
  throw error;
});
const known = kept.get("token");
let lost = known ? await play(known) : null;
for (;;) lost = await play(await join(lost));
