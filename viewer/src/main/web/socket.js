// The WebSocket. It is the visit itself, carries all text, and can carry the frames. It notices a link that is cut in silence.
import { openSocket } from './boot.js';

/**
 * A way for frames to come.
 * @typedef {object} Carrier
 * @property {boolean} isOpen
 * @property {(channel: number, message: Uint8Array<ArrayBuffer>) => void} send
 * @property {() => void} close
 */

/**
 * @typedef {object} SocketEvents
 * @property {(message: any) => void} text
 * @property {(channel: number, message: Uint8Array<ArrayBuffer>) => void} message
 * @property {() => void} silenceChanged
 * @property {(status: number, reason: string) => void} closed
 */

// The server speaks at least once a second. Time is counted in ticks, so a page that was busy or asleep blames nobody.
const TICK_MILLIS = 500;
const QUIET_TICKS = 3;
const SILENT_TICKS = 6;
const DEAD_TICKS = 24;
const ABNORMAL_CLOSURE = 1006;

/** @implements {Carrier} */
export class Socket {
  #socket = openSocket();
  #events;
  #timer;
  #ticksWithoutSocket = 0;
  #ticksWithoutAnything = 0;

  /** @param {SocketEvents} events */
  constructor(events) {
    this.#events = events;
    this.#socket.onmessage = ({ data }) => {
      this.#ticksWithoutSocket = 0;
      this.heard();
      if (typeof data === 'string') events.text(JSON.parse(data));
      else events.message(new Uint8Array(data)[0], new Uint8Array(data, 1));
    };
    this.#socket.onclose = ({ code, reason }) => this.#end(code, reason);
    this.#timer = setInterval(() => this.#tick(), TICK_MILLIS);
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** Whether the server's last word on this socket is overdue. */
  get isQuiet() {
    return this.#ticksWithoutSocket > QUIET_TICKS;
  }

  /** Whether nothing has come for seconds, by any transport. */
  get isSilent() {
    return this.#ticksWithoutAnything >= SILENT_TICKS;
  }

  /** Notes that something has come from the server. */
  heard() {
    const wasSilent = this.isSilent;
    this.#ticksWithoutAnything = 0;
    if (wasSilent) this.#events.silenceChanged();
  }

  /** @param {object} message */
  say(message) {
    if (this.isOpen) this.#socket.send(JSON.stringify(message));
  }

  /** @type {Carrier['send']} */
  send(channel, message) {
    if (this.isOpen) this.#socket.send(Uint8Array.of(channel, ...message));
  }

  close() {
    clearInterval(this.#timer);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  #tick() {
    if (++this.#ticksWithoutAnything === SILENT_TICKS) this.#events.silenceChanged();
    if (++this.#ticksWithoutSocket === DEAD_TICKS) this.#end(ABNORMAL_CLOSURE, 'the server does not answer');
  }

  /**
   * @param {number} status
   * @param {string} reason
   */
  #end(status, reason) {
    this.close();
    this.#events.closed(status, reason);
  }
}
