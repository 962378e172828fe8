// One WebTransport session: the frame channel as datagrams, and the other channels on one stream each way.

/** @import { Carrier } from './socket.js' */

/**
 * @typedef {object} CarrierEvents
 * @property {() => void} open
 * @property {(channel: number, message: Uint8Array<ArrayBuffer>) => void} message
 * @property {(reason: string) => void} failed
 */

const FRAME_CHANNEL = 2;
const PREFIX_BYTES = 5; // a message's length and its channel
const MARK = { magic: 0x4d433357, bytes: 12, countAt: 8 };
const QUEUED_DATAGRAMS = 4096;
const CONNECT_MILLIS = 8000;

/** @param {Uint8Array} bytes */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** @implements {Carrier} */
export class Quic {
  isOpen = false;
  /** @type {CarrierEvents | undefined} */
  #events;
  /** @type {WebTransport | undefined} */
  #session;
  /** @type {WritableStreamDefaultWriter | undefined} */
  #stream;
  /** @type {WritableStreamDefaultWriter | undefined} */
  #datagrams;
  #timer = setTimeout(() => this.#events?.failed('it did not connect'), CONNECT_MILLIS);

  /**
   * @param {{ ticket: string, certificate: string, port?: number }} terms
   * @param {CarrierEvents} events
   */
  constructor(terms, events) {
    this.#events = events;
    this.#run(terms)
      .catch(() => {})
      .then(() => this.#events?.failed(this.isOpen ? 'its connection was lost' : 'it did not connect'));
  }

  /** @param {{ ticket: string, certificate: string, port?: number }} terms */
  async #run({ ticket, certificate, port }) {
    const usualPort = location.port || (location.protocol === 'https:' ? 443 : 80);
    const token = location.pathname.split('/').at(-2); // a proxy may have put more before it
    const value = Uint8Array.from(certificate.match(/../g) ?? [], (hex) => parseInt(hex, 16));
    const session = new WebTransport(`https://${location.hostname}:${port ?? usualPort}/${token}/transport/${ticket}`, {
      serverCertificateHashes: [{ algorithm: 'sha-256', value }],
    });
    this.#session = session;
    const closed = session.closed.catch(() => {});
    await session.ready;
    // A browser keeps only the newest datagram unless it is told otherwise, by either name.
    Object.assign(session.datagrams, { incomingMaxBufferedDatagrams: QUEUED_DATAGRAMS, incomingHighWaterMark: QUEUED_DATAGRAMS });
    const datagrams = /** @type {{ writable?: WritableStream, createWritable: () => WritableStream }} */ (
      /** @type {unknown} */ (session.datagrams)
    );
    this.#datagrams = (datagrams.writable ?? datagrams.createWritable()).getWriter();
    this.#stream = (await session.createUnidirectionalStream()).getWriter();
    clearTimeout(this.#timer);
    this.isOpen = true;
    this.#events?.open();
    await Promise.race([closed, this.#readDatagrams(session), this.#readStream(session)]);
  }

  /**
   * Marks go straight back, since the server sets its rate by their round trip.
   * @param {WebTransport} session
   */
  async #readDatagrams(session) {
    const reader = session.datagrams.readable.getReader();
    for (let count = 1, next; !(next = await reader.read()).done; count++) {
      const datagram = next.value;
      if (datagram.length === MARK.bytes && viewOf(datagram).getUint32(0, true) === MARK.magic) {
        viewOf(datagram).setUint32(MARK.countAt, count, true);
        this.send(FRAME_CHANNEL, datagram);
      } else {
        this.#events?.message(FRAME_CHANNEL, datagram);
      }
    }
  }

  /** @param {WebTransport} session */
  async #readStream(session) {
    const reader = (await session.incomingUnidirectionalStreams.getReader().read()).value.getReader();
    for (let rest = new Uint8Array(), next; !(next = await reader.read()).done; ) {
      const joined = new Uint8Array(rest.length + next.value.length);
      joined.set(rest);
      joined.set(next.value, rest.length);
      for (rest = joined; rest.length >= PREFIX_BYTES; ) {
        const end = PREFIX_BYTES + viewOf(rest).getUint32(0, true);
        if (rest.length < end) break;
        this.#events?.message(rest[PREFIX_BYTES - 1], rest.slice(PREFIX_BYTES, end));
        rest = rest.subarray(end);
      }
    }
  }

  /** @type {Carrier['send']} */
  send(channel, message) {
    const framed = channel === FRAME_CHANNEL ? message : Uint8Array.of(0, 0, 0, 0, channel, ...message);
    if (channel !== FRAME_CHANNEL) viewOf(framed).setUint32(0, message.length, true);
    // A write that fails has closed the session, which the readers report.
    (channel === FRAME_CHANNEL ? this.#datagrams : this.#stream)?.write(framed).catch(() => {});
  }

  /**
   * Sends a copy of what the socket is given too, so it may be lost.
   * @param {string} text
   */
  sendText(text) {
    this.send(FRAME_CHANNEL, new TextEncoder().encode(text));
  }

  close() {
    this.#events = undefined;
    this.isOpen = false;
    clearTimeout(this.#timer);
    this.#session?.close();
  }
}
