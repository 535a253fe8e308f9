// The socket to one seat. It finds the table again after sleep or a restart, until the seat is lost.

const NO_SEAT = 4401;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 3000;

/** `lost` resolves when the table no longer knows the token. */
export function holdSeat(token, { show, online, refused }) {
  const parts = {};
  const listening = new AbortController();
  let socket, timer, giveUp;
  let retry = FIRST_RETRY;
  let showing = Promise.resolve();

  async function receive({ data, target }) {
    const { refused: refusal, message, ...update } = JSON.parse(data);
    for (const [name, part] of Object.entries(update)) {
      parts[name] = part?.items ? [...(parts[name] ?? []).slice(0, part.from), ...part.items] : part;
    }
    try {
      if (parts.scene) await show(parts, update);
    } catch (error) {
      target.close(); // a fresh connection starts with every part
      return console.error(error);
    }
    if (refusal) refused(refusal);
    retry = FIRST_RETRY;
    if (target.readyState !== WebSocket.OPEN) return;
    online(true);
    target.send("seen");
  }

  function open() {
    clearTimeout(timer);
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = new WebSocket(`ws://${location.host}/seat`);
    socket.onopen = ({ target }) => target.send(JSON.stringify({ token }));
    socket.onmessage = (message) => (showing = showing.then(() => receive(message)));
    socket.onclose = ({ code }) => {
      online(false);
      if (code === NO_SEAT) {
        listening.abort();
        return showing.then(giveUp);
      }
      timer = setTimeout(open, retry);
      retry = Math.min(2 * retry, LONGEST_RETRY);
    };
  }

  // After sleep a socket can look open and be dead, so a phone that wakes never trusts it.
  const { signal } = listening;
  document.addEventListener("visibilitychange", () => document.hidden || open(), { signal });
  addEventListener("online", open, { signal });
  open();
  return {
    send: (command) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(command)),
    lost: new Promise((resolve) => (giveUp = resolve)),
  };
}
