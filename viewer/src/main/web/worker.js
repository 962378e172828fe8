// @ts-nocheck
// Runs the Java, compiled to WebAssembly, off the page's thread: it receives, decodes and draws here.
import { Bundles } from './bundles.js';
import { downloadBundle, prefetchPack } from './downloads.js';
import { loadEngine } from './engine.js';
import { openExecutor } from './executors.js';
import { Files } from './files.js';

const REPORT_MILLIS = 500;
const now = () => performance.now();
const tell = (type, details, transfer) => postMessage({ type, ...details }, transfer);

const totals = { decoded: 0, decodeMillis: 0, drawn: 0, drawMillis: 0, bytes: 0 };
let viewer, zstandard, bundles, files, canvas, executor, carrier, tickTimer, lastNeeded, prefetching;
let size = { width: 1, height: 1 };
let drawRequested = false;
let session = 0; // tells a late answer from IndexedDB or HTTP that its session is over

const host = {
  memory: () => navigator.deviceMemory ?? 0,
  send: (channel, message) => tell('send', { channel, message, carrier }),
  cursor: (pixels, width, height, hotX, hotY, visible) => tell('cursor', { pixels, width, height, hotX, hotY, visible }),
  keepBundle: (digest, records) => bundles.put(digest, records),
  needBundle: (digest) => void findBundle(digest),
  warn: (cause) => files.warn(cause) || tell('warning', { cause }),
  failed: (cause) => tell('failed', { cause }),
  frameReady() {
    if (!drawRequested) requestAnimationFrame(draw);
    drawRequested = true;
  },
};

function draw() {
  drawRequested = false;
  const [number, width, height, commands] = viewer.describeFrame();
  if (!executor || number === undefined) return;
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const start = now();
  const fault = viewer.draw(size.width, size.height);
  totals.drawMillis += now() - start;
  totals.drawn += fault ? 0 : 1;
  tell(fault ? 'undrawable' : 'drawn', { number, width, height, commands, cause: fault });
}

/** Tries the cache, then the server. Being asked again for a bundle means that the last copy was damaged. */
async function findBundle(digest) {
  const asked = session;
  lastNeeded = { digest, attempts: lastNeeded?.digest === digest ? lastNeeded.attempts + 1 : 1 };
  try {
    let records = lastNeeded.attempts === 1 ? await bundles.get(digest) : undefined;
    if (!records) {
      if (lastNeeded.attempts > 2) throw new Error('its copies are damaged');
      records = await downloadBundle(digest, 'high');
      bundles.put(digest, records);
    }
    if (asked === session) receive(() => viewer.supplyBundle(digest, records, now()));
  } catch (error) {
    bundles.forget(digest); // so that the next session is sent it
    if (asked === session) host.failed(`bundle ${digest} is not to be had: ${error.message}`);
  }
}

function receive(action) {
  const start = now();
  const [before] = viewer.describeFrame();
  action();
  const deadline = viewer.tick(now());
  totals.decodeMillis += now() - start;
  if (before === undefined) totals.startUpBytes = totals.bytes;
  totals.decoded += viewer.describeFrame()[0] === before ? 0 : 1;
  clearTimeout(tickTimer);
  if (deadline - now() < 2 ** 30) tickTimer = setTimeout(() => receive(() => {}), deadline - now());
}

function endSession() {
  session++;
  lastNeeded = undefined;
}

const commands = {
  async attach(message) {
    viewer.detach();
    executor = undefined;
    canvas = message.canvas;
    const onLost = () => canvas === message.canvas && tell('lost');
    const onError = (cause) => canvas === message.canvas && tell('undrawable', { number: viewer.describeFrame()[0], cause });
    try {
      executor = await openExecutor(message.executor, viewer, canvas, onLost, onError);
      tell('attached', { key: executor.key });
      host.frameReady();
    } catch (error) {
      tell('unattached', { cause: error.message });
    }
  },
  resize({ width, height }) {
    size = { width, height };
    host.frameReady();
  },
  loseDevice: () => executor?.lose(),
  hideGameCursor: ({ hide }) => viewer.hideGameCursor(hide),
  start(message) {
    endSession();
    files.stop();
    carrier = message.carrier;
    receive(() => viewer.start(bundles.digests, now()));
  },
  prefetch() {
    prefetching ??= prefetchPack(bundles, (digest) => receive(() => viewer.announceBundle(digest, now())))
      .finally(() => {
        prefetching = undefined;
        tell('prefetched');
      });
  },
  message({ channel, message }) {
    totals.bytes += message.length;
    receive(() => viewer.accept(channel, message, now()));
  },
  open: async (request) => (await files.open(request)) && endSession(),
  play: (request) => files.play(request),
  seek: (request) => files.seek(request),
  ask: (request) => files.ask(request),
  meterLive: () => viewer.meterLive(),
};

async function startUp() {
  [{ viewer, zstandard }, bundles] = await Promise.all([loadEngine(host), Bundles.open()]);
  files = new Files(viewer, zstandard, tell, (decoded, millis) => {
    totals.decoded += decoded;
    totals.decodeMillis += millis;
  });
  setInterval(() => {
    tell('figures', { ...totals, time: now(), cachedBytes: bundles.bytes, ...JSON.parse(viewer.statistics(now())) });
  }, REPORT_MILLIS);
}

// Commands run in order, each after the one before has finished.
let queue = startUp();
queue.catch((error) => tell('broken', { cause: String(error?.message ?? error) }));
onmessage = ({ data }) => {
  queue = queue.then(async () => {
    try {
      await commands[data.type](data);
    } catch (error) {
      host.failed(String(error?.message ?? error));
    }
  });
};
