// The six weapons, each on a counter about 44 units across.

import { art } from "/static/dom.js";

const STEEL = "#e4ebf0";
const GOLD = "#f0c45a";

const DRAWINGS = {
  dagger: `<g transform="rotate(40)"><path d="M0-21 4.5-10 4 5h-8l-.5-15z" fill="${STEEL}"/><path d="M0-17V5" stroke="#8795a1"/>
    <path d="M-8 6H8" stroke="${GOLD}" stroke-width="3.5"/><path d="M0 9v6" stroke="#c9773a" stroke-width="4.5"/><circle cy="17" r="3" fill="${GOLD}"/></g>`,
  candlestick: `<path d="M0-20q6 7 0 9-6-2 0-9" fill="#ff9d2e"/><path d="M-2.6-10h5.2V1h-5.2z" fill="#fff6df"/>
    <path d="M-8 0H8L2 4v2q4 2 0 4 0 3 8 5v2h-20v-2q8-2 8-5-4-2 0-4V4z" fill="${GOLD}"/>`,
  revolver: `<path d="M-12-3-16 12h8l4-13z" fill="#d98442"/><path d="M-12-8H15v-2h3v7H4v4h-14l-3-5-3-7z" fill="${STEEL}"/>
    <path d="M-6-6h8M-6-2.5h8" stroke="#66737e" stroke-width="1.5"/><path d="M-5 2q0 5 4 5t3-6" stroke="${STEEL}" stroke-width="1.8" fill="none"/>`,
  rope: `<g transform="rotate(25)" fill="none" stroke="#e6bf82"><path d="M0-19v14C-16 8-8 16 0 16S16 8 0-5" stroke-width="4"/>
    <path d="M0-5C-16 8-8 16 0 16S16 8 0-5" stroke="#8a5d26" stroke-width="4" stroke-dasharray="1 3" stroke-linecap="butt"/>
    <path d="M-3.5-13l7 1M-3.5-9l7 1M-3.5-5l7 1" stroke="#f6d9a5" stroke-width="3"/></g>`,
  lead_pipe: `<g fill="none" stroke-linecap="butt"><path d="M-12 13 1-5q3-4 7-3l7 1" stroke="#a9b7c6" stroke-width="7.5"/>
    <path d="M-14 11-1-6q4-5 9-4l6 1" stroke="#eef3f7" stroke-width="1.5"/><path d="M-13 14.5l3-4.2M12-7.5l4.5.7" stroke="${STEEL}" stroke-width="11"/></g>`,
  cosh: `<g transform="rotate(45)"><path d="M0 14c-6 3-4 7 0 7s6-4 0-7" fill="none" stroke="#e6bf82" stroke-width="1.3"/>
    <path d="M-2.4 3-4.6-15a4.6 4.6 0 0 1 9.2 0L2.4 3z" fill="#7d8794" stroke="${STEEL}" stroke-width="1.3"/>
    <path d="M0 4v9" stroke="#c9773a" stroke-width="4.5"/><path d="M-3 3h6" stroke="${GOLD}" stroke-width="2"/><circle cy="14" r="2.7" fill="${GOLD}"/></g>`,
  spanner: `<g transform="rotate(45)" fill="${STEEL}"><path d="M-3.5-19v8L0-9l3.5-2v-8C11-15 10-6 3-3v14a5 5 0 1 1-6 0V-3C-10-6-11-15-3.5-19z"/>
    <circle cy="15" r="2.2" fill="#232a33"/></g>`,
};

/** Returns the id of a card's picture. The French game has a Matraque where the others have a pipe. */
export const pictureOf = (id) => (id === "lead_pipe" && document.documentElement.matches(":lang(fr)") ? "cosh" : id);

export const weapon = (id) =>
  art(
    `<circle cx="1" cy="3" r="24" opacity=".4"/><circle r="22.5" fill="#232a33" stroke="#d9b364" stroke-width="2"/>${DRAWINGS[pictureOf(id)]}`,
    { "stroke-linecap": "round" },
  );
