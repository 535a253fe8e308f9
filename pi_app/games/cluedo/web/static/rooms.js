// The nine rooms seen from above. A square is 40 units, and furniture keeps clear of the doors.

import { times } from "/static/dom.js";

const WOOD = "#6b3d1e";
const DARK = "#3d2110";
const GOLD = "#e0b95e";
const SPINES = ["#9c2f2f", "#2f5f8a", "#d1a441", "#3d7048", "#e6d7b4", "#6d3a78", "#b5612c"];

const at = (x, y, markup, turn = 0) => `<g transform="translate(${x} ${y}) rotate(${turn})">${markup}</g>`;
const flat = (w, h, fill, r = 2, more = "") => `<rect x="${-w / 2}" y="${-h / 2}" width="${w}" height="${h}" rx="${r}" fill="${fill}" ${more}/>`;
const EDGE = `stroke="#1d0f06" stroke-opacity=".7" stroke-width="1.5"`;
const box = (w, h, fill, r = 3) => at(2, 4, flat(w, h, "#0005", r)) + flat(w, h, fill, r, EDGE);
const disc = (r, fill) => box(2 * r, 2 * r, fill, r);
const dot = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;

const rug = (w, h, fill, trim = GOLD, r = 3) =>
  flat(w, h, fill, r) +
  flat(w - 10, h - 10, "none", r, `stroke="${trim}" stroke-width="2"`) +
  flat(w - 22, h - 22, "none", r, `stroke="${trim}" stroke-width="4" stroke-dasharray="4 5" opacity=".6"`) +
  at(0, 0, flat(34, 34, "none", 2, `stroke="${trim}" stroke-width="2" opacity=".5"`) + flat(16, 16, trim, 2, `opacity=".4"`), 45);
const sofa = (w, fill) =>
  box(w, 34, fill, 9) + flat(w, 34, "#0003", 9) + times(Math.round(w / 36), (i) => {
    const seat = (w - 14) / Math.round(w / 36);
    return at(7 - w / 2 + seat * (i + 0.5), 4, flat(seat - 1, 24, fill, 5, EDGE));
  });
const chair = (fill) => box(22, 20, fill, 5) + at(0, -10, flat(24, 5, DARK));
const plant = (r, leaf = "#3f8f4a") =>
  disc(r * 0.5, "#b5643a") +
  times(9, (i) => at(0, 0, `<path d="M0 0Q${r * 0.42} ${-r * 0.5} 0 ${-r} ${-r * 0.42} ${-r * 0.5} 0 0" fill="${i % 2 ? leaf : "#256b37"}" stroke="#143d20"/>`, i * 80));
const blooms = (fill) => plant(17) + times(5, (i) => at(0, 0, dot(0, -8, 4, fill) + dot(0, -8, 1.3, "#fff3b0"), i * 72));
const shelf = (w) =>
  box(w, 22, DARK, 1) + times(Math.floor(w / 7) - 1, (i) => at(7 - w / 2 + 7 * i, 0, flat(5.5, 13 + ((i * 5) % 4) * 1.5, SPINES[(i * i + 3 * i + (i >> 2)) % 7], 0)));
const lamp = () => dot(0, 0, 20, "#ffe9a633") + disc(9, "#ffe6a0") + dot(0, 0, 3, "#c98f2c");
const hearth = () =>
  dot(0, 12, 32, "#ff9d2e22") + box(74, 24, "#cfc6b6") + at(0, 3, flat(44, 18, "#1d0f06")) +
  `<path d="M-15 11q-3-9 4-12 1 5 4 4 1-7 7-8 0 6 5 8 2-1 3-4 8 5 6 12z" fill="#ff8a24"/><path d="M-6 11q1-7 6-9 6 3 6 9z" fill="#ffe07a"/>`;
