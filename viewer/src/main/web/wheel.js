// Turns the pixels that browsers scroll by into the notches that games count.

const PIXELS_A_NOTCH = 100;
const LINES_A_NOTCH = 3;
/** What one notch is in `wheelDelta`, and in pixels on Linux. */
const WINDOWS_NOTCH = 120;
/** A wheel on macOS scrolls by multiples of this, more of them the faster it turns. */
const MAC_STEP = 4.000244140625;
/** A touchpad's steps are smaller than this, and a zoomed page's notches larger. */
const LEAST_NOTCH_PIXELS = 50;

/**
 * Returns how far one axis of a wheel event goes, in notches.
 * @param {number} mode the event's `deltaMode`
 * @param {number} delta
 * @param {number} wheelDelta
 */
export function notchesOf(mode, delta, wheelDelta = 0) {
  if (mode === WheelEvent.DOM_DELTA_PAGE) return delta;
  const counted = wheelDelta !== 0 && wheelDelta % WINDOWS_NOTCH === 0 ? -wheelDelta / WINDOWS_NOTCH : 0;
  if (mode === WheelEvent.DOM_DELTA_LINE) return counted || delta / LINES_A_NOTCH;
  if (delta % WINDOWS_NOTCH === 0 && Math.abs(counted) <= 1) return delta / WINDOWS_NOTCH;
  if (delta % PIXELS_A_NOTCH === 0 && Math.abs(counted) <= 1) return delta / PIXELS_A_NOTCH;
  const isWheel = Math.abs(delta) >= LEAST_NOTCH_PIXELS || delta % MAC_STEP === 0;
  return (isWheel && counted) || delta / PIXELS_A_NOTCH;
}

/** Adds up parts of notches, and sends the whole ones. */
export class Wheel {
  #hands;
  #rest = [0, 0];

  /** @param {import('./hands.js').Hands} hands */
  constructor(hands) {
    this.#hands = hands;
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  turn(right, down) {
    const [sideways, steps] = [right, down].map((notches, axis) => {
      const sum = notches + (notches * this.#rest[axis] < 0 ? 0 : this.#rest[axis]);
      const whole = Math.trunc(sum + Math.sign(sum) * 1e-6); // ten tenths make a notch
      this.#rest[axis] = sum - whole;
      return whole;
    });
    if (steps || sideways) this.#hands.send({ type: 'wheel', steps, sideways });
  }
}
