// The pentagon: stained glass in a gilt frame, round a night sky. All that never moves.

import { art, caption, svg, times } from "/static/dom.js";

/** Units to the millimetre, so that pawns and lamps are the size they are on other boards. */
export const SCALE = 2.5;
export const scaled = ([x, y], by = 1) => [x * SCALE * by, y * SCALE * by];
export const points = (polygon, by = 1) => polygon.map((point) => scaled(point, by)).join(" ");
export const bearingOf = ([x, y]) => (Math.atan2(x, -y) * 180) / Math.PI;
export const polar = (degrees, out) => [out * Math.sin((degrees * Math.PI) / 180), -out * Math.cos((degrees * Math.PI) / 180)];

const GLASS = ["#b8405f", "#c58f32", "#2f9a86", "#3f6cc9", "#8653c2"];
const GOLD = "#d9b364";

const DEFS = `
  <radialGradient id="night"><stop stop-color="#34285e"/><stop offset="1" stop-color="#0e0c22"/></radialGradient>
  <radialGradient id="arena"><stop stop-color="#2a1830"/><stop offset="1" stop-color="#0c0710"/></radialGradient>
  <radialGradient id="depth" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="530"><stop offset=".5" stop-color="#05030f" stop-opacity=".78"/><stop offset="1" stop-color="#05030f" stop-opacity=".16"/></radialGradient>
  <linearGradient id="gilt" x2="1" y2="1"><stop stop-color="#f8e3a0"/><stop offset=".35" stop-color="#a87a2c"/><stop offset=".6" stop-color="#f0d283"/><stop offset="1" stop-color="#8a5d26"/></linearGradient>`;

export const SKULL = `<path d="M0-15c-10 0-15 6-15 13 0 5 3 8 6 9v7h18V7c3-1 6-4 6-9 0-7-5-13-15-13z" fill="#f3e7cb" stroke="#1d0f06" stroke-width="1.5"/>
  <g fill="#1d0f06"><circle cx="-6" cy="-2" r="4"/><circle cx="6" cy="-2" r="4"/><path d="M0 2l2.5 5h-5zM-4 10h1.5v4H-4zM2.5 10H4v4H2.5z"/></g>`;

function sky() {
  const star = (index) => {
    const [x, y] = polar(index * 137.5, 212 + ((index * 53) % 150));
    return `<circle cx="${x}" cy="${y}" r="${0.8 + (index % 4) * 0.5}" fill="#fff3c9" opacity="${0.25 + (index % 5) * 0.13}"/>`;
  };
  const ray = (index) => `<g transform="rotate(${72 * index})">
    <path d="M0-366 46-200H0z" fill="#a87a2c"/><path d="M0-366-46-200H0z" fill="#e6c677"/>
    <path d="M0-330 28-212h-56z" fill="#17122f"/><g transform="translate(0 -240) scale(.8)">${SKULL}</g></g>`;
  return times(150, star) + times(5, ray);
}

/** Returns each sector's glass, which takes its owner's colour. */
export function drawPentagon(layer, { board, say }) {
  const { areas, outline, sectors, rooms } = board;
  const [inner, outer] = [board.centreRadius * SCALE, board.circleRadius * SCALE];
  const shape = (name, attributes) => svg("polygon", { points: points(areas[name].polygon), ...attributes });
  const glass = Object.fromEntries(
    Object.keys(sectors).map((letter, index) => [
      letter,
      svg("g", { class: "glass", fill: GLASS[index] }, ...rooms.filter((room) => room[0] === letter).map((room) => shape(room))),
    ]),
  );

  function room(name, index) {
    const [a, b, c, d] = areas[name].polygon;
    const rim = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    const [x, y] = scaled(rim, 1.047);
    const [cx, cy] = scaled(areas[name].centre);
    const inset = [a, b, c, d].map((corner) => scaled(corner).map((part, axis) => part + ([cx, cy][axis] - part) * 0.12));
    return [
      shape(name, { fill: "url(#depth)", class: "lead" }),
      svg("polygon", { points: inset.join(" "), class: index % 5 === 2 ? "bevel home" : "bevel" }),
      caption(name, 60, 22, { x, y, class: "room-name" }),
    ];
  }

  function limbo([letter, bearing]) {
    const name = `limbo.${letter}`;
    const upright = bearing > 90 && bearing < 270;
    const place = `rotate(${bearing}) translate(0 -230) rotate(${upright ? 180 : 0})`;
    return [shape(name, { class: "limbo" }), caption(say("quintet.limbo"), 120, 17, { transform: place, class: "limbo-name" })];
  }

  layer.append(
    art(`${DEFS}<g stroke-linejoin="round">
      <polygon points="${points(outline, 1.1)}" transform="translate(4 10)" stroke="#000" stroke-width="14" opacity=".4"/>
      <polygon points="${points(outline, 1.1)}" fill="#2a170c" stroke="url(#gilt)" stroke-width="7"/>
      <polygon points="${points(outline)}" fill="url(#night)"/></g>${sky()}`),
    ...Object.entries(sectors).flatMap(limbo),
    ...Object.values(glass),
    ...rooms.flatMap(room),
    art(`${outline.map((corner) => `<path d="M${scaled(corner, 0.705)}L${scaled(corner, 1.06)}" stroke="${GOLD}" stroke-width="7"/>
        <circle transform="translate(${scaled(corner, 1.06)})" r="13" fill="#9c1f29" stroke="${GOLD}" stroke-width="5"/>`).join("")}
      <circle r="${outer}" fill="#4d0f1a" stroke="url(#gilt)" stroke-width="6"/>
      <circle r="${outer - 10}" fill="none" stroke="${GOLD}" stroke-opacity=".5" stroke-width="5" stroke-dasharray="1.5 9"/>
      <circle r="${inner}" fill="url(#arena)" stroke="url(#gilt)" stroke-width="5"/>
      <polygon points="${times(5, (index) => `${polar(144 * index, inner - 4)} `)}" fill="none" stroke="${GOLD}" stroke-opacity=".2" stroke-width="2"/>`),
  );
  return glass;
}