const place = () => dot(0, 0, 7.5, "#fff") + dot(0, 0, 4.5, "#cfdcea") + `<path d="M-11-6V6M11-6V6" stroke="#8795a1" stroke-width="1.5"/>`;
const book = () => box(28, 19, "#fbf4df", 1) + `<path d="M0-9V9M-11-4h8M-11 0h8M-11 4h8M3-4h8M3 0h8" stroke="#8a7755"/>`;
const column = () => disc(13, "#efe9dc") + `<circle r="8" fill="none" stroke="#a79d89" stroke-width="2"/>`;
const piano = () =>
  `<path d="M-30 26V-22q0-14 14-14T4-18 22 0q8 2 8 12v14z" fill="#17130f" stroke="#000"/><path d="M-23 12V-20q1-9 8-8" stroke="#fff5" stroke-width="2" fill="none"/>` +
  at(0, 25, flat(56, 10, "#fff", 0)) + `<path d="M-25 23h52" stroke="#000" stroke-width="6" stroke-dasharray="2.5 3"/>` + at(0, 42, box(30, 12, "#8a2229"));

const tiles = (a, b, size, turn = 0) => ({ size: 2 * size, turn, markup: `<path d="M0 0h99v99H0z" fill="${a}"/><path d="M0 0h${size}v${2 * size}h${size}v-${size}H0z" fill="${b}"/>` });
const planks = (a, b, turn = 0) => ({ size: 60, turn, markup: `<path d="M0 0h60v60H0z" fill="${a}"/><path d="M0 0h40v15H0zM20 30h40v15H20z" fill="${b}"/><path d="M0 0h60M0 15h60M0 30h60M0 45h60M40 0v15M10 15v15M20 30v15M50 45v15" stroke="#0003"/>` });
const carpet = (a, b) => ({ size: 24, turn: 45, markup: `<path d="M0 0h24v24H0z" fill="${a}"/><path d="M0 0h24M0 0v24" stroke="${b}" stroke-width="2"/>${dot(12, 12, 2.5, b)}` });

