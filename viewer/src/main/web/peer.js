// One WebRTC connection that the server offers: four data channels, and the track of the fallback video.

/** @import { Carrier } from './socket.js' */
/** @typedef {import('./webtransport.js').CarrierEvents & { track: (track: MediaStreamTrack) => void }} PeerEvents */

const CHANNELS = ['resource', 'recovery', 'frame', 'control'];
const CONNECT_MILLIS = 10_000;

/** @implements {Carrier} */
export class Peer {
  isOpen = false;
  /** @type {RTCPeerConnection | undefined} */
  #connection;
  /** @type {RTCDataChannel[]} */
  #channels = [];
  #signal;
  /** @type {PeerEvents | undefined} */
  #events;
  #timer = setTimeout(() => this.#fail('it did not connect'), CONNECT_MILLIS);
  /** @type {Promise<unknown>} */
  #described = Promise.resolve();

  /**
   * @param {(message: object) => void} signal
   * @param {PeerEvents} events
   */
  constructor(signal, events) {
    this.#signal = signal;
    this.#events = events;
    signal({ type: 'webrtc' });
  }

  /**
   * Takes an offer or a candidate. A candidate has to wait for the offer before it.
   * @param {any} message
   */
  receive(message) {
    this.#described = this.#described
      .then(() => (message.type === 'offer' ? this.#answer(message) : this.#connection?.addIceCandidate(message)))
      .catch((error) => message.type === 'offer' && this.#fail(error.message));
  }

  /** @param {{ sdp: string, iceServers: RTCIceServer[] }} offer */
  async #answer({ sdp, iceServers }) {
    if (!this.#events) return;
    this.#connection?.close(); // that offer was meant for a peer before this one
    const connection = (this.#connection = new RTCPeerConnection({ iceServers }));
    connection.onicecandidate = ({ candidate }) => candidate?.candidate && this.#signal({ type: 'candidate', ...candidate.toJSON() });
    connection.ondatachannel = ({ channel }) => this.#adopt(channel);
    connection.ontrack = ({ track }) => this.#events?.track(track);
    connection.onconnectionstatechange = () => connection.connectionState === 'failed' && this.#fail('the connection failed');
    await connection.setRemoteDescription({ type: 'offer', sdp });
    await connection.setLocalDescription();
    this.#signal({ type: 'answer', sdp: connection.localDescription?.sdp });
  }

  /** @type {Carrier['send']} */
  send(channel, message) {
    if (this.#channels[channel]?.readyState === 'open') this.#channels[channel].send(message);
  }

  /** @param {string} text */
  sendText(text) {
    const control = this.#channels[CHANNELS.indexOf('control')];
    if (control?.readyState === 'open') control.send(text);
  }

  close() {
    this.#events = undefined;
    this.isOpen = false;
    clearTimeout(this.#timer);
    this.#signal({ type: 'webrtc-close' });
    this.#connection?.close();
  }

  /** @param {RTCDataChannel} channel */
  #adopt(channel) {
    const id = CHANNELS.indexOf(channel.label);
    this.#channels[id] = channel;
    channel.binaryType = 'arraybuffer';
    channel.onmessage = ({ data }) => data instanceof ArrayBuffer && this.#events?.message(id, new Uint8Array(data));
    channel.onclose = () => this.#fail('a data channel closed');
    if (CHANNELS.every((_, i) => this.#channels[i])) {
      clearTimeout(this.#timer);
      this.isOpen = true;
      this.#events?.open();
    }
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#events?.failed(reason);
  }
}
