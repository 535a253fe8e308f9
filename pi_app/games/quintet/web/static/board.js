// Quintet's board: pawns round the ring, who hunts whom in the middle, and the duel.

import { showDice } from "/static/dice.js";
import { art, caption, html, stylesheet, svg } from "/static/dom.js";
import { Lamp } from "/static/lamps.js";
import { pawn, Piece } from "/static/pieces.js";
import { bearingOf, drawPentagon, points, polar, SCALE, scaled, SKULL } from "./pentagon.js";

await stylesheet(new URL("board.css", import.meta.url));

const VIEW = "-558 -590 1116 1075";
const placed = ([x, y], size, ...children) => svg("g", { transform: `translate(${x} ${y}) scale(${size})` }, ...children);

/** The rooms strictly between two rooms, the short way round. */
function roomsBetween(from, to, rooms) {
  const [start, end, ring] = [rooms.indexOf(from), rooms.indexOf(to), rooms.length];
  if (start < 0 || end < 0 || start === end) return [];
  const ahead = (end - start + ring) % ring;
  const [step, steps] = ahead < ring / 2 ? [1, ahead] : [-1, ring - ahead];
  return Array.from({ length: steps - 1 }, (_, index) => rooms[(start + step * (index + 1) + ring) % ring]);
}

/** An arrow clockwise round the death circle, from one bearing to another. */
function hunt(from, to, radius) {
  const [start, sweep] = [from + 14, ((to - from + 360) % 360) - 31];
  return art(
    `<path d="M${polar(start, radius)}A${radius} ${radius} 0 ${Number(sweep > 180)} 1 ${polar(start + sweep, radius)}" fill="none" stroke-width="5"/>
     <path d="M-6-11 13 0-6 11-1 0z" transform="rotate(${start + sweep}) translate(0 ${-radius})"/>`,
    { class: "hunt" },
  );
}

export function drawBoard(box, setting) {
  const { board, seats, say } = setting;
  const [ground, top] = [0, 1].map(() => svg("svg", { viewBox: VIEW, class: "quintet" }));
  const [glow, notes, preview, stage] = [0, 1, 2, 3].map(() => top.appendChild(svg("g")));
  const glass = drawPentagon(ground, setting);
  box.append(ground, top);

  const centreOf = (area) => scaled(board.areas[area].centre);
  const lamps = Object.entries(board.leds).map(([name, at]) => new Lamp(glow, name, scaled(at), { radius: 6, halo: 66, wash: 1 }));
  const pieces = Object.keys(seats).flatMap((seat) =>
    [0, 1].map(() => Object.assign(new Piece(stage, pawn(seat, setting), { "data-pawn": seat }), { seat: Number(seat) })),
  );

  /** A pawn that has not moved keeps its piece, so only the other one glides. */
  function destinations(pawns) {
    const left = structuredClone(pawns);
    const take = (piece, index) => (index < 0 ? undefined : left[piece.seat]?.splice(index, 1)[0]);
    const stayed = pieces.map((piece) => take(piece, left[piece.seat]?.indexOf(piece.area)));
    const moved = pieces.map((piece, index) => stayed[index] ?? (piece.area && take(piece, 0)));
    return pieces.map((piece, index) => moved[index] ?? take(piece, 0));
  }

  function movePieces({ position, status }) {
    const areas = destinations(position?.pawns ?? {});
    pieces.forEach((piece, index) => {
      const area = areas[index];
      piece.mark("gone", !area);
      piece.mark("acting", piece.seat === status?.toAct);
      if (area) {
        const count = areas.filter((other) => other === area).length;
        const rank = areas.slice(0, index).filter((other) => other === area).length;
        const [x, y] = centreOf(area);
        const [dx, dy] = polar(bearingOf([x, y]) + 90 + (360 * rank) / count, count > 1 ? 17 + 3 * count : 0);
        piece.mark("crowded", count > 1);
        piece.moveTo([x + dx, y + dy], roomsBetween(piece.area, area, board.rooms).map(centreOf));
      }
      piece.area = area;
      piece.element.dataset.place = area ?? "";
    });
  }

  function deathCircle({ circle, pawns }) {
    const radius = ((board.centreRadius + board.circleRadius) / 2) * SCALE;
    const spot = (index) => centreOf(`circle.${(index % circle.length) + 1}`);
    return circle.flatMap((seat, index) => [
      hunt(bearingOf(spot(index)), bearingOf(spot(index + 1)), radius),
      placed(spot(index), 1, pawns[seat].length ? pawn(seat, setting) : art(SKULL)),
    ]);
  }

  function legend(position) {
    const phase = position?.phase;
    const line = (text, y, size) => caption(text, 200, size, { y, class: "legend" });
    if (phase === "duel" || phase === "over") return [line(say("quintet.duel"), -86, 26)];
    if (phase === "draw") return [line(say("quintet.draw"), 0, 30)];
    if (!phase) return [line(setting.title, 0, 44)];
    return [line(say("quintet.circle"), -66, 28), caption(say("quintet.hunts"), 200, 19, { y: 68, class: "legend aside" })];
  }

  function annotations(position) {
    if (!position) return [];
    const { sixth, drawn, lastMurders } = position;
    return [
      ...deathCircle(position),
      ...Object.entries(drawn).map(([seat, face]) =>
        placed(polar(60 * seat - 30, 167), 1, placed([-17, 0], 0.8, pawn(seat, setting)), caption(String(face), 40, 34, { x: 20, class: "legend" })),
      ),
      ...lastMurders.map((room) => placed(scaled(board.areas[room].centre, 0.88), 0.9, art(SKULL))),
      ...(sixth
        ? [placed([-410, -470], 1.5, pawn(sixth, setting)), caption(say("quintet.sixth"), 220, 26, { x: -410, y: -412, class: "legend" })]
        : []),
    ];
  }

  /** Limbo is that of the seat to act. */
  function areaOf(place, { position, status }) {
    const home = Object.keys(position?.owners ?? {}).find((letter) => position.owners[letter] === status.toAct);
    return board.areas[place === "limbo" ? `limbo.${home}` : place];
  }

  function spots(place, scene) {
    const area = areaOf(place, scene);
    return area ? [scaled(area.centre)] : [];
  }

  function show(scene) {
    const { position } = scene;
    const highlight = (kind) => (place) => {
      const area = areaOf(place, scene);
      if (!area) return [];
      // Outlines of rooms in reach would run together, so those get a dot by the rim.
      const [cx, cy] = scaled(area.centre, 1.115);
      const shape = kind === "reach" ? svg("circle", { cx, cy, r: 8 }) : svg("polygon", { points: points(area.polygon) });
      return [svg("g", { class: kind, "data-preview": place }, shape)];
    };
    for (const [letter, pane] of Object.entries(glass)) {
      const owner = position?.owners[letter];
      pane.style.fill = owner ? seats[owner].ink : "";
      pane.classList.toggle("dead", Boolean(owner) && !position.pawns[owner].length);
    }
    movePieces(scene);
    notes.replaceChildren(...legend(position), ...annotations(position));
    preview.replaceChildren(...scene.reach.flatMap(highlight("reach")), ...scene.places.flatMap(highlight("goal")));
  }

  /** A game always ends on a roll in the duel. */
  function reveal({ dice }) {
    const box = html("div", { class: "winning-roll", role: "img", "aria-label": `${say("page.dice")} ${dice.join(", ")}` });
    showDice(box, dice, false, setting);
    return [box];
  }

  return { show, lamps, reveal, spots };
}
