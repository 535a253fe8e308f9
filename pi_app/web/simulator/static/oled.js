// A screen, pixel for pixel as its chip holds it: eight pages of 128 columns, low bit on top.

import { html } from "/static/dom.js";

const WIDTH = 128;
const HEIGHT = 64;
const LIT = [214, 240, 255];

export const oled = () => html("canvas", { class: "oled", role: "img", width: WIDTH, height: HEIGHT });

export function paint(canvas, { pixels, contrast, text }) {
  const bytes = atob(pixels);
  const image = new ImageData(WIDTH, HEIGHT);
  const colour = [...LIT, Math.min(255, 140 + contrast)];
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      if ((bytes.charCodeAt((y >> 3) * WIDTH + x) >> (y & 7)) & 1) image.data.set(colour, 4 * (y * WIDTH + x));
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  canvas.ariaLabel = text.join("\n");
}
