// What the page tells in words: whose turn it is, what has happened, and who won.

import { calm, html } from "./dom.js";
import { badge } from "./pieces.js";

const CONFETTI = 48;

function headline({ status, sitters, paused, awaitsOk }, { say, seats }) {
  if (paused) return say("turn.paused");
  if (awaitsOk) return say("turn.ok");
  if (!status) return say(sitters.some(({ person }) => person) ? "welcome.seated" : "turn.lobby");
  if (status.over) return status.winner ? say("turn.won", { who: seats[status.winner].name }) : say("turn.nobody");
  if (!status.toAct) return say("turn.dealing");
  const { person } = sitters.find(({ seat }) => seat === status.toAct);
  return say(person ? "turn.person" : "turn.bot", { who: seats[status.toAct].name });
}

export function showTurn(box, scene, setting) {
  const text = headline(scene, setting);
  if (box.lastChild?.textContent === text) return;
  const seat = scene.awaitsOk ? null : (scene.status?.winner ?? scene.status?.toAct);
  box.replaceChildren(...(seat ? [badge(seat, setting)] : []), html("span", {}, text));
  box.classList.toggle("yours", scene.sitters.some((sitter) => sitter.person && sitter.seat === seat));
}

// A list that changes shape loses its place, which would look like a reader who has scrolled up.
const reshaped = new ResizeObserver((lists) => {
  for (const { target } of lists) target.scrollTop = target.scrollHeight;
});
const watched = new WeakSet();

/** Keeps the first `from` lines and adds the rest. A reader who has scrolled up is left there. */
export function showLog(list, lines, from, setting) {
  if (!watched.has(list)) reshaped.observe(list);
  watched.add(list);
  const following = from === 0 || list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  while (list.children.length > from) list.lastChild.remove();
  for (const [seat, text] of lines.slice(from)) {
    list.append(html("li", {}, seat ? badge(seat, setting) : html("span", { class: "icon" }), html("span", {}, text)));
  }
  list.dataset.empty = setting.say("page.log_empty");
  if (following) list.scrollTop = list.scrollHeight;
}

/** `reveal` is what the game has to show at the end, such as the cards that were hidden. */
export function showFinale(box, scene, setting, reveal, { closable = true } = {}) {
  const { winner } = scene.status;
  const close = html("button", { class: "plain" }, setting.say("turn.look"));
  close.onclick = () => (box.hidden = true);
  box.replaceChildren(
    ...(winner ? [html("div", { class: "laurel" }, badge(winner, setting))] : []),
    html("h2", {}, headline(scene, setting)),
    ...reveal,
    ...(closable ? [html("p", { class: "again" }, setting.say("turn.again")), close] : []),
  );
  box.hidden = false;
  if (winner && !calm()) throwConfetti(box, [setting.seats[winner].ink, "#e9c46a", "#fff6df"]);
}

function throwConfetti(box, colours) {
  for (let index = 0; index < CONFETTI; index++) {
    const scrap = html("i", { class: "confetti" });
    const [angle, reach] = [Math.random() * 2 * Math.PI, 10 + Math.random() * 14];
    const flown = `translate(${Math.cos(angle) * reach}em, ${Math.sin(angle) * reach + 4}em) rotate(${index * 40}deg)`;
    scrap.style.background = colours[index % colours.length];
    box.append(scrap);
    const flight = scrap.animate([{ opacity: 1 }, { opacity: 1, offset: 0.7 }, { transform: flown, opacity: 0 }], {
      duration: 2200 + Math.random() * 1200,
      easing: "cubic-bezier(.1, .8, .3, 1)",
    });
    flight.onfinish = () => scrap.remove();
  }
}
