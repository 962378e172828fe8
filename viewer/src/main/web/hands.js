// What the player holds down, and the way to the server that every kind of input shares.
import { element } from './ui.js';

/** The server lets go of everything after 3 s of silence, so what is still held is said again this often. */
export const REMINDER_MILLIS = 1000;
/** A game that looks at the keys once a frame would miss a shorter press. */
const TAP_MILLIS = 60;

/** @typedef {string | number} Control A key's code, or a mouse button's number. */

export class Hands {
  /** @type {Set<Control>} */
  held = new Set();
  /** @type {Map<Control, number>} */
  #taps = new Map();
  #send;

  /**
   * @param {(event: object) => void} send
   * @param {AbortSignal} signal
   */
  constructor(send, signal) {
    this.#send = send;
    this.signal = signal;
    const reminder = setInterval(() => this.held.size && send({ type: 'held', held: [...this.held] }), REMINDER_MILLIS);
    signal.addEventListener('abort', () => clearInterval(reminder));
  }

  /** @param {object} event */
  send(event) {
    if (!this.signal.aborted) this.#send(event);
  }

  /**
   * Listens on the stage for as long as input is wanted.
   * @template {keyof HTMLElementEventMap} T
   * @param {T} type
   * @param {(event: HTMLElementEventMap[T]) => void} handle
   */
  on(type, handle) {
    element('stage').addEventListener(type, handle, { signal: this.signal, passive: false });
  }

  /**
   * @param {Control} control
   * @param {boolean} down
   */
  press(control, down) {
    if (down === this.held.has(control)) return;
    clearTimeout(this.#taps.get(control));
    if (down) this.held.add(control);
    else this.held.delete(control);
    this.send(typeof control === 'number' ? { type: 'button', button: control, down } : { type: 'key', code: control, down });
  }

  /** @param {Control} control */
  tap(control) {
    this.press(control, false);
    this.press(control, true);
    this.#taps.set(control, setTimeout(() => this.press(control, false), TAP_MILLIS));
  }

  /** @param {string} text */
  type(text) {
    this.held.clear(); // as the server does
    this.send({ type: 'text', text });
  }

  release() {
    this.held.clear();
    this.send({ type: 'release' });
  }
}
