// What stands beside the kiosk's board: the dice, the players, and what is going on.

import { html, svg } from "/static/dom.js";
import { badge } from "/static/pieces.js";

const PIPS = { 1: [3], 2: [2, 6], 3: [2, 3, 6], 4: [0, 2, 4, 6], 5: [0, 2, 3, 4, 6], 6: [0, 1, 2, 4, 5, 6] };
/** The prompts that stop the game, and so lie over the board. */
const INTERRUPTION = /^(notice|claim|paused)/;

export function showDice(box, faces, rolling, { pips, say }) {
  const pip = (index) => svg("circle", { cx: 16 * (pips[index][0] - 1), cy: 16 * (pips[index][1] - 1), r: 6 });
  box.hidden = !faces.length;
  box.ariaLabel = rolling ? say("page.dice") : say("kiosk.dice", { faces: faces.join(", ") });
  box.classList.toggle("rolling", rolling);
  while (box.children.length > faces.length) box.lastChild.remove();
  faces.forEach((face, index) => {
    const die = box.children[index] ?? box.appendChild(svg("svg", { class: "die", viewBox: "-32 -32 64 64" }));
    die.replaceChildren(...PIPS[face].map(pip));
  });
}

export function showPlayers(list, { sitters, status }, players, setting) {
  const { say, seats } = setting;
  const shown = sitters.filter(({ person, bot }) => person || bot || !status);
  list.replaceChildren(
    ...shown.map(({ seat, person, bot }) => {
      const { short, level } = players[seat];
      const out = status?.out.includes(seat);
      const role = person ? say(level ? "kiosk.notebook" : "pod.person", { level }) : bot ? say("kiosk.bot", { level }) : say("pod.empty");
      const plate = html(
        "li",
        { "data-seat": seat, "data-role": out ? "out" : person ? "person" : bot ? "bot" : "empty" },
        badge(seat, setting),
        html("b", {}, short),
        html("small", {}, out ? say("pod.out") : role),
      );
      if (seat === (status?.winner ?? status?.toAct)) plate.ariaCurrent = "true";
      plate.style.setProperty("--ink", seats[seat].ink);
      return plate;
    }),
  );
}

/** A pod writes a seat as its shape and number. Here it can be the pawn itself. */
const withPawns = (text, setting) =>
  text.split(/[●▲■◆★✚]([1-6])/).map((part, index) =>
    index % 2 ? html("span", { class: "mark", role: "img", "aria-label": setting.seats[part].short }, badge(part, setting)) : part,
  );

const sentences = ({ title, headline, lines }, setting) => [
  html("h2", {}, ...withPawns(title, setting)),
  ...(headline ? [html("p", { class: "step" }, ...withPawns(headline, setting))] : []),
  ...lines.map((line) => html("p", {}, ...withPawns(line, setting))),
];

export function showNotice(box, prompt, setting) {
  box.hidden = !INTERRUPTION.test(prompt.id);
  box.replaceChildren(...(box.hidden ? [] : sentences(prompt, setting)));
}

function suggestion({ seat, cards, passes, shower, open }, current, board, setting) {
  const { say, seats } = setting;
  const reply = (who, how) =>
    html("li", { class: how }, badge(who, setting), html("b", {}, seats[who].short), " ", html("span", {}, say(`kiosk.question.${how}`)));
  const last = shower ? reply(shower, open ? "choosing" : "showed") : html("li", { class: "nobody" }, say("kiosk.question.nobody"));
  return [
    html("h2", {}, say(current ? "kiosk.question.asks" : "kiosk.question.asked", { who: seats[seat].name })),
    html("div", { class: "question" }, board.cards(cards), html("ol", { class: "replies" }, ...passes.map((who) => reply(who, "passes")), last)),
  ];
}

/** A suggestion stays until the next, for those still writing it down. Else the public screen speaks. */
export function showNow(panel, { status, position }, prompt, board, setting) {
  const playing = status && !status.over;
  const question = playing && position?.question;
  const current = Boolean(position?.suggested);
  const said = playing && !INTERRUPTION.test(prompt.id) && (prompt.headline || prompt.lines.length) && prompt;
  panel("now", question ? [question, current] : said, (box) => {
    box.hidden = !question && !said;
    box.classList.toggle("said", !question);
    box.replaceChildren(...(question ? suggestion(question, current, board, setting) : said ? sentences(said, setting) : []));
  });
}