/** `sign` is where the name and its LED hang, `pieces` where pieces gather, `across` how many abreast. */
export const ROOMS = {
  kitchen: {
    floor: tiles("#e9e6d8", "#8fb0bb", 20),
    sign: [126, 108], pieces: [128, 190], across: 4, stairs: [26, 66],
    furniture:
      at(148, 62, box(176, 34, "#b98a55")) +
      at(112, 62, box(64, 34, "#2b2b2e") + times(3, (i) => dot(20 * i - 20, 0, 8, "#666") + dot(20 * i - 20, 0, 5, i ? "#111" : "#ff7a2e"))) +
      at(132, 62, disc(10, "#d07a42") + dot(0, 0, 2.5, DARK)) +
      at(198, 62, flat(46, 24, "#fff", 6, EDGE) + flat(36, 15, "#a9d3e4", 5) + at(0, -9, flat(4, 12, GOLD))) +
      at(20, 178, box(30, 104, "#b98a55") + times(4, (i) => at(0, 24 * i - 36, disc(8, ["#fff", "#d07a42", "#fff", "#5b86a8"][i])))) +
      at(128, 192, box(112, 54, "#d8b27a") + at(-28, 0, flat(34, 24, "#f1dcb0", 4, EDGE) + flat(22, 10, "#b9752f", 5), -10) + at(26, 0, disc(14, "#fff") + dot(-4, -3, 5, "#c8323c") + dot(5, 0, 5, "#7fae3c") + dot(-2, 6, 4, "#f09a2a"))) +
      at(66, 256, disc(14, WOOD) + dot(0, 0, 9, "#8a5a30")) + at(98, 258, disc(12, "#d9c9a0")),
  },
  ballroom: {
    floor: tiles("#e2b872", "#d3a45a", 24, 45),
    sign: [480, 112], pieces: [480, 218], across: 4,
    furniture:
      at(480, 218, `<circle r="78" fill="#f3dca6" stroke="#9a6a2c" stroke-width="3"/><circle r="68" fill="none" stroke="#9a6a2c" stroke-dasharray="2 6" stroke-width="3"/>` +
        times(16, (i) => at(0, 0, `<path d="M0 0 9-22 0-${i % 2 ? 44 : 62}-9-22z" fill="${i % 2 ? "#d3a45a" : "#b37a34"}"/>`, i * 22.5)) + dot(0, 0, 9, "#f3dca6")) +
      at(480, 62, box(148, 36, "#8a2229") + times(4, (i) => at(36 * i - 54, 2, chair(GOLD)))) +
      at(362, 132, piano(), -18) + at(616, 150, sofa(76, "#3d69a8"), 90) + at(596, 102, plant(19)) +
      at(340, 284, plant(22)) + at(620, 284, plant(22)) + at(430, 302, column()) + at(530, 302, column()),
  },
  conservatory: {
    floor: tiles("#b9d6b0", "#a0c49c", 14, 45),
    sign: [828, 74], pieces: [842, 160], across: 4, stairs: [934, 66],
    furniture:
      at(842, 158, disc(42, "#e4e0d0") + dot(0, 0, 34, "#4fa3c0") + `<circle r="24" fill="none" stroke="#fff7" stroke-width="2"/><circle r="15" fill="none" stroke="#fffa" stroke-width="2"/>` + disc(7, "#e4e0d0") + dot(-20, 16, 7, "#3f8f4a") + dot(-19, 15, 3, "#f7b6cf")) +
      at(742, 118, plant(30)) + at(936, 132, plant(30, "#63ad52")) + at(936, 178, blooms("#e8577d")) + at(898, 218, blooms("#f4a62a")) +
      at(784, 218, blooms("#b57be0")) + at(842, 222, box(62, 16, "#fbf4df") + `<path d="M-28-3h56M-28 3h56" stroke="#a79d89"/>`) + at(778, 108, blooms("#fff")),
  },
  dining_room: {
    floor: planks("#99613a", "#8a5430"),
    sign: [150, 430], pieces: [156, 536], across: 4,
    furniture:
      at(156, 536, rug(258, 160, "#8c2530") +
        times(4, (i) => at(42 * i - 63, -44, chair("#d9a845")) + at(42 * i - 63, 44, chair("#d9a845"), 180)) + at(-104, 0, chair("#d9a845"), -90) + at(104, 0, chair("#d9a845"), 90) +
        box(190, 72, WOOD, 26) + flat(176, 60, "#f3ead2", 22) + times(4, (i) => at(42 * i - 63, -18, place()) + at(42 * i - 63, 18, place())) +
        times(3, (i) => dot(42 * i - 42, 0, 5, GOLD) + dot(42 * i - 42, 0, 2.5, "#ff8a24"))) +
      at(100, 380, box(130, 26, DARK) + times(3, (i) => at(40 * i - 40, 0, disc(8, "#dfe5ea")))) + at(294, 426, plant(22)) + at(24, 424, lamp()),
  },
  billiard_room: {
    floor: planks("#5f4630", "#554029", 90),
    sign: [844, 350], pieces: [846, 436], across: 4,
    furniture:
      at(846, 436, box(172, 98, "#7d4520", 9) + flat(152, 78, "#1f9160", 3) + `<path d="M-42-39V39M-42-15a15 15 0 0 0 0 30" fill="none" stroke="#fff6"/>` +
        times(6, (i) => dot((i % 3) * 75 - 75, i < 3 ? -38 : 38, 6, "#0d0905")) +
        [[30, 0], [39, -5], [39, 5], [48, -10], [48, 0], [48, 10]].map(([x, y]) => dot(x, y, 4.5, "#d92f38")).join("") + dot(-48, 8, 4.5, "#fff") + dot(2, -18, 4.5, "#f2c83a") +
        `<path d="M-56 11-116 34" stroke="#f0d9a4" stroke-width="3"/>`) +
      at(800, 505, box(96, 14, DARK) + `<path d="M-44-3h88M-44 3h88" stroke="#f0d9a4" stroke-width="2"/>`) + at(942, 502, lamp()),
  },
  library: {
    floor: carpet("#35566e", "#41667f"),
    sign: [822, 612], pieces: [822, 682], across: 5,
    furniture:
      at(822, 680, rug(150, 84, "#a8763a", "#f3dca6", 42)) + at(822, 680, disc(25, WOOD) + at(0, 0, book(), -15)) +
      at(760, 576, shelf(70)) + at(880, 576, shelf(70)) + at(820, 744, shelf(190)) + at(944, 660, shelf(110), 90) +
      at(770, 682, sofa(38, "#9c3a2c"), -90) + at(876, 682, sofa(38, "#9c3a2c"), 90) + at(702, 620, lamp()) + at(702, 700, plant(16)),
  },
  lounge: {
    floor: carpet("#a8554f", "#b8665c"),
    sign: [122, 792], pieces: [142, 886], across: 4, stairs: [26, 974],
    furniture:
      at(142, 886, rug(160, 112, "#ecd9ae", "#a8554f") + box(58, 34, WOOD, 16) + dot(-12, 0, 7, "#fff") + dot(6, -5, 4, "#fff") + dot(14, 6, 4, "#fff")) +
      at(18, 880, hearth(), -90) + at(250, 888, sofa(112, "#2f7563"), 90) + at(100, 834, sofa(38, "#2f7563"), -20) +
      at(192, 968, sofa(38, "#2f7563"), 170) + at(256, 824, lamp()) + at(226, 980, plant(15)),
  },
  hall: {
    floor: tiles("#ece7dc", "#55525c", 20, 45),
    sign: [480, 772], pieces: [480, 872], across: 4,
    furniture:
      at(480, 860, rug(84, 290, "#962631")) + at(480, 986, box(96, 16, DARK) + `<path d="M0-8V8" stroke="#000"/>` + dot(-7, 0, 3, GOLD) + dot(7, 0, 3, GOLD)) +
      times(3, (i) => at(388, 820 + 56 * i, column())) + times(2, (i) => at(572, 876 + 56 * i, column())) +
      at(390, 974, plant(24)) + at(570, 974, plant(24)) +
      at(384, 742, box(28, 28, WOOD) + dot(0, 0, 10, "#fbf4df") + `<path d="M0-7V0l5 3" fill="none" stroke="#000" stroke-width="1.5"/>`) + at(576, 742, blooms("#fff")),
  },
  study: {
    floor: planks("#7a5a86", "#70517c"),
    sign: [828, 866], pieces: [812, 934], across: 5, stairs: [934, 974],
    furniture:
      at(800, 936, rug(170, 92, "#2d4a3c")) + at(800, 964, sofa(38, "#7d4520"), 180) +
      at(800, 924, box(112, 46, WOOD) + flat(70, 32, "#3d7d57") + at(-6, 0, book(), 8) + at(44, -6, lamp()) + dot(-44, -6, 5, "#111") + `<path d="M-44-6q4 12-4 20-2-10 4-20" fill="#fff"/>`) +
      at(944, 896, shelf(78), 90) + at(702, 936, disc(15, "#5fa6c4") + `<path d="M-9-7q8-6 10 0t-4 7-6-7M4 3q8-3 6 4t-6-4" fill="#d9c27c"/>`),
  },
};

/** The stairs down to the cellar, where the envelope lies. */
export const CELLAR =
  times(12, (i) => at(500, 432 + 20 * i, flat(168, 20, `hsl(26 22% ${27 - 1.6 * i}%)`, 0, `stroke="#0007"`))) +
  at(500, 552, box(112, 148, "#dcb970", 4) + `<path d="M-56-72 0-26 56-72" fill="#cba659" stroke="#8a6a2c" stroke-width="2"/>` +
    at(0, -28, disc(17, "#9c1f29") + `<text y="9" font-size="26" font-weight="700" text-anchor="middle" fill="#f3c9b0">?</text>`), -5);

export const STAIRS = box(40, 40, "#17110c") + times(4, (i) => at(0, 9 * i - 13, flat(34, 7, `hsl(35 20% ${46 - 9 * i}%)`, 0)));
