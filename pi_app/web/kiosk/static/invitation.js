// How to join: large in the lobby, small during play. On the Pi's own Wi-Fi, joining that comes first.

import { html, svg } from "/static/dom.js";

/** @import { Setting } from "/static/types.js" */
/** @typedef {{name: string, password: string, qr: number[][]}} WiFi */
/** @typedef {{url: string, code: string, qr: number[][], wifi?: WiFi}} Invitation */

const QUIET_ZONE = 4;

/**
 * @param {number[][]} rows
 * @param {string} label
 */
function qrCode(rows, label) {
  const side = rows.length + 2 * QUIET_ZONE;
  const d = rows
    .flatMap((row, y) => row.map((dark, x) => (dark ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")))
    .join("");
  return svg(
    "svg",
    { class: "qr", role: "img", "aria-label": label, viewBox: `0 0 ${side} ${side}` },
    svg("rect", { width: side, height: side, fill: "#fff" }),
    svg("path", { d }),
  );
}

/** @param {Invitation} invitation */
const address = ({ url }) => html("p", { class: "address" }, new URL(url).host);

/**
 * Shows how to take a seat, in the lobby alone.
 * @param {HTMLElement} box
 * @param {boolean} inLobby
 * @param {Invitation | undefined} invitation
 * @param {Setting} setting
 */
export function showInvitation(box, inLobby, invitation, { say }) {
  box.hidden = !inLobby;
  if (!inLobby) return box.replaceChildren();
  /** @type {(key: string, kind?: string) => Element} */
  const line = (key, kind = "") => html("p", { class: kind }, say(`kiosk.join.${key}`));
  const ways = invitation
    ? html(
        "div",
        { class: "ways" },
        qrCode(invitation.qr, say("kiosk.join.qr")),
        html(
          "div",
          {},
          line(invitation.wifi ? "then_scan" : "scan", "step"),
          line("type"),
          address(invitation),
          line("code"),
          html("p", { class: "code" }, invitation.code),
        ),
      )
    : line("pods", "step");
  box.replaceChildren(html("h2", {}, say("kiosk.join.title")), ways, line("next", "next"));
}

/**
 * Shows how to join the Pi's own Wi-Fi, or hides the box.
 * @param {HTMLElement} box
 * @param {WiFi | undefined} wifi
 * @param {Setting} setting
 */
export function showWiFi(box, wifi, { say }) {
  box.hidden = !wifi;
  if (!wifi) return box.replaceChildren();
  const details = html(
    "div",
    {},
    html("p", {}, say("kiosk.wifi.name")),
    html("p", { class: "typed" }, wifi.name),
    html("p", {}, say("kiosk.wifi.password")),
    html("p", { class: "typed" }, wifi.password),
  );
  box.replaceChildren(
    html("h2", {}, say("kiosk.wifi.title")),
    html("div", { class: "ways" }, qrCode(wifi.qr, say("kiosk.wifi.qr")), details),
  );
}

/**
 * Shows a latecomer the way in.
 * @param {HTMLElement} box
 * @param {Invitation | undefined} invitation
 * @param {Setting} setting
 */
export function showWayIn(box, invitation, { say }) {
  if (!invitation) return box.replaceChildren();
  const { wifi, code, qr } = invitation;
  /** @type {(key: string, value: string) => Element} */
  const labelled = (key, value) => html("p", {}, `${say(key)} `, html("b", { class: "typed" }, value));
  const first = wifi
    ? [labelled("kiosk.wifi.name", wifi.name), labelled("kiosk.wifi.password", wifi.password)]
    : [html("p", {}, say("kiosk.join.late"))];
  box.replaceChildren(
    html("div", { class: wifi ? "wifi" : "" }, ...first, address(invitation), labelled("kiosk.join.code", code)),
    qrCode(qr, say("kiosk.join.qr")),
  );
}
