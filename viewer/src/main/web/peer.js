// @ts-nocheck
// One WebRTC connection that the server offers: four data channels, and audio and video tracks.
const CHANNELS = ['resource', 'recovery', 'frame', 'control'];
const CONNECT_MILLIS = 5000;

export class Peer {
  #connection;
  #channels = [];
  #signal;
  #events;
  #timer;
  #described = Promise.resolve();

  /** `events` has open(), message(channel, bytes), track(track) and failed(reason). */
  constructor(iceServers, signal, events) {
    this.#signal = signal;
    this.#events = events;
    this.#connection = new RTCPeerConnection({ iceServers });
    this.#connection.onicecandidate = ({ candidate }) => candidate?.candidate && signal({ type: 'candidate', ...candidate.toJSON() });
    this.#connection.ondatachannel = ({ channel }) => this.#adopt(channel);
    this.#connection.ontrack = ({ track }) => events.track(track);
    this.#connection.onconnectionstatechange = () =>
      this.#connection.connectionState === 'failed' && this.#fail('the connection failed');
    this.#timer = setTimeout(() => this.#fail('it did not connect'), CONNECT_MILLIS);
    signal({ type: 'webrtc' });
  }

  /** Takes an offer or a candidate. A candidate has to wait for the offer before it. */
  receive(message) {
    this.#described = this.#described
      .then(async () => {
        if (message.type === 'candidate') return this.#connection.addIceCandidate(message);
        await this.#connection.setRemoteDescription(message);
        const { sdp } = await this.#connection.createAnswer();
        // Without this the browser mixes Opus down to mono.
        await this.#connection.setLocalDescription({ type: 'answer', sdp: sdp.replace('useinbandfec=1', '$&;stereo=1') });
        this.#signal({ type: 'answer', sdp: this.#connection.localDescription.sdp });
      })
      .catch((error) => message.type === 'offer' && this.#fail(error.message));
  }

  send(channel, message) {
    if (this.#channels[channel]?.readyState === 'open') this.#channels[channel].send(message);
  }

  sendText(text) {
    this.send(CHANNELS.indexOf('control'), text);
  }

  close() {
    this.#events = null;
    clearTimeout(this.#timer);
    this.#connection.close();
  }

  #adopt(channel) {
    const id = CHANNELS.indexOf(channel.label);
    this.#channels[id] = channel;
    channel.binaryType = 'arraybuffer';
    channel.onmessage = ({ data }) => data instanceof ArrayBuffer && this.#events?.message(id, new Uint8Array(data));
    channel.onclose = () => this.#fail('a data channel closed');
    if (CHANNELS.every((_, i) => this.#channels[i])) {
      clearTimeout(this.#timer);
      this.#events?.open();
    }
  }

  #fail(reason) {
    this.#events?.failed(reason);
  }
}
