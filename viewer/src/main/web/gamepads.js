// Gamepads have no events but their coming and going, so they are read for as long as one is connected.
import { REMINDER_MILLIS } from './hands.js';

const READ_MILLIS = 16;
const MOST_PADS = 4;
/** A stick at rest trembles by less than this. */
const STEPS = 64;

/** @param {import('./hands.js').Hands} hands */
export function forwardGamepads(hands) {
  if (!navigator.getGamepads) return; // a page that is not on HTTPS or localhost, in some browsers
  /** @type {Map<number, { state: string, time: number }>} */
  const sent = new Map();
  const rounded = (/** @type {number} */ value) => Math.round(value * STEPS) / STEPS;
  let timer = 0;

  const read = () => {
    clearTimeout(timer);
    const pads = navigator.getGamepads();
    for (let pad = 0; pad < MOST_PADS; pad++) {
      const held = document.hidden ? null : pads[pad];
      const last = sent.get(pad);
      if (!held && !last) continue;
      const buttons = held?.buttons.map(({ value }) => rounded(value)) ?? [];
      const axes = held?.axes.map(rounded) ?? [];
      const state = JSON.stringify([buttons, axes]);
      const inUse = buttons.some(Boolean) || axes.some((axis) => Math.abs(axis) > 0.15);
      if (state !== last?.state || (inUse && performance.now() - last.time > REMINDER_MILLIS)) {
        hands.send({ type: 'gamepad', pad, buttons, axes });
        sent.set(pad, { state, time: performance.now() });
      }
    }
    if (pads.some(Boolean) && !hands.signal.aborted) timer = setTimeout(read, READ_MILLIS);
  };
  addEventListener('gamepadconnected', read, { signal: hands.signal });
  try {
    read();
  } catch {
    // A frame that its site has not allowed to use gamepads gets no event of one either.
  }
}
