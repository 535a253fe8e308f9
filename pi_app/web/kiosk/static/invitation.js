// How to join: large in the lobby, small during play.

import { html, svg } from "/static/dom.js";

const QUIET_ZONE = 4;

function qrCode(rows, { say }) {
  const side = rows.length + 2 * QUIET_ZONE;
  const d = rows.flatMap((row, y) => [...row].map((dark, x) => (Number(dark) ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : ""))).join("");
  return svg(
    "svg",
    { class: "qr", role: "img", "aria-label": say("kiosk.join.qr"), viewBox: `0 0 ${side} ${side}` },
    svg("rect", { width: side, height: side, fill: "#fff" }),
    svg("path", { d }),
  );
}

const address = ({ url }) => html("p", { class: "address" }, new URL(url).host);

export function showInvitation(box, idle, invitation, setting) {
  box.hidden = !idle;
  if (!idle) return box.replaceChildren();
  const line = (key, kind = "") => html("p", { class: kind }, setting.say(`kiosk.join.${key}`));
  const ways = invitation
    ? html(
        "div",
        { class: "ways" },
        qrCode(invitation.qr, setting),
        html("div", {}, line("scan", "step"), line("type"), address(invitation), line("code"), html("p", { class: "code" }, invitation.code)),
      )
    : line("pods", "step");
  box.replaceChildren(html("h2", {}, setting.say("kiosk.join.title")), ways, line("next", "next"));
}

export function showWayIn(box, invitation, setting) {
  if (!invitation) return box.replaceChildren();
  const code = html("p", {}, `${setting.say("kiosk.join.code")} `, html("b", { class: "code" }, invitation.code));
  box.replaceChildren(html("div", {}, html("p", {}, setting.say("kiosk.join.late")), address(invitation), code), qrCode(invitation.qr, setting));
}
