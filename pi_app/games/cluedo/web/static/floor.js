// The mansion's floor: all that never moves. Walls, doors and squares come from the rules' plan.

import { art, caption, svg } from "/static/dom.js";
import { CELLAR, ROOMS, STAIRS } from "./rooms.js";

export const CELL = 40;
export const middle = ([x, y]) => [(x + 0.5) * CELL, (y + 0.5) * CELL];

const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];

export const area = (cells) => cells.map(([x, y]) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h${-CELL}z`).join("");

/** The outer edges of some cells, but for those in `gaps`. */
export function walls(cells, gaps = new Set()) {
  const inside = new Set(cells.map(String));
  return cells
    .flatMap(([x, y]) =>
      SIDES.filter(([dx, dy]) => !inside.has(`${x + dx},${y + dy}`) && !gaps.has(`${x},${y},${dx},${dy}`)).map(([dx, dy]) =>
        dx ? `M${(x + (dx > 0)) * CELL} ${y * CELL}v${CELL}` : `M${x * CELL} ${(y + (dy > 0)) * CELL}h${CELL}`,
      ),
    )
    .join("");
}

const wall = (d) => [svg("path", { d, class: "wall" }), svg("path", { d, class: "wall-top" })];

function room(id, cells) {
  const { floor, furniture } = ROOMS[id];
  const { size, turn, markup } = floor;
  return art(`
    <pattern id="floor-${id}" width="${size}" height="${size}" patternUnits="userSpaceOnUse" patternTransform="rotate(${turn})">${markup}</pattern>
    <clipPath id="in-${id}"><path d="${area(cells)}"/></clipPath>
    <g clip-path="url(#in-${id})">
      <path d="${area(cells)}" fill="url(#floor-${id})"/>
      ${[44, 30, 18].map((width) => `<path d="${walls(cells)}" class="shade" stroke-width="${width}"/>`).join("")}
      ${furniture}
    </g>`);
}

function door({ square, step: [dx, dy] }, { squares }) {
  const [x, y] = middle(squares[square]);
  const turn = (Math.atan2(dy, dx) * 180) / Math.PI;
  return art(`<path d="M15-16h10v32H15z" fill="#f0c45a" stroke="#8a5d26"/><path d="M-1-8 10 0-1 8z" fill="#9c1f29" opacity=".8"/>`, {
    transform: `translate(${x} ${y}) rotate(${turn})`,
  });
}

function passage(from, to, { say, board }) {
  const [[x, y], [farX, farY]] = [ROOMS[from].stairs, ROOMS[to].stairs];
  const turn = (Math.atan2(farY - y, farX - x) * 180) / Math.PI;
  const arrow = `<path d="M-14-4H2v-7L16 0 2 11V4h-16z" transform="rotate(${turn})" fill="#ffd976" stroke="#17110c" stroke-width="2"/>`;
  const stairs = art(STAIRS + arrow, { transform: `translate(${x} ${y})` });
  stairs.append(svg("title", {}, say("cluedo.passage", { room: board.names[to] })));
  return stairs;
}

function coordinates({ columns, rows }) {
  const label = (text, x, y) => caption(String(text), 40, 17, { x, y, class: "coordinate" });
  return [
    ...[...columns].flatMap((letter, x) => [-19, rows * CELL + 19].map((y) => label(letter, (x + 0.5) * CELL, y))),
    ...Array.from({ length: rows }, (_, y) => [-20, columns.length * CELL + 20].map((x) => label(y + 1, x, (y + 0.5) * CELL))).flat(),
  ];
}

export function drawFloor(layer, setting) {
  const { board, seats, say } = setting;
  const corridor = Object.values(board.squares);
  const rooms = Object.entries(board.rooms);
  const gaps = new Set(
    board.doors.map(({ square, step: [dx, dy] }) => {
      const [x, y] = board.squares[square];
      return `${x + dx},${y + dy},${-dx},${-dy}`;
    }),
  );
  layer.append(
    art(`<rect x="-34" y="-28" width="1036" height="1076" rx="16" opacity=".4"/>
      <rect x="-38" y="-38" width="1036" height="1076" rx="14" fill="#38200f" stroke="#d9b364" stroke-width="3"/>
      <rect width="960" height="1000" fill="#1f130a"/>`),
    ...coordinates(board),
    ...[0, 1].map((odd) => svg("path", { d: area(corridor.filter(([x, y]) => (x + y) % 2 === odd)), class: `corridor shade-${odd}` })),
    ...Object.entries(board.starts).map(([seat, square]) => svg("path", { d: area([board.squares[square]]), fill: seats[seat].ink, opacity: 0.75 })),
    ...rooms.map(([id, cells]) => room(id, cells)),
    svg("path", { d: area(board.cellar), fill: "#241710" }),
    art(CELLAR),
    caption(say("cluedo.envelope"), 92, 21, { class: "case-file", transform: "translate(503 586) rotate(-5)" }),
    ...wall(walls([...corridor, ...board.cellar, ...rooms.flatMap(([, cells]) => cells)]) + walls(board.cellar) + rooms.map(([, cells]) => walls(cells, gaps)).join("")),
    ...board.doors.map((each) => door(each, board)),
    ...Object.entries(board.passages).map(([from, to]) => passage(from, to, setting)),
  );
}
