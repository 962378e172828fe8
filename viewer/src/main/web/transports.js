// Chooses what carries the frames. The socket does at once. A better transport takes over when it has connected, and one
// that fails or starves is left, and tried again later.
import { Peer } from './peer.js';
import { Quic } from './webtransport.js';

/** @import { Socket } from './socket.js' */
/** @typedef {keyof typeof NAMES} Key */

/**
 * @typedef {object} Welcome
 * @property {boolean} control
 * @property {boolean} audio
 * @property {boolean} video
 * @property {boolean} webrtc
 * @property {string} [reason]
 * @property {{ ticket: string, certificate: string, port?: number }} [webTransport]
 */

/**
 * @typedef {object} TransportEvents
 * @property {() => void} moved
 * @property {(key: Key, channel: number, message: Uint8Array<ArrayBuffer>) => void} message
 * @property {(track: MediaStreamTrack | null) => void} video
 * @property {() => void} changed
 */

/** From the best down. Data channels slow down at every loss, so they serve only where the socket starves. */
export const NAMES = { webtransport: 'WebTransport', websocket: 'WebSocket', webrtc: 'WebRTC' };

const FIRST_BAN_MILLIS = 20_000;
const MOST_DOUBLINGS = 4;
const FAILED = -1;

export class Transports {
  /** @type {Key} */
  current = 'websocket';
  #welcome;
  #socket;
  #events;
  #wanted = 'auto';
  #wantsVideo = false;
  /** @type {Quic | undefined} */
  #quic;
  /** @type {Peer | undefined} */
  #peer;
  /** @type {Map<Key, { bytes: number, why: string, timer: number }>} */
  #bans = new Map();
  /** @type {Map<Key, number>} */
  #strikes = new Map();

  /**
   * @param {Welcome} welcome
   * @param {Socket} socket
   * @param {TransportEvents} events
   */
  constructor(welcome, socket, events) {
    this.#welcome = welcome;
    this.#socket = socket;
    this.#events = events;
  }

  get carrier() {
    return this.#carrierOf(this.current);
  }

  /** Why the best transport, or the one that was asked for, is not in use. */
  get excuse() {
    const [first] = this.#ranking();
    const why = first === this.current ? undefined : this.#whyNot(first);
    return why && `no ${NAMES[first]}: ${why}`;
  }

  get mayHaveVideo() {
    return this.#welcome.video && !this.#lack('webrtc') && this.#bans.get('webrtc')?.bytes !== FAILED;
  }

  /** @param {string} wanted a transport's key; anything else leaves the choice to the page */
  prefer(wanted) {
    this.#wanted = wanted;
    this.#liftBans();
    this.#settle();
  }

  /** @param {boolean} wanted */
  wantVideo(wanted) {
    if (wanted === this.#wantsVideo) return;
    this.#wantsVideo = wanted;
    this.#socket.say({ type: 'video', on: wanted });
    this.#settle();
  }

  /** @param {number} bytes what the present transport delivered lately */
  starved(bytes) {
    if (bytes === 0 || !Object.hasOwn(NAMES, this.#wanted)) this.#ban(this.current, bytes, 'too little came through');
  }

  /** @param {any} message an offer, a candidate or the news of a failure */
  signal(message) {
    if (message.type !== 'webrtc-failed') this.#peer?.receive(message);
    else if (this.#peer) this.#ban('webrtc', FAILED, message.reason);
  }

  /**
   * Sends an input event on the socket, and on the frames' transport too. The server takes whichever comes first.
   * @param {object} event
   */
  sendTwice(event) {
    this.#socket.say(event);
    (this.#quic ?? this.#peer)?.sendText(JSON.stringify(event));
  }

  close() {
    this.#liftBans();
    this.#keep(false, false);
  }

  /** @param {Key} key */
  #carrierOf(key) {
    return { webtransport: this.#quic, websocket: this.#socket, webrtc: this.#peer }[key];
  }

  /** @returns {Key[]} */
  #ranking() {
    const all = /** @type {Key[]} */ (Object.keys(NAMES));
    const wanted = all.find((key) => key === this.#wanted);
    return wanted ? [wanted, 'websocket'] : all;
  }

  /** @param {Key} key */
  #lack(key) {
    if (key === 'webrtc') return this.#welcome.reason ?? ('RTCPeerConnection' in globalThis ? undefined : 'this browser lacks it');
    if (key === 'websocket') return undefined;
    if (!this.#welcome.webTransport) return 'the server has none';
    if (!isSecureContext) return 'it needs HTTPS';
    return 'WebTransport' in globalThis ? undefined : 'this browser lacks it';
  }

  /** @param {Key} key */
  #whyNot(key) {
    return this.#lack(key) ?? this.#bans.get(key)?.why;
  }

  /** Returns the first that has not been found wanting. If all have, the link is slow: the one that brought most. */
  #best() {
    const possible = this.#ranking().filter((key) => !this.#lack(key));
    const bytes = (/** @type {Key} */ key) => this.#bans.get(key)?.bytes ?? Infinity;
    return possible.reduce((best, key) => (bytes(key) > 2 * Math.max(0, bytes(best)) || bytes(best) === FAILED ? key : best));
  }

  #settle() {
    const best = this.#best();
    const usable = (/** @type {Key} */ key) => this.#carrierOf(key)?.isOpen && this.#bans.get(key)?.bytes !== FAILED;
    const next = [best, this.current].find(usable) ?? 'websocket';
    const needs = (/** @type {Key} */ key) => [best, next].includes(key) && this.#bans.get(key)?.bytes !== FAILED;
    this.#keep(needs('webtransport'), needs('webrtc') || (this.#wantsVideo && this.mayHaveVideo));
    if (next !== this.current) {
      this.current = next;
      this.#events.moved();
    }
    this.#events.changed();
  }

  /**
   * Opens and closes connections so that just these are left.
   * @param {boolean} quic
   * @param {boolean} peer
   */
  #keep(quic, peer) {
    if (quic && this.#welcome.webTransport) {
      this.#quic ??= new Quic(this.#welcome.webTransport, this.#eventsOf('webtransport'));
    } else {
      this.#quic?.close();
      this.#quic = undefined;
    }
    if (peer && !this.#peer) {
      this.#socket.say({ type: 'video', on: this.#wantsVideo });
      this.#peer = new Peer((message) => this.#socket.say(message), { ...this.#eventsOf('webrtc'), track: this.#events.video });
    } else if (!peer && this.#peer) {
      this.#peer.close();
      this.#peer = undefined;
      this.#events.video(null);
    }
  }

  /**
   * @param {Key} key
   * @returns {import('./webtransport.js').CarrierEvents}
   */
  #eventsOf(key) {
    return {
      open: () => this.#settle(),
      message: (channel, message) => this.#events.message(key, channel, message),
      failed: (reason) => this.#ban(key, FAILED, reason),
    };
  }

  /**
   * @param {Key} key
   * @param {number} bytes
   * @param {string} why
   */
  #ban(key, bytes, why) {
    const strikes = this.#strikes.get(key) ?? 0;
    this.#strikes.set(key, strikes + 1);
    clearTimeout(this.#bans.get(key)?.timer);
    const timer = setTimeout(() => {
      this.#bans.delete(key);
      this.#settle();
    }, FIRST_BAN_MILLIS << Math.min(strikes, MOST_DOUBLINGS));
    this.#bans.set(key, { bytes: bytes === 0 && key !== 'websocket' ? FAILED : bytes, why, timer });
    this.#settle();
  }

  #liftBans() {
    this.#bans.forEach(({ timer }) => clearTimeout(timer));
    this.#bans.clear();
  }
}
