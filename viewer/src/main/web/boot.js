// Runs before the page's other modules have come. Each level of imports costs a round trip, so the worker, the socket and
// the largest files are asked for now. The worker finds those files in the browser's cache.

/**
 * Keeps what a worker or a socket says until the page can listen, and returns what then says it again.
 * @param {EventTarget} speaker
 */
function hold(speaker) {
  /** @type {Event[]} */
  const held = [];
  const listening = new AbortController();
  for (const type of ['message', 'error', 'close']) {
    speaker.addEventListener(type, (event) => held.push(event), { signal: listening.signal });
  }
  return () => {
    listening.abort();
    queueMicrotask(() => held.forEach((event) => Reflect.get(speaker, `on${event.type}`)?.(event)));
  };
}

function connect() {
  const socket = new WebSocket(new URL('socket', location.href).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  return { socket, release: hold(socket) };
}

export const worker = new Worker('worker.js', { type: 'module' });
export const releaseWorker = hold(worker);

let early = new URLSearchParams(location.search).has('file') ? undefined : connect();

/** Returns a socket to the server. Set its handlers at once. */
export function openSocket() {
  const { socket, release } = early ?? connect();
  early = undefined;
  release();
  return socket;
}

for (const file of ['viewer.wasm', 'lib/zstd.wasm']) {
  fetch(file)
    .then((response) => response.arrayBuffer())
    .catch(() => {}); // the worker's own request says what is wrong
}
