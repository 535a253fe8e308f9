// The drawer of tagged things. A click holds one to the emulated reader, and that is all it does.

import { currentDeal, showDeck, whyNoDeal } from "./deck.js";
import { calm, html } from "/static/dom.js";
import { isCard, loadFaces } from "/static/things.js";

const $ = (id) => document.getElementById(id);
const DECK = "deck";
const MARGIN = 150;

export class Drawer {
  /** `drawn` is called whenever the tray has new cards. */
  constructor(send, drawn) {
    this.send = send;
    new MutationObserver(drawn).observe($("tray"), { childList: true, subtree: true });
    this.onReader = new Set();
    $("pull").onclick = () => this.toggle();
    $("blank").onclick = () => this.tap("blank", $("blank"));
    addEventListener("keydown", async (event) => {
      if (event.key.toLowerCase() !== "t" || event.ctrlKey || event.metaKey || event.altKey || event.repeat || $("drawer").hidden) return;
      await this.toggle();
      // The focus must leave with the drawer, or Enter would not be OK again.
      if (this.open) $("inside").querySelector("#tray button, #tabs button")?.focus();
      else document.activeElement.blur();
    });
  }

  get open() {
    return !$("inside").hidden;
  }

  async toggle() {
    $("inside").hidden = this.open;
    $("pull").ariaExpanded = this.open;
    if (this.open) await this.fill();
  }

  async lay(setting, scene, board) {
    Object.assign(this, { setting, scene, board, filled: null, groups: null });
    if (this.open) await this.fill();
  }

  show(parts) {
    const { scene } = parts;
    const kept = currentDeal(parts, this.send);
    const deck = JSON.stringify(kept ?? whyNoDeal(scene));
    const another = deck !== this.deck;
    Object.assign(this, { scene, kept, deck });
    $("drawer").hidden = !scene.reader;
    if (another && this.groups && (scene.shares || this.tab === DECK)) this.choose(DECK);
  }

  /** Nothing is fetched or drawn until the drawer is first opened. */
  fill() {
    return (this.filled ??= this.load(this.setting));
  }

  async load(setting) {
    const [groups, face] = await Promise.all([fetch(`/drawer/${setting.language}`).then((response) => response.json()), loadFaces(setting)]);
    if (setting !== this.setting) return;
    Object.assign(this, { groups, face });
    const tabs = [...groups.map(({ name }, index) => [index, name]), [DECK, setting.say("deck.title")]];
    $("tabs").replaceChildren(
      ...tabs.map(([tab, name]) => Object.assign(html("button", { "data-tab": tab }, name), { onclick: () => this.choose(tab) })),
    );
    const ours = groups.findLastIndex(({ things }) => things[0].id.startsWith(`${setting.game}.`));
    this.choose(this.scene.shares ? DECK : Math.max(0, ours));
  }

  choose(tab) {
    this.tab = tab;
    for (const button of $("tabs").children) button.ariaPressed = button.dataset.tab === String(tab);
    if (tab !== DECK) return $("tray").replaceChildren(...this.groups[tab].things.map((thing) => this.button(thing, true)));
    const things = this.groups.flatMap((group) => group.things);
    const card = (name, faceUp) => this.button(things.find(({ id }) => id === `${this.setting.game}.card.${name}`), faceUp);
    showDeck($("tray"), this, card);
  }

  button(thing, faceUp) {
    const button = faceUp
      ? html("button", { class: `thing ${isCard(thing) ? "flat" : "standing"}`, "data-thing": thing.id, title: thing.name, "aria-label": thing.name }, ...this.face(thing))
      : html("button", { class: "thing flat back", "aria-label": this.setting.say("deck.face_down") });
    button.onclick = () => this.tap(thing.id, button);
    return button;
  }

  tap(thing, button) {
    // To the reader, quick clicks are one tag held down. Sending them would only prolong that.
    if (this.onReader.has(thing)) return;
    const duration = 1000 * this.scene.reader.goneAfter + MARGIN;
    this.onReader.add(thing);
    setTimeout(() => this.onReader.delete(thing), duration);
    this.send({ do: "tap", thing });
    button.classList.add("tapped");
    if (calm()) return;
    $("reader").animate({ boxShadow: ["0 0 18px 6px #7dffc4", "0 0 0 0 #7dffc400"] }, duration);
    button.animate({ translate: ["0 0", "0 -.5em", "0 -.5em", "0 0"], offset: [0, 0.1, 0.85, 1] }, duration);
  }
}
