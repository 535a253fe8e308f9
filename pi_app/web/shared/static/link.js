// The socket to the table. It keeps the latest of every part, and finds the table again if lost.

const FIRST_RETRY = 250;
const LONGEST_RETRY = 3000;

/** `show(parts, changed)` may be async; the table sends nothing more until it is done. */
export function connect(path, { show, online }) {
  const parts = {};
  let socket;
  let retry = FIRST_RETRY;

  async function receive({ data, target }) {
    const { refused, ...update } = JSON.parse(data);
    if (refused) console.warn(`The table refused a message: ${refused}`);
    for (const [name, part] of Object.entries(update)) {
      parts[name] = part?.items ? [...(parts[name] ?? []).slice(0, part.from), ...part.items] : part;
    }
    try {
      await show(parts, update);
    } catch (error) {
      target.close(); // a fresh connection starts with every part
      throw error;
    }
    retry = FIRST_RETRY;
    if (target.readyState !== WebSocket.OPEN) return;
    online(true);
    target.send("seen");
  }

  function open() {
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onmessage = receive;
    socket.onclose = () => {
      online(false);
      setTimeout(open, retry);
      retry = Math.min(2 * retry, LONGEST_RETRY);
    };
  }

  open();
  return (command) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(command));
}
