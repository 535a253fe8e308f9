// The virtual table: lays the page for the scene's game and language, then shows each update.

import { Aim } from "/static/aim.js";
import { loadBoard } from "/static/board.js";
import { drawLedDice } from "/static/dice.js";
import { html } from "/static/dom.js";
import { Drawer } from "./drawer.js";
import { keepFitted } from "/static/fit.js";
import { Follower } from "./follow.js";
import { listen } from "./hands.js";
import { connect } from "/static/link.js";
import { showLobby } from "./lobby.js";
import { Notebook } from "./notebook.js";
import { sendMarksAgain, takeOverMarks } from "./old-marks.js";
import { oled, paint } from "./oled.js";
import { scoreTable, showRequest } from "/static/people.js";
import { Pods } from "./pods.js";
import { loadSetting, translate } from "/static/setting.js";
import { Sound } from "/static/sound.js";
import { showFinale, showLog, showTurn } from "/static/story.js";

const $ = (id) => document.getElementById(id);
const fit = keepFitted({
  words: ".small .plate, .large .owner, #notebook div, .thing span",
  panels: "#turn > span, .card",
});
const pods = new Pods($("pods"), $("chosen"), chosen);
const follower = new Follower((pod) => pods.choose(pod));
const { send } = connect("/pods", { show, online });
const drawer = new Drawer(send, fit);
const notebook = new Notebook($("notebook"), send, chosenChanged);
const aim = new Aim($("board"), $("board"), go, { zoom: false });
const scores = html("div", { class: "tonight" });
const sound = new Sound();
const publicScreen = oled();
let setting, board, lamps, scene, celebrated, keeper, latest, tapped;

async function lay(parts) {
  const next = await loadSetting(parts.scene.game, parts.scene.language);
  const drawBoard = await loadBoard(next);
  await notebook.lay(next);
  [setting, scene, celebrated, latest] = [next, parts.scene, null, null];
  document.documentElement.lang = setting.language;
  document.title = `${setting.title} · Parlour`;
  document.querySelector("main").hidden = false;
  translate(document, setting);
  $("title").textContent = setting.title;
  $("mute").replaceChildren(sound.button(setting.words.sound));
  for (const id of ["board", "aside", "public"]) $(id).replaceChildren();
  if (parts.screen0) $("public").append(publicScreen, html("span", {}, setting.say("page.public")));
  board = drawBoard($("board"), setting);
  lamps = [...board.lamps, ...drawLedDice($("dice"), setting)];
  aim.lay(board);
  pods.lay(setting, parts);
  await drawer.lay(setting, scene, board);
}

/** The aside belongs to the person chosen last, so a look at a bot's pod does not take it away. */
function showAside() {
  const people = scene.sitters.filter(({ person }) => person).map(({ seat }) => seat);
  keeper = [pods.chosen, keeper, ...people].find((seat) => people.includes(seat));
  board.aside?.($("aside"), scene, keeper);
}

/** Only the pod of the player who is moving has places. */
const movingPod = () => pods.numbers.find((pod) => latest[`pod${pod}`]?.places.length);

/** A tap points the pod at a place, and a second tap on that place is OK. */
function go(place) {
  const pod = movingPod();
  const again = place === tapped && scene.places.includes(place);
  tapped = again ? null : place;
  pods.choose(pod);
  follower.touched();
  if (again) for (const edge of ["press", "release"]) send({ do: edge, pod, button: "ok" });
  else send({ do: "go", pod, place });
}

/** Shows all that depends on which pod is the large one. Returns whether there is new text to fit. */
function showChosen() {
  const drawn = notebook.show(latest, pods.chosen);
  document.body.classList.toggle("noting", !$("notebook").hidden);
  $("finale").classList.toggle("rematch", Boolean(latest[`pod${pods.chosen}`]?.rematch));
  showAside();
  follower.show(latest, pods.numbers, pods.chosen, notebook.uncovered);
  return drawn;
}

function chosenChanged() {
  if (!latest) return;
  showChosen();
  fit();
}

function chosen() {
  if (latest) follower.picked();
  chosenChanged();
}

function showScene() {
  const arriving = !scene.status && !scene.sitters.some(({ person }) => person);
  $("welcome").hidden = !arriving;
  document.body.classList.toggle("arriving", arriving);
  $("dice").classList.toggle("rolling", scene.rolling);
  sound.follow(scene, null);
  pods.showScene(scene);
  showLobby($("lobby"), scene, setting);
  showRequest($("request"), scene, setting);
  scores.replaceChildren(...scoreTable(scene, setting, { everyone: false }));
  showTurn($("turn"), scene, setting);
  const ended = scene.status?.over ? scene.number : null;
  if (ended === null) $("finale").hidden = true;
  else if (ended !== celebrated) showFinale($("finale"), scene, setting, [...(board.reveal?.(scene) ?? []), scores]);
  celebrated = ended;
}

async function show(parts, changed) {
  const renamed = scene?.names !== parts.scene.names;
  if (setting?.game !== parts.scene.game || setting.language !== parts.scene.language || renamed) {
    await lay(parts);
    changed = parts;
  }
  [scene, latest] = [parts.scene, parts];
  // The scene has only the places of the pod's present list, and a tap can mean more than those.
  const places = parts[`pod${movingPod()}`]?.places ?? [];
  if (changed.scene || changed[`pod${movingPod()}`]) board.show(places.length ? { ...scene, reach: places } : scene);
  if (changed.scene) showScene();
  if (changed.scene || "deck" in changed) drawer.show(parts);
  if (changed.story) showLog($("log"), parts.story, changed.story.from ?? 0, setting);
  if (changed.lights) for (const lamp of lamps) lamp.show(parts.lights);
  if (changed.screen0) paint(publicScreen, parts.screen0);
  pods.showScreens(changed);
  // Lights change many times a second, and need none of the rest.
  if (!Object.keys(changed).some((part) => /^(scene|pod|notebook)/.test(part))) return;
  aim.show(places, scene);
  $("board").classList.toggle("aiming", Boolean(movingPod()));
  takeOverMarks(parts, pods.numbers, board, send);
  if (showChosen() || changed.scene) fit();
}

function online(linked) {
  if (!linked) sound.forget();
  if (!linked) sendMarksAgain();
  $("offline").hidden = linked || !setting;
  document.body.dataset.link = linked ? "up" : "down";
}

listen(pods, (command) => {
  tapped = null;
  follower.touched();
  send(command);
});
