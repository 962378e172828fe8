// Sends the server what the player does with the mouse, the keyboard, a touch screen and gamepads.
import { forwardGamepads } from './gamepads.js';
import { Hands } from './hands.js';
import { forwardKeys } from './keys.js';
import { forwardMouse } from './mouse.js';
import { forwardTouch } from './touch.js';
import { element } from './ui.js';

/**
 * Calls `send` with each event until `signal` aborts.
 * @param {import('./stage.js').Stage} stage
 * @param {(event: object) => void} send
 * @param {AbortSignal} signal
 */
export function forwardInput(stage, send, signal) {
  const hands = new Hands(send, signal);
  for (const forward of [forwardMouse, forwardTouch]) forward(stage, hands);
  forwardKeys(hands);
  forwardGamepads(hands);
  // A key that goes up while the page is not looking would stay down in the game.
  hands.on('focusout', ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && element('stage').contains(relatedTarget))) hands.release();
  });
  document.addEventListener('visibilitychange', () => hands.release(), { signal });

  document.body.dataset.playing = '';
  signal.addEventListener('abort', () => delete document.body.dataset.playing);
  // A page in another site's frame must not take that site's keys uninvited.
  if (document.hasFocus() && document.activeElement === document.body) element('stage').focus();
}
