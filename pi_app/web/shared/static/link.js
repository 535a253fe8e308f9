// A page's socket to the table. It keeps the latest of every part, and reconnects when it is lost.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const PING_MS = 1500;
/** Pings are counted, not timed, so that a page that was busy or frozen blames no connection. */
const PINGS_UNANSWERED = 3;

/** @typedef {Record<string, any>} Parts */

/**
 * @typedef {object} LinkOptions
 * @property {(parts: Parts, changed: Parts) => unknown} show Draws an update. It may be async: the
 *   table sends nothing more until it is done.
 * @property {(linked: boolean) => void} online
 * @property {(refusal: string, cause?: string) => void} [refused] Called when the table refuses a command.
 * @property {object} [greeting] The first message on every connection.
 * @property {number} [finalCode] The close code after which reconnecting is of no use.
 */

/**
 * Applies an update to the parts. A list comes as its items from some index on.
 * @param {Parts} parts
 * @param {Parts} update
 */
function merge(parts, update) {
  for (const [name, part] of Object.entries(update)) {
    parts[name] = part?.items ? [...(parts[name] ?? []).slice(0, part.from), ...part.items] : part;
  }
}

/**
 * Returns the update that would bring an empty page to these parts.
 * @param {Parts} parts
 */
const whole = (parts) =>
  Object.fromEntries(
    Object.entries(parts).map(([name, part]) => [name, Array.isArray(part) ? { from: 0, items: part } : part]),
  );

/**
 * Shows or hides the notice that the page could not be drawn.
 * @param {boolean} broken
 */
export function showBroken(broken) {
  const box = document.getElementById("broken");
  if (!box || box.hidden === !broken) return;
  box.hidden = !broken;
  box.onclick = () => location.reload();
  for (const notice of box.querySelectorAll("p")) notice.hidden = notice.lang !== document.documentElement.lang;
}

/** @param {string} refusal */
const warn = (refusal) => console.warn(`The table refused a message: ${refusal}`);

/**
 * Connects to `path`. `send` returns whether the command left, and `ended` resolves with the
 * table's reason once it has closed the socket with `finalCode`.
 * @param {string} path
 * @param {LinkOptions} options
 * @returns {{send: (command: object) => boolean, ended: Promise<string>}}
 */
export function connect(path, { show, online, refused = warn, greeting, finalCode }) {
  /** @type {Parts} */
  const parts = {};
  const listening = new AbortController();
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  let retry = FIRST_RETRY_MS;
  let unanswered = 0;
  let broken = false;
  // Updates are drawn in order, even when a new connection overtakes the drawing of the last.
  let drawing = Promise.resolve();

  /** @param {Parts} update */
  async function draw(update) {
    try {
      // What a failed drawing left out is not known, so the next one draws everything.
      if (parts.scene) await show(parts, broken ? whole(parts) : update);
      broken = false;
    } catch (error) {
      if (!broken) console.error(error);
      broken = true;
    }
    showBroken(broken && socket?.readyState === WebSocket.OPEN);
  }

  /**
   * @param {WebSocket} source
   * @param {string} text
   */
  async function receive(source, text) {
    const { refused: refusal, message: _, cause, ...update } = JSON.parse(text);
    merge(parts, update);
    await draw(update);
    retry = FIRST_RETRY_MS;
    if (source.readyState !== WebSocket.OPEN) return;
    source.send("seen");
    online(true);
    if (refusal) refused(refusal, cause);
  }

  /** @param {() => Promise<void>} work */
  function enqueue(work) {
    drawing = drawing.then(work).catch(console.error);
  }

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = undefined;
  }

  /** @param {{code?: number, reason?: string}} event */
  function lost({ code, reason }) {
    hangUp();
    showBroken(false);
    online(false);
    if (code && code === finalCode) {
      clearInterval(pinging);
      listening.abort(reason);
      return;
    }
    timer = setTimeout(open, retry);
    retry = Math.min(2 * retry, LONGEST_RETRY_MS);
  }

  function open() {
    hangUp();
    if (document.documentElement.hasAttribute("data-too-old")) return;
    const opened = new WebSocket(`ws://${location.host}${path}`);
    if (greeting) opened.onopen = () => opened.send(JSON.stringify(greeting));
    opened.onmessage = ({ data }) => {
      unanswered = 0;
      if (data !== "pong") enqueue(() => receive(opened, data));
      // The drawing may have failed only for want of a file.
      else if (broken) enqueue(() => draw({}));
    };
    opened.onclose = lost;
    [socket, unanswered] = [opened, 0];
  }

  function ping() {
    if (!socket) return;
    if (unanswered++ >= PINGS_UNANSWERED) lost({});
    else if (socket.readyState === WebSocket.OPEN) socket.send("ping");
  }

  /** @param {object} command */
  function send(command) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(command));
    return true;
  }

  // After sleep a socket can look open and be dead, so a page that wakes never trusts it.
  const { signal } = listening;
  const pinging = setInterval(ping, PING_MS);
  document.addEventListener("visibilitychange", () => document.hidden || open(), { signal });
  addEventListener("online", open, { signal });
  open();
  /** @type {Promise<string>} */
  const ended = new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve(drawing.then(() => signal.reason)));
  });
  return { send, ended };
}
