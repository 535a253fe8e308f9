// The kiosk: the public view, for a screen that everyone reads and nobody touches.

import { loadBoard } from "/static/board.js";
import { html } from "/static/dom.js";
import { keepFitted } from "/static/fit.js";
import { showInvitation, showWayIn, showWiFi } from "./invitation.js";
import { showNotice, showNow, showPlayers, showRoll, showScores } from "./panels.js";
import { showRequest } from "/static/people.js";
import { Leaves, showLatest } from "./leaves.js";
import { connect } from "/static/link.js";
import { reloadIfReplaced } from "/static/replaced.js";
import { loadSetting, translate } from "/static/setting.js";
import { Sound } from "/static/sound.js";
import { showFinale, showLog, showTurn } from "/static/story.js";

const $ = (id) => document.getElementById(id);
const sound = new Sound();
const review = new Leaves($("findings"));
const drawn = new Map();
const fit = keepFitted(
  { words: "#players :is(div, small), .ways :is(.address, .code), #late div", panels: "#turn > span, #now, #scores, #invitation, #lobby, .card" },
  () => showLatest($("log")),
);
let setting, board, release, names;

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
  [setting, names] = [next, scene.names];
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
  // Only a connection's first update has the release. The table may have restarted since the last,
  // with other pages, words or settings, and nobody is there to reload a kiosk.
  const connected = "release" in changed;
  if (connected && release) reloadIfReplaced();
  if (connected && (release ??= parts.release) !== parts.release) return location.reload();
  if (connected) parts.invitation = changed.invitation;
  const { scene, players, prompt, invitation, roll } = parts;
  const { status } = scene;
  const another = connected || setting?.game !== scene.game || setting.language !== scene.language || names !== scene.names;
  if (another) await lay(parts);
  if (another || changed.players) {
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
  const faces = roll?.place === "banner" ? roll.faces : [];
  panel("dice", [faces, scene.rolling], (box) => showRoll(box, faces, scene.rolling, setting));
  panel("players", [scene.sitters, status], (box) => showPlayers(box, scene, players, setting));
  panel("invitation", [stage, invitation], (box) => showInvitation(box, stage === "lobby", invitation, setting));
  panel("wifi", [stage, invitation], (box) => showWiFi(box, stage === "lobby" ? invitation?.wifi : undefined, setting));
  panel("late", [stage, invitation], (box) => showWayIn(box, stage === "lobby" ? undefined : invitation, setting));
  panel("results", [stage, scene.tonight, scene.results], (box) => showScores(box, stage === "lobby", scene, setting));
  panel("scores", [stage, scene.tonight, scene.results], (box) => showScores(box, stage === "over", scene, setting));
  $("players").hidden = !$("scores").hidden;
  panel("request", scene.request, (box) => showRequest(box, scene, setting));
  const notice = prompt.announcement && !scene.request ? prompt : null;
  panel("notice", notice, (box) => showNotice(box, notice, setting));
  panel("fault", prompt.fault, (box) => (box.textContent = prompt.fault));
  panel("now", [stage, scene.position, scene.awaitsOk, prompt, roll], (box) => showNow(box, parts, board, setting));
  panel("finale", [stage, scene.number], (box) => {
    box.hidden = true;
    if (stage === "over") showFinale(box, scene, setting, board.reveal?.(scene) ?? [], { closable: false });
  });
  panel("findings", [reviewing, parts.review], () => review.show(reviewing ? parts.review : []));
  if (changed.story) showLog($("log"), parts.story, changed.story.from ?? 0, setting);
  fit();
}

function online(linked) {
  if (!linked) sound.forget();
  $("offline").hidden = linked;
  document.body.dataset.link = linked ? "up" : "down";
}

document.documentElement.dataset.rotate = new URLSearchParams(location.search).get("rotate") ?? "";
new ResizeObserver(() => showLatest($("log"))).observe($("log"));
connect("/watch", { show, online });
