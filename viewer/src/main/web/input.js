// @ts-nocheck
// Turns the pointer and keys over the game's picture into input events for the server.
import { $ } from './ui.js';

/** Calls `send` with each event until `signal` aborts. */
export function forwardInput(stage, send, signal) {
  const on = (type, handle) =>
    $('stage').addEventListener(type, (event) => {
      if (!stage.source || event.target.closest('#panel, #card')) return;
      event.preventDefault();
      handle(event);
    }, { signal, passive: false });
  let moved;
  const flushMove = () => {
    if (moved) send({ type: 'pointer', ...stage.toPicture(moved) });
    moved = null;
  };
  const button = (down) => (event) => {
    moved = event;
    flushMove();
    $('stage').focus();
    if (event.button <= 2) send({ type: 'button', button: event.button, down });
  };

  on('pointermove', (event) => {
    if (!moved) requestAnimationFrame(flushMove);
    moved = event;
  });
  // Mouse events, since a second button that is pressed makes no pointerdown. The capture brings a release from outside.
  $('stage').addEventListener('pointerdown', (event) => event.target.setPointerCapture(event.pointerId), { signal });
  on('mousedown', button(true));
  on('mouseup', button(false));
  on('contextmenu', () => {});
  on('wheel', (event) => event.deltaY && send({ type: 'wheel', steps: Math.sign(event.deltaY) }));
  on('keydown', (event) => event.repeat || send({ type: 'key', code: event.code, down: true }));
  on('keyup', (event) => send({ type: 'key', code: event.code, down: false }));
  $('stage').addEventListener('blur', () => send({ type: 'release' }), { signal });
}
