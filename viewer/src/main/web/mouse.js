// The mouse: where it points or, once it is captured, how it moves.
import { isOnPicture } from './stage.js';
import { element, notify } from './ui.js';
import { notchesOf, Wheel } from './wheel.js';

/** A fast mouse on a fast display would pass the server's limit of messages. */
const LEAST_MILLIS_BETWEEN_MOVES = 6;
const BUTTONS = [0, 1, 2];

/**
 * @param {import('./stage.js').Stage} stage
 * @param {import('./hands.js').Hands} hands
 */
export function forwardMouse(stage, hands) {
  const wheel = new Wheel(hands);
  const isCaptured = () => document.pointerLockElement === element('stage');
  /** @type {import('./stage.js').Place} */
  let place = { clientX: -1, clientY: -1 };
  let moved = false;
  let [right, down] = [0, 0];
  let resting = false;

  const flush = () => {
    const [x, y] = [Math.trunc(right), Math.trunc(down)];
    if (moved) hands.send({ type: 'pointer', ...stage.toPicture(place) });
    if (x || y) hands.send({ type: 'motion', x, y });
    [moved, right, down] = [false, right - x, down - y];
  };
  const flushSoon = () => {
    if (resting || !(moved || Math.abs(right) >= 1 || Math.abs(down) >= 1)) return;
    flush();
    resting = true;
    setTimeout(() => {
      resting = false;
      flushSoon();
    }, LEAST_MILLIS_BETWEEN_MOVES);
  };
  /** Brings the game's pointer to ours, and returns whether the game is to get what happens there. */
  const arrive = (/** @type {MouseEvent} */ event) => {
    if (!isOnPicture(event)) return false;
    event.preventDefault();
    if (!isCaptured() && !stage.contains(place)) return false;
    moved ||= !isCaptured();
    flush();
    return true;
  };
  /** In a menu a captured mouse still points, so that the cursor does not wait for a round trip. */
  const moveCaptured = (/** @type {MouseEvent} */ { movementX, movementY }) => {
    if (stage.hasCursor) {
      const box = stage.picture();
      place = {
        clientX: Math.max(box.left, Math.min(box.right, place.clientX + movementX)),
        clientY: Math.max(box.top, Math.min(box.bottom, place.clientY + movementY)),
      };
      moved = true;
      stage.showCursorAt(place);
    } else {
      right += movementX;
      down += movementY;
    }
  };
  const capture = async () => {
    element('stage').focus();
    try {
      await element('stage').requestPointerLock();
    } catch (error) {
      notify(`The mouse cannot be captured: ${/** @type {Error} */ (error).message}`);
    }
  };

  hands.on('pointermove', (event) => {
    if (event.pointerType === 'touch') return;
    if (isCaptured()) {
      moveCaptured(event);
    } else {
      place = event;
      // A drag goes on outside the picture, and in full screen a black bar counts as the edge that scrolls a map.
      const follows = BUTTONS.some((button) => hands.held.has(button)) || document.fullscreenElement !== null;
      moved = isOnPicture(event) && (stage.contains(event) || (follows && stage.source !== undefined));
    }
    flushSoon();
  });
  // Only pointer events tell of parts of a pixel, and only mouse events of a second button.
  hands.on('pointerdown', (event) => {
    if (event.pointerType === 'touch' || !isOnPicture(event) || isCaptured()) return;
    place = event;
    element('stage').setPointerCapture(event.pointerId); // brings a release from outside
  });
  hands.on('mousedown', (event) => {
    if (isOnPicture(event)) element('stage').focus();
    if (isOnPicture(event) && !isCaptured() && stage.contains(place) && document.body.dataset.capture !== undefined) {
      void capture();
    }
    if (arrive(event) && BUTTONS.includes(event.button)) hands.press(event.button, true);
  });
  hands.on('mouseup', (event) => {
    if (isOnPicture(event)) event.preventDefault(); // a side button would leave the page
    flush();
    hands.press(event.button, false);
  });
  hands.on('contextmenu', (event) => isOnPicture(event) && event.preventDefault());
  hands.on('wheel', (event) => {
    // Firefox counts in lines only if it is asked for the mode first.
    const { deltaMode, deltaX, deltaY, wheelDeltaX, wheelDeltaY } =
      /** @type {WheelEvent & { wheelDeltaX?: number, wheelDeltaY?: number }} */ (event);
    const isElsewhere = Math.abs(event.clientX - place.clientX) >= 1 || Math.abs(event.clientY - place.clientY) >= 1;
    if (isElsewhere && !isCaptured()) place = event;
    if (arrive(event)) wheel.turn(notchesOf(deltaMode, deltaX, wheelDeltaX), notchesOf(deltaMode, deltaY, wheelDeltaY));
  });
  element('capture').addEventListener('click', capture, { signal: hands.signal });
  hands.signal.addEventListener('abort', () => isCaptured() && document.exitPointerLock());
}
