// The stream's sound and its button. Browsers let a page make sound only once it has been clicked.
import { element } from './ui.js';

/** @typedef {{ ready: Promise<void>, decodeFrame: (packet: Uint8Array) => { channelData: Float32Array<ArrayBuffer>[] } }} Opus */

const MAGIC = 0x41433357;
const HEADER_BYTES = 10;
const RATE = 48_000;
const STEP_SECONDS = 0.02;
const MARGIN_SECONDS = 0.03;
const LONGEST_LEAD_SECONDS = 0.5;
const STEPS_TO_JUDGE = 100;

/** @type {((on: boolean) => void) | null} */
let ask = null;
/** @type {AudioContext | undefined} */
let context;
/** @type {Opus | undefined} */
let decoder;
let wanted = true;
let next = 0; // the serial number of the next step
let due = 0; // when it plays
let leastLead = Infinity;

const isOn = () => wanted && context?.state === 'running';

function update() {
  element('sound').textContent = isOn() ? 'Mute' : 'Unmute';
  ask?.(isOn());
}

/** WebCodecs would decode Opus too, but not on a page that came by plain HTTP. */
function loadDecoder() {
  const onload = async () => {
    /** @type {Opus} */
    const opus = new (Reflect.get(globalThis, 'opus-decoder').OpusDecoder)();
    await opus.ready;
    decoder = opus;
  };
  document.head.append(Object.assign(document.createElement('script'), { src: 'lib/opus.js', onload }));
}

/**
 * Offers the sound of a new visit, or with null ends it.
 * @param {((on: boolean) => void) | null} request asks the server to send it, or to stop
 */
export function offerSound(request) {
  ask = request;
  next = 0;
  element('sound').hidden = !request;
  if (request && !context) {
    context = new AudioContext({ sampleRate: RATE, latencyHint: 'interactive' });
    context.onstatechange = update;
    loadDecoder();
  }
  update();
}

/**
 * Plays a message if it is sound, and returns whether it was.
 * @param {Uint8Array} message
 */
export function playIfSound(message) {
  const view = new DataView(message.buffer, message.byteOffset, message.byteLength);
  if (message.length < HEADER_BYTES || view.getUint32(0, true) !== MAGIC) return false;
  const serial = view.getUint32(4, true);
  const end = HEADER_BYTES + view.getUint16(8, true);
  if (end < message.length) play(serial - 1, message.subarray(end));
  play(serial, message.subarray(HEADER_BYTES, end));
  return true;
}

/**
 * Steps play back to back. One that comes too late lengthens the delay, and a delay that goes unused is shortened.
 * @param {number} serial
 * @param {Uint8Array} packet
 */
function play(serial, packet) {
  if (!context || !decoder || !isOn() || serial < next) return;
  due += (serial - next) * STEP_SECONDS;
  next = serial + 1;
  const { channelData } = decoder.decodeFrame(packet);
  const lead = due - context.currentTime;
  leastLead = Math.min(leastLead, lead);
  if (lead < 0 || lead > 2 * LONGEST_LEAD_SECONDS) {
    due = Math.ceil((context.currentTime + MARGIN_SECONDS) * RATE) / RATE;
  } else if (lead > LONGEST_LEAD_SECONDS) {
    return;
  } else if (serial % STEPS_TO_JUDGE === 0) {
    const isUnused = leastLead > MARGIN_SECONDS + STEP_SECONDS;
    leastLead = Infinity;
    if (isUnused) return;
  }
  const buffer = context.createBuffer(channelData.length, RATE * STEP_SECONDS, RATE);
  channelData.forEach((samples, channel) => buffer.copyToChannel(samples, channel));
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(due);
  due += STEP_SECONDS;
}

element('sound').onclick = () => {
  wanted = !isOn();
  context?.resume();
  update();
};
for (const type of ['pointerup', 'keydown']) element('stage').addEventListener(type, () => context?.resume());
