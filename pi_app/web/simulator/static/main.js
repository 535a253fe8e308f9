// The virtual table: lays the page for the scene's game and language, then shows each update.

import { loadBoard } from "/static/board.js";
import { drawLedDice } from "/static/dice.js";
import { html } from "/static/dom.js";
import { Drawer } from "./drawer.js";
import { listen } from "./hands.js";
import { connect } from "/static/link.js";
import { oled, paint } from "./oled.js";
import { Pods } from "./pods.js";
import { loadSetting, translate } from "/static/setting.js";
import { Sound } from "/static/sound.js";
import { showFinale, showLog, showTurn } from "/static/story.js";

const $ = (id) => document.getElementById(id);
const pods = new Pods($("pods"), $("chosen"), () => showAside());
const { send } = connect("/pods", { show, online });
const drawer = new Drawer(send);
const sound = new Sound();
const publicScreen = oled();
let setting, board, lamps, scene, celebrated, keeper;

async function lay(parts) {
  const next = await loadSetting(parts.scene.game, parts.scene.language);
  const drawBoard = await loadBoard(next);
  [setting, scene, celebrated] = [next, parts.scene, null];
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
  pods.lay(setting, parts);
  await drawer.lay(setting, scene, board);
}

/** The aside belongs to the person chosen last, so a look at a bot's pod does not take it away. */
function showAside() {
  const people = scene.sitters.filter(({ person }) => person).map(({ seat }) => seat);
  keeper = [pods.chosen, keeper, ...people].find((seat) => people.includes(seat));
  board.aside?.($("aside"), scene, keeper);
}

function showScene() {
  const arriving = !scene.status && !scene.sitters.some(({ person }) => person);
  $("welcome").hidden = !arriving;
  document.body.classList.toggle("arriving", arriving);
  $("dice").classList.toggle("rolling", scene.rolling);
  board.show(scene);
  sound.follow(scene, null);
  pods.showScene(scene);
  drawer.showScene(scene);
  showAside();
  showTurn($("turn"), scene, setting);
  const ended = scene.status?.over ? scene.number : null;
  if (ended === null) $("finale").hidden = true;
  else if (ended !== celebrated) showFinale($("finale"), scene, setting, board.reveal?.(scene) ?? []);
  celebrated = ended;
}

async function show(parts, changed) {
  const renamed = scene?.names !== parts.scene.names;
  if (setting?.game !== parts.scene.game || setting.language !== parts.scene.language || renamed) {
    await lay(parts);
    changed = parts;
  }
  scene = parts.scene;
  if (changed.scene) showScene();
  if (changed.story) showLog($("log"), parts.story, changed.story.from ?? 0, setting);
  if (changed.lights) for (const lamp of lamps) lamp.show(parts.lights);
  if (changed.screen0) paint(publicScreen, parts.screen0);
  pods.showScreens(changed);
}

function online(linked) {
  if (!linked) sound.forget();
  $("offline").hidden = linked || !setting;
  document.body.dataset.link = linked ? "up" : "down";
}

listen(pods, send);
