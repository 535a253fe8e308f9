// Building elements. Words always go in as text; only our own artwork goes in as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function art(markup, attributes = {}) {
  const group = svg("g", attributes);
  group.innerHTML = markup;
  return group;
}

export const icon = (drawing, radius = 24) =>
  svg("svg", { class: "icon", "aria-hidden": true, viewBox: [-radius, -radius, 2 * radius, 2 * radius].join(" ") }, drawing);

/** Markup made once for each of `count` indices. */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");

const ruler = document.createElement("canvas").getContext("2d");
const SMALLEST_LINE = 0.6;

/** In ems. A name of wide letters needs more than the usual allowance. */
export function breadth(text) {
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return Math.max(text.length * 0.56, ruler.measureText(text).width / 100);
}

/** The two lines, broken at a space, that are nearest in length. */
function halves(text) {
  const cuts = [...text.matchAll(/ /g)].map(({ index }) => index + 1);
  const [cut] = cuts.sort((a, b) => Math.abs(2 * a - text.length) - Math.abs(2 * b - text.length));
  return cut ? [text.slice(0, cut), text.slice(cut)] : [text];
}

/** Text that shrinks from `size` if it would be wider than `width`, and then takes two lines. */
export function caption(text, width, size, attributes = {}) {
  const lines = width / breadth(text) < size * SMALLEST_LINE ? halves(text) : [text];
  const fitted = Math.min(lines.length > 1 ? size * 0.64 : size, ...lines.map((line) => width / breadth(line)));
  const spans = lines.length > 1 ? lines.map((line, row) => svg("tspan", { x: attributes.x ?? 0, dy: row ? ".95em" : "-.17em" }, line)) : lines;
  return svg("text", { "font-size": fitted.toFixed(1), "text-anchor": "middle", dy: ".34em", ...attributes }, ...spans);
}

export function stylesheet(url) {
  return new Promise((resolve) => {
    const link = html("link", { rel: "stylesheet", href: url });
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
}

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
