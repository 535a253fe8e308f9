// Mouse, touch and keys, as buttons going down and up. How long is a hold is the table's affair.

const KEYS = { ArrowLeft: "left", ArrowRight: "right", Enter: "ok", " ": "ok" };
const HOLDS = { Escape: "left", m: "right", M: "right" };

/** `pods` knows which pod is chosen, and shows which buttons are down. */
export function listen(pods, send) {
  const down = new Map(); // by pointer or key, so each is released on the pod that it pressed

  function press(finger, pod, button) {
    release(finger);
    down.set(finger, { pod, button });
    pods.choose(pod);
    pods.sink(pod, button, true);
    send({ do: "press", pod, button });
  }

  function release(finger) {
    const held = down.get(finger);
    if (!down.delete(finger)) return;
    pods.sink(held.pod, held.button, false);
    send({ do: "release", ...held });
  }

  function target(event) {
    const key = event.target.closest?.("[data-button]");
    return key && [Number(key.closest("[data-pod]").dataset.pod), key.dataset.button];
  }

  addEventListener("pointerdown", (event) => {
    if (event.button === 0 && target(event)) press(event.pointerId, ...target(event));
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => release(event.pointerId));
  addEventListener("contextmenu", (event) => target(event) && event.preventDefault());
  addEventListener("blur", () => [...down.keys()].forEach(release));

  // A clicked button must not take the focus, or Enter would click it again instead of OK.
  addEventListener("mousedown", (event) => event.target.closest?.("button") && event.preventDefault());

  // A button reached by Tab or a screen reader is clicked with no pointer.
  addEventListener("click", (event) => {
    if (event.detail !== 0 || event.pointerType || !target(event)) return;
    press("click", ...target(event));
    release("click");
  });

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !pods.chosen) return;
    const button = KEYS[event.key];
    if (button === "ok" && event.target.closest?.("button")) return;
    // By position as well, since the digits of a French keyboard need Shift.
    const digit = /^(?:Digit)?([1-6])$/.exec(event.key) ?? /^Digit([1-6])$/.exec(event.code);
    if (!button && !digit && !HOLDS[event.key]) return;
    event.preventDefault();
    if (event.repeat) return;
    if (button) press(event.code, pods.chosen, button);
    else if (digit) pods.choose(Number(digit[1]));
    else send({ do: "hold", pod: pods.chosen, button: HOLDS[event.key] });
  });
  addEventListener("keyup", (event) => release(event.code));
}
