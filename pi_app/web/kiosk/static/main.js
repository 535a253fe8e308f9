// The kiosk: the public view, for a screen that everyone reads and nobody touches.

import { loadBoard } from "/static/board.js";
import { html } from "/static/dom.js";
import { showInvitation, showWayIn } from "./invitation.js";
import { showNotice, showNow, showPlayers, showRoll } from "./panels.js";
import { Leaves, showLatest } from "./leaves.js";
import { connect } from "/static/link.js";
import { loadSetting, translate } from "/static/setting.js";
import { Sound } from "/static/sound.js";
import { showFinale, showLog, showTurn } from "/static/story.js";

const $ = (id) => document.getElementById(id);
const sound = new Sound();
const review = new Leaves($("findings"));
const drawn = new Map();
let setting, board;

/** Draws a panel only when its facts change, so nothing flickers or is read out twice. */
function panel(id, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawn.has(id) && drawn.get(id) === key) return;
  drawn.set(id, key);
  draw($(id));
}

async function lay({ scene, words }) {
  const next = await loadSetting(scene.game, scene.language);
  const drawBoard = await loadBoard(next);
  setting = next;
  setting.words.kiosk = words;
  document.documentElement.lang = setting.language;
  document.title = `${setting.title} · Parlour`;
  document.querySelector("main").hidden = false;
  translate(document, setting);
  $("mute").replaceChildren(sound.button(setting.words.sound));
  $("board").replaceChildren();
  board = drawBoard($("board"), setting);
}

async function show(parts, changed) {
  const { scene, players, prompt, invitation } = parts;
  const { status } = scene;
  const another = setting?.game !== scene.game || setting.language !== scene.language;
  if (another) await lay(parts);
  if (another || changed.players) {
    for (const [seat, { name, short }] of Object.entries(players)) Object.assign(setting.seats[seat], { name, short });
    drawn.clear();
    changed = parts;
  }
  const stage = !status ? "lobby" : status.over ? "over" : "play";
  const reviewing = stage === "over" && parts.review.length > 0;
  document.body.dataset.stage = stage;
  document.body.classList.toggle("asleep", scene.asleep);
  $("title").textContent = status?.turn ? `${setting.title} · ${setting.say("kiosk.turn", { turn: status.turn })}` : setting.title;
  $("review").hidden = !reviewing;
  $("story").hidden = stage === "lobby" || reviewing;
  if (changed.scene) board.show(scene);
  sound.follow(scene, null);

  if (stage === "play" && !scene.paused) showTurn($("turn"), scene, setting);
  else {
    $("turn").classList.remove("yours");
    const text = stage === "play" ? setting.say("kiosk.paused") : setting.title;
    if ($("turn").textContent !== text) $("turn").replaceChildren(html("span", { class: "heading" }, text));
  }
  const faces = stage === "play" ? scene.dice : [];
  panel("dice", [faces, scene.rolling], (box) => showRoll(box, faces, scene.rolling, setting));
  panel("players", [scene.sitters, status], (box) => showPlayers(box, scene, players, setting));
  panel("invitation", [stage, invitation], (box) => showInvitation(box, stage === "lobby", invitation, setting));
  panel("late", [stage, invitation], (box) => showWayIn(box, stage !== "lobby" && invitation, setting));
  panel("notice", prompt, (box) => showNotice(box, prompt, setting));
  panel("fault", prompt.fault, (box) => (box.textContent = prompt.fault));
  panel("now", [stage, scene.position, prompt], (box) => showNow(box, scene, prompt, board, setting));
  panel("finale", [stage, scene.number], (box) => {
    box.hidden = true;
    if (stage === "over") showFinale(box, scene, setting, board.reveal?.(scene) ?? [], { closable: false });
  });
  panel("findings", [reviewing, parts.review], () => review.show(reviewing ? parts.review : []));
  if (changed.story) showLog($("log"), parts.story, changed.story.from ?? 0, setting);
  showLatest($("log"));
}

function online(linked) {
  if (!linked) sound.forget();
  $("offline").hidden = linked;
  document.body.dataset.link = linked ? "up" : "down";
}

document.documentElement.dataset.rotate = new URLSearchParams(location.search).get("rotate") ?? "";
new ResizeObserver(() => showLatest($("log"))).observe($("log"));
// A name in another script brings another font, and so other line breaks.
document.fonts.addEventListener("loadingdone", () => showLatest($("log")));
connect("/watch", { show, online });
