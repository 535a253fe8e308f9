// A page's socket to the table. It keeps the latest of every part, and reconnects when it is lost.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

/** @typedef {Record<string, any>} Parts */

/**
 * @typedef {object} LinkOptions
 * @property {(parts: Parts, changed: Parts) => unknown} show Draws an update. It may be async: the
 *   table sends nothing more until it is done.
 * @property {(linked: boolean) => void} online
 * @property {(refusal: string) => void} [refused] Called when the table refuses a command.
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

/** @param {string} refusal */
const warn = (refusal) => console.warn(`The table refused a message: ${refusal}`);

/**
 * Connects to `path`. `send` returns whether the command left, and `ended` resolves once the table
 * has closed the socket with `finalCode`.
 * @param {string} path
 * @param {LinkOptions} options
 * @returns {{send: (command: object) => boolean, ended: Promise<void>}}
 */
export function connect(path, { show, online, refused = warn, greeting, finalCode }) {
  /** @type {Parts} */
  const parts = {};
  const listening = new AbortController();
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  let retry = FIRST_RETRY_MS;
  // Updates are drawn in order, even when a new connection overtakes the drawing of the last.
  let drawing = Promise.resolve();

  /**
   * @param {WebSocket} source
   * @param {string} text
   */
  async function receive(source, text) {
    try {
      const { refused: refusal, message: _, ...update } = JSON.parse(text);
      merge(parts, update);
      if (parts.scene) await show(parts, update);
      if (refusal) refused(refusal);
    } catch (error) {
      source.close(); // a fresh connection starts with every part
      console.error(error);
      return;
    }
    retry = FIRST_RETRY_MS;
    if (source.readyState !== WebSocket.OPEN) return;
    online(true);
    source.send("seen");
  }

  /** @param {CloseEvent} event */
  function closed({ code }) {
    online(false);
    if (code === finalCode) {
      listening.abort();
      return;
    }
    timer = setTimeout(open, retry);
    retry = Math.min(2 * retry, LONGEST_RETRY_MS);
  }

  function open() {
    clearTimeout(timer);
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    const opened = new WebSocket(`ws://${location.host}${path}`);
    if (greeting) opened.onopen = () => opened.send(JSON.stringify(greeting));
    opened.onmessage = ({ data }) => {
      drawing = drawing.then(() => receive(opened, data));
    };
    opened.onclose = closed;
    socket = opened;
  }

  /** @param {object} command */
  function send(command) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(command));
    return true;
  }

  // After sleep a socket can look open and be dead, so a page that wakes never trusts it.
  const { signal } = listening;
  document.addEventListener("visibilitychange", () => document.hidden || open(), { signal });
  addEventListener("online", open, { signal });
  open();
  return { send, ended: new Promise((resolve) => signal.addEventListener("abort", () => resolve(drawing))) };
}
