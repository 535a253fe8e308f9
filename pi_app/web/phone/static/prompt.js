// The panel that holds the question: when it is redrawn, what keeps the focus, and when a tap counts.

import { kindOf, PromptView, waitingPrompt } from "./prompt-view.js";

/** @import { Parts, PhoneSetting, Prompt } from "./types.js" */

/** A tap this soon after a new question was meant for the one before. */
const GUARD_MS = 300;

export class Panel {
  #box;
  #spoken;
  #send;
  /** @type {Prompt | undefined} */
  #prompt;
  #drawn = "";
  #deaf = 0;

  /**
   * @param {HTMLElement} box
   * @param {HTMLElement} spoken What a screen reader announces.
   * @param {(command: object) => void} send
   */
  constructor(box, spoken, send) {
    this.#box = box;
    this.#spoken = spoken;
    this.#send = send;
  }

  get aiming() {
    return this.#box.dataset.kind === "aim";
  }

  /** @param {string} action */
  answer(action, value = "") {
    if (this.#box.dataset.ready !== "true") return;
    this.#send({ do: action, serial: this.#prompt?.serial, value });
    if (action === "pick") this.#guard(); // the next question may still be on its way
  }

  clear() {
    this.#box.replaceChildren();
    this.#spoken.replaceChildren();
    [this.#prompt, this.#drawn] = [undefined, ""];
  }

  /**
   * @param {Parts} parts
   * @param {PhoneSetting} setting
   */
  show({ prompt: given, scene }, setting) {
    const prompt = given.id ? given : waitingPrompt(scene);
    const kind = kindOf(prompt, scene, setting);
    const view = new PromptView(prompt, kind, scene, setting, (action, value) => this.answer(action, value));
    const [box, before] = [this.#box, this.#prompt];
    const same = prompt.id === before?.id || (kind === "aim" && this.aiming);
    this.#prompt = prompt;
    if (prompt.serial !== before?.serial || prompt.id !== before?.id) this.#guard();
    // A countdown changes the words each second. A button under a finger, or a box that is being typed
    // in, must outlive that.
    const drawn = JSON.stringify([
      { ...prompt, title: "", lines: [], news: [], serial: 0 },
      kind,
      view.faces,
      setting.key,
    ]);
    const fresh = drawn !== this.#drawn;
    this.#drawn = drawn;
    Object.assign(box.dataset, { kind, prompt: prompt.id, serial: prompt.serial, secret: Boolean(prompt.secret) });
    if (fresh) this.#replace(view.draw(), same);
    else this.#update(view);
    box.querySelector(".dice")?.classList.toggle("rolling", scene.rolling);
    if (fresh && (kind === "aim" || !same)) box.querySelector(".current, .first")?.scrollIntoView({ block: "nearest" });
    const counting = same && (prompt.urgent || kind === "waiting");
    if (!scene.rolling && !counting) this.#announce(prompt);
  }

  /**
   * @param {Node[]} children
   * @param {boolean} same Whether it is the same question, so that the reader keeps their place.
   */
  #replace(children, same) {
    const box = this.#box;
    const focused = box.contains(document.activeElement) && (document.activeElement?.getAttribute("data-key") ?? "h2");
    const scrolling = () => [...box.querySelectorAll(".scroll, .actions")];
    const tops = same ? scrolling().map(({ scrollTop }) => scrollTop) : [];
    const typed = same ? box.querySelector("input")?.value : undefined;
    box.replaceChildren(...children);
    for (const [index, part] of scrolling().entries()) part.scrollTop = tops[index] ?? 0;
    const input = box.querySelector("input");
    if (input && typed !== undefined) input.value = typed;
    const again = same && [...box.querySelectorAll("button")].find(({ dataset }) => dataset.key === focused);
    if (focused || input) (again || input || box.querySelector("h2"))?.focus({ preventScroll: true });
  }

  /** @param {PromptView} view */
  #update(view) {
    // The heading itself stays, since it may have the focus.
    const [heading, title] = [this.#box.querySelector("h2"), view.title()];
    heading?.replaceChildren(...title.childNodes);
    if (heading) heading.style.cssText = title.style.cssText;
    const [old, told] = [this.#box.querySelector(".told"), view.told()];
    if (!old?.isEqualNode(told)) old?.replaceWith(told);
  }

  #guard() {
    this.#box.dataset.ready = "false";
    clearTimeout(this.#deaf);
    this.#deaf = setTimeout(() => this.#box.setAttribute("data-ready", "true"), GUARD_MS);
  }

  /** @param {Prompt} prompt */
  #announce({ title, headline, lines, choices, cursor }) {
    const aimed = this.aiming && choices.find(({ id }) => id === cursor);
    const text = [title, headline, ...lines, ...(aimed ? [aimed.label, ...aimed.lines] : [])]
      .filter(Boolean)
      .join("\n");
    if (this.#spoken.textContent !== text) this.#spoken.textContent = text;
  }
}
