// A touch screen as a mouse. A tap clicks, and a long press or a tap of two fingers clicks the right button.
// One finger drags, and two scroll.
import { isOnPicture } from './stage.js';
import { Wheel } from './wheel.js';

const LEFT = 0;
const RIGHT = 2;
const LONG_PRESS_MILLIS = 500;
/** How far a finger strays in what is meant as a tap. */
const SLOP_PIXELS = 10;
const PIXELS_A_NOTCH = 40;

/**
 * @param {import('./stage.js').Stage} stage
 * @param {import('./hands.js').Hands} hands
 */
export function forwardTouch(stage, hands) {
  const wheel = new Wheel(hands);
  /** @type {Map<number, { first: PointerEvent, last: PointerEvent }>} */
  const fingers = new Map();
  /** @type {'tap' | 'two-finger tap' | 'drag' | 'scroll' | 'look' | 'done'} */
  let gesture = 'done';
  let longPress = 0;
  /** A game that steers by motion would take a jump of the pointer for a turn. */
  const steers = () => document.body.dataset.capture !== undefined && !stage.hasCursor;
  const pointAt = (/** @type {PointerEvent} */ event) => {
    hands.send({ type: 'pointer', ...stage.toPicture(event) });
    stage.showCursorAt(event);
  };

  hands.on('pointerdown', (event) => {
    if (event.pointerType !== 'touch' || !isOnPicture(event)) return;
    event.preventDefault(); // no mouse events are made of it
    if (!stage.contains(event)) return;
    clearTimeout(longPress);
    fingers.set(event.pointerId, { first: event, last: event });
    if (fingers.size === 1) {
      gesture = 'tap';
      if (!steers()) pointAt(event);
      longPress = setTimeout(() => {
        gesture = 'drag';
        hands.press(RIGHT, true);
      }, LONG_PRESS_MILLIS);
    } else if (gesture === 'tap') {
      gesture = 'two-finger tap';
    }
  });

  hands.on('pointermove', (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    if (gesture === 'tap' || gesture === 'two-finger tap') {
      if (Math.hypot(event.clientX - finger.first.clientX, event.clientY - finger.first.clientY) < SLOP_PIXELS) return;
      clearTimeout(longPress);
      gesture = gesture === 'two-finger tap' ? 'scroll' : steers() ? 'look' : 'drag';
      if (gesture === 'drag') hands.press(LEFT, true);
    }
    const [right, down] = [event.clientX - finger.last.clientX, event.clientY - finger.last.clientY];
    finger.last = event;
    const share = PIXELS_A_NOTCH * fingers.size;
    if (gesture === 'scroll') wheel.turn(-right / share, -down / share);
    else if (gesture === 'look') hands.send({ type: 'motion', x: Math.round(right), y: Math.round(down) });
    else if (gesture === 'drag' && event.isPrimary && !steers()) pointAt(event);
  });

  const lift = (/** @type {PointerEvent} */ event) => {
    if (!fingers.delete(event.pointerId)) return;
    clearTimeout(longPress);
    if (gesture === 'drag') for (const button of [LEFT, RIGHT]) hands.press(button, false);
    else if (gesture === 'tap' && event.type === 'pointerup') hands.tap(LEFT);
    else if (gesture === 'two-finger tap' && event.type === 'pointerup') hands.tap(RIGHT);
    gesture = 'done';
  };
  hands.on('pointerup', lift);
  hands.on('pointercancel', lift);
}
