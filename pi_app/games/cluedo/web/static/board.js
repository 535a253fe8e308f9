// Cluedo's board: pawns and weapons on the mansion's floor, a lamp in each room, and the preview.

import { breadth, caption, html, stylesheet, svg } from "/static/dom.js";
import { Lamp } from "/static/lamps.js";
import { pawn, Piece } from "/static/pieces.js";
import { area, CELL, drawFloor, middle, walls } from "./floor.js";
import { oldMarks } from "./old-marks.js";
import { ROOMS } from "./rooms.js";
import { faceDownRow } from "./row.js";
import { latestSuggestion } from "./suggestion.js";
import { cardPicture } from "./things.js";
import { weapon } from "./weapons.js";

await stylesheet(new URL("board.css", import.meta.url));

const VIEW = "-40 -40 1040 1084";
const SPACING = 48;

/** The corridor squares on a shortest way between two places. */
function wayBetween(from, to, { steps, rooms }, blocked) {
  const ends = rooms[to] ? steps[to] : [to];
  const ways = new Map([[from, []]]);
  for (const [place, way] of ways) {
    if (ends.includes(place)) return way;
    for (const next of steps[place]) if (!ways.has(next) && !blocked.includes(next)) ways.set(next, [...way, next]);
  }
  return [];
}

function spotInRoom(room, index, count) {
  const { pieces: [x, y], across } = ROOMS[room];
  const row = Math.floor(index / across);
  const abreast = Math.min(across, count - row * across);
  return [x + SPACING * ((index % across) - (abreast - 1) / 2), y + SPACING * (row - (Math.ceil(count / across) - 1) / 2)];
}

function hangSign(layer, room, name) {
  const [x, y] = ROOMS[room].sign;
  const width = Math.min(170, 46 + 12 * name.length);
  const glow = svg("g", { "clip-path": `url(#in-${room})` });
  // A phone's board is a quarter of this drawing's size, and shows no lamps.
  if (document.documentElement.dataset.page === "phone") {
    const centre = Math.max(112, Math.min(848, x));
    layer.append(caption(name, 220, 42, { class: "room-name outlined", x: centre, y }));
    return new Lamp(glow, `cluedo.${room}`, [x, y]);
  }
  layer.append(
    svg("rect", { class: "sign", x: x - width / 2, y: y - 16, width, height: 32, rx: 16 }),
    caption(name, width - 30, 22, { class: "room-name", x: x + 11, y }),
    glow,
  );
  return new Lamp(glow, `cluedo.${room}`, [x - width / 2 + 16, y], { radius: 8, halo: 120, wash: 0.6 });
}

function playingCard(card, setting) {
  const { board } = setting;
  const face = cardPicture(card, board.seatOf[card] && pawn(board.seatOf[card], setting));
  const name = html("figcaption", {}, board.names[card]);
  name.style.setProperty("--ems", Math.max(...board.names[card].split(" ").map(breadth)).toFixed(2));
  return html("figure", { "data-card": card }, face, name);
}

export function drawBoard(box, setting) {
  const { board } = setting;
  const [floor, top] = [0, 1].map(() => svg("svg", { viewBox: VIEW, class: "cluedo" }));
  const [preview, signs, stage] = [0, 1, 2].map(() => top.appendChild(svg("g")));
  const suggestion = html("div", { class: "cards suggestion" });
  drawFloor(floor, setting);
  // The cards of a suggestion lie in the cellar, where they can hide no pawn.
  top.append(svg("foreignObject", { x: 400, y: 428, width: 200, height: 252 }, suggestion));
  const row = faceDownRow(setting);
  top.append(svg("foreignObject", { x: 404, y: 618, width: 192, height: 58 }, row.element));
  box.append(floor, top);

  const lamps = Object.keys(board.rooms).map((room) => hangSign(signs, room, board.names[room]));
  lamps.push(new Lamp(signs, "cluedo.cellar", [500, 418], { radius: 8, halo: 70 }));

  const pieces = new Map();
  const add = (card, drawing, attributes) => {
    drawing.append(svg("title", {}, board.names[card]));
    pieces.set(card, new Piece(stage, drawing, attributes));
  };
  for (const card of board.cards.weapons) add(card, weapon(card), { "data-weapon": card });
  for (const [card, seat] of Object.entries(board.seatOf)) add(card, pawn(seat, setting), { "data-pawn": seat });

  function movePieces({ position, status }) {
    const pawns = position?.pawns ?? board.starts;
    const places = { ...Object.fromEntries(board.cards.suspects.map((card) => [card, pawns[board.seatOf[card]]])), ...position?.weapons };
    for (const [card, piece] of pieces) {
      const [from, to, seat] = [piece.element.dataset.place, places[card], board.seatOf[card]];
      piece.mark("gone", !to);
      if (!to) continue;
      const company = Object.keys(places).filter((other) => places[other] === to);
      const walks = !position?.ownBoard && from && from !== to && seat === position?.player && board.passages[from] !== to;
      const way = walks ? wayBetween(from, to, board, Object.values(pawns).filter((place) => place !== to)) : [];
      // On the players' own board a pawn has no square, so those in the corridors line up by the cellar.
      const square = to === "corridor" ? board.corridor[seat] : to;
      const spot = board.rooms[to] ? spotInRoom(to, company.indexOf(card), company.length) : middle(board.squares[square]);
      piece.moveTo(spot, way.map((square) => middle(board.squares[square])));
      piece.element.dataset.place = to;
      piece.mark("acting", Boolean(status && !status.over && seat === position.player));
    }
  }

  const cellsOf = (place) => board.rooms[place] ?? (board.squares[place] ? [board.squares[place]] : []);
  const spots = (place) => cellsOf(place).map(middle);

  function highlight(place, kind) {
    const cells = cellsOf(place);
    if (kind === "reach" && board.squares[place]) {
      const [cx, cy] = middle(cells[0]);
      return svg("circle", { class: "reach-dot", "data-square": place, cx, cy, r: CELL / 5 });
    }
    return svg("g", { class: kind, "data-preview": place }, svg("path", { d: area(cells) }), svg("path", { d: walls(cells) }));
  }

  function show(scene) {
    movePieces(scene);
    row.show(scene.position?.row ?? []);
    suggestion.classList.toggle("above-row", !row.element.hidden);
    preview.replaceChildren(...scene.reach.map((place) => highlight(place, "reach")), ...scene.places.map((place) => highlight(place, "goal")));
    const cards = (!scene.status?.over && scene.position?.suggested) || [];
    if (suggestion.dataset.cards === cards.join()) return;
    suggestion.dataset.cards = cards.join();
    suggestion.replaceChildren(...cards.map((card) => playingCard(card, setting)));
  }

  const reveal = ({ position }) =>
    position.solution ? [html("div", { class: "cards" }, ...position.solution.map((card) => playingCard(card, setting)))] : [];

  const cards = (names) => html("div", { class: "cards" }, ...names.map((card) => playingCard(card, setting)));

  const summary = (scene) => latestSuggestion(scene, setting, cards);

  /** One card of each kind goes in the envelope. */
  const setAside = (deck) => Object.values(board.cards).map((kind) => deck.find((card) => kind.includes(card)));

  return { show, lamps, oldMarks, reveal, summary, setAside, spots, closeUp: true };
}
