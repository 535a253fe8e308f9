// A phone as a seat: joins the table, then shows each update of the seat's own parts.

import { loadBoard } from "/static/board.js";
import { html } from "/static/dom.js";
import { Aim } from "/static/aim.js";
import { loadCards } from "./cards.js";
import { join } from "./join.js";
import { kept } from "./kept.js";
import { connect } from "/static/link.js";
import { Notes } from "./notes.js";
import { Panel } from "./prompt.js";
import { excuse, language, say, speak } from "./words.js";
import { badge } from "/static/pieces.js";
import { loadSetting } from "/static/setting.js";
import { Sound } from "/static/sound.js";
import { showLog, showTurn } from "/static/story.js";

const TOAST_MS = 4000;
const NO_SEAT = 4401;

const $ = (id) => document.getElementById(id);
const tabs = [...$("tabs").querySelectorAll("[data-view]")];
const sound = new Sound();
const panel = new Panel($("prompt"), $("spoken"), (command) => send(command));
const aim = new Aim($("stage"), $("board"), (place) => panel.answer("go", place));
const notes = new Notes($("hand"), $("notebook"), (value) => send({ do: "mark", serial: 0, value }));
let send, setting, board, latest, toasting;

/** The hand and the notebook are on the page only while their owner has them open. */
function open(view) {
  $("table").dataset.view = view;
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab.dataset.view === view);
    if (tab.dataset.view !== "play") $(tab.dataset.view).hidden = tab.dataset.view !== view;
  }
  $("play").inert = view !== "play";
  notes.open(view);
  $("log").scrollTop = $("log").scrollHeight;
}

async function lay(scene, me, key) {
  const [next] = await Promise.all([loadSetting(scene.game, me.language), speak(me.language)]);
  const [drawBoard, cards] = await Promise.all([loadBoard(next), loadCards(next)]);
  setting = { ...next, key, cards };
  kept.set("language", me.language);
  document.title = `${setting.title} · Parlour`;
  $("table").hidden = false;
  $("board").replaceChildren();
  board = drawBoard($("board"), setting);
  aim.lay(board);
  $("me").replaceChildren(badge(me.seat, setting), html("span", {}, setting.seats[me.seat].short));
  if ($("mute").lang !== me.language) $("mute").replaceChildren(sound.button({ on: say("page.mute"), off: say("page.unmute") }));
  $("mute").lang = me.language;
}

function showScene({ scene, me, prompt }) {
  const yours = scene.status?.toAct === me.seat && !scene.status.over && !scene.paused;
  board.show(prompt.places?.length ? { ...scene, reach: prompt.places } : scene);
  if (yours) $("turn").replaceChildren(html("span", {}, say("page.yours")));
  else if (!scene.status) $("turn").replaceChildren(html("span", {}, setting.title));
  // Only this seat is ever told that it is their move.
  else showTurn($("turn"), { ...scene, sitters: scene.sitters.map((sitter) => ({ ...sitter, person: false })) }, setting);
  $("table").classList.toggle("yours", yours);
  sound.follow(scene, me.seat);
}

async function show(parts, changed) {
  const { scene, prompt } = parts;
  // Until the others agree to a takeover, the seat's language is still someone else's.
  const me = prompt.id ? parts.me : { ...parts.me, language };
  const key = JSON.stringify([scene.game, scene.names, me]);
  if (setting?.key !== key) {
    await lay(scene, me, key);
    changed = parts;
  }
  const sameGame = latest?.scene.number === scene.number && latest.me.seat === me.seat;
  const has = { play: true, story: true, hand: parts.notebook.hand, notebook: parts.notebook.groups?.length };
  latest = { ...parts };
  for (const tab of tabs) tab.hidden = !has[tab.dataset.view];
  if (!sameGame || !has[notes.view]) open("play");
  $("menu").hidden = !parts.prompt.id;
  $("menu").ariaExpanded = Boolean(parts.prompt.inMenu);
  showScene(parts);
  panel.show(parts, setting);
  aim.show(panel.aiming ? parts.prompt.places : [], scene);
  if (changed.story) showLog($("log"), parts.story, changed.story.from ?? 0, setting);
  if (changed.notebook || changed.marks) notes.show(parts, setting);
}

function refused(id) {
  $("toast").textContent = excuse(id);
  clearTimeout(toasting);
  toasting = setTimeout(() => $("toast").replaceChildren(), TOAST_MS);
}

function online(linked) {
  $("offline").hidden = linked;
  document.body.dataset.link = linked ? "up" : "down";
  if (!linked) sound.forget();
}

for (const tab of tabs) {
  tab.onclick = () => {
    if (tab.dataset.view === "play" && notes.view === "play" && latest.prompt.inMenu) $("menu").click();
    open(tab.dataset.view);
  };
}
$("menu").onclick = () => {
  if (notes.view === "play" || !latest.prompt.inMenu) send({ do: "menu", serial: 0, value: "" });
  open("play");
};
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || $("table").hidden) return;
  if (notes.view !== "play") open("play");
  else if (latest.prompt.canGoBack) panel.answer("back");
});
// A phone that is put down wakes with its secrets closed.
document.addEventListener("visibilitychange", () => document.hidden && open("play"));

if (kept.get("token") && location.hash) {
  kept.set("code", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
await speak(kept.get("language") ?? navigator.language);
for (let lost = false; ; lost = true) {
  const token = (!lost && kept.get("token")) || (await join(lost));
  kept.set("token", token);
  const link = connect("/seat", { show, online, refused, greeting: { token }, finalCode: NO_SEAT });
  send = link.send;
  await link.ended;
  // Another tab may have joined since, and its token is good.
  if (kept.get("token") === token) kept.set("token", "");
  open("play");
  $("table").hidden = $("offline").hidden = true;
  delete document.body.dataset.link;
  setting = latest = null;
}
