// @ts-nocheck
// A live stream: the socket that is the session, the WebRTC peer beside it, and which of them carries the frames.
import { showControl } from './control.js';
import { forwardInput } from './input.js';
import { Peer } from './peer.js';
import { setSound } from './sound.js';
import { $, megabytes, notify, setStatus, showCard } from './ui.js';

const FIRST_RETRY_MILLIS = 250;
const LAST_RETRY_MILLIS = 5000;
const LEAST_PROGRESS_BYTES = 100_000;
const LOADING = 'Loading the scene';
const PAUSES = { waiting: 'Waiting for the game', ended: 'The stream has ended' };

export class Live {
  #worker;
  #stage;
  #socket;
  #peer;
  #peerOpen = false;
  #welcome;
  #carrier; // 'webrtc' or 'websocket' once a session has been asked for
  #whyNoWebRtc;
  #onVideo = true;
  #source; // 'waiting', 'playing' or 'ended'
  #fault; // why commands cannot be shown, until a frame is drawn
  #unencodable; // the last frame that the server could not send
  #prefetched = false;
  #inputs;
  #retryMillis = FIRST_RETRY_MILLIS;
  #retryTimer;

  constructor(worker, stage, transport) {
    this.#worker = worker;
    this.#stage = stage;
    $('transport').value = transport === 'websocket' ? transport : 'webrtc';
    $('transport-choice').hidden = false;
    $('transport').onchange = () => this.#choose();
    showCard('Connecting', '', true);
    this.#connect();
  }

  /** Sends what the receiver says, unless it speaks of a session on the other transport. */
  send(channel, message, carrier) {
    if (carrier !== this.#carrier) return;
    if (carrier === 'webrtc') this.#peer?.send(channel, message);
    else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(Uint8Array.of(channel, ...message));
  }

  /** A whole command frame is on the screen, so the video can stop. */
  drawn(number) {
    if (((number - this.#unencodable) | 0) < 0) return;
    this.#fault = this.#unencodable = undefined;
    this.#retryMillis = FIRST_RETRY_MILLIS;
    this.#prefetch();
    if (this.#onVideo) this.#showVideo(false);
    this.#report();
  }

  useVideo(cause) {
    this.#fault = cause;
    if (!this.#onVideo) {
      notify(cause);
      this.#showVideo(true);
    }
    this.#report();
  }

  restart(cause) {
    this.useVideo(cause);
    if (this.#carrier) this.#retry(() => this.startOver());
  }

  startOver() {
    if (this.#carrier) this.#start(this.#carrier);
  }

  close() {
    clearTimeout(this.#retryTimer);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#dropSession();
    $('video').hidden = true;
  }

  #connect() {
    this.#socket = new WebSocket(new URL('socket', location.href).href.replace(/^http/, 'ws'));
    this.#socket.binaryType = 'arraybuffer';
    this.#socket.onmessage = ({ data }) => {
      if (typeof data === 'string') this.#hear(JSON.parse(data));
      else this.#deliver('websocket', new Uint8Array(data)[0], new Uint8Array(data, 1));
    };
    this.#socket.onclose = ({ reason }) => {
      const ended = this.#source === 'ended';
      this.#dropSession();
      setStatus(ended ? 'idle' : 'bad', ended ? 'The stream has ended' : reason ? `Reconnecting: ${reason}` : 'Reconnecting');
      this.#retry(() => this.#connect());
    };
  }

  #hear(message) {
    if (message.type === 'welcome') this.#welcomed(message);
    else if (message.type === 'offer' || message.type === 'candidate') this.#peer?.receive(message);
    else if (message.type === 'webrtc-failed') this.#withoutWebRtc(message.reason);
    else if (message.type === 'control') showControl(message);
    else if (message.type === 'source') this.#source = message.state;
    else if (message.type === 'unencodable') this.#missed(message);
    if (this.#source === 'waiting') this.#prefetch();
    this.#report();
  }

  #missed({ frame, reason }) {
    this.#unencodable = frame;
    this.useVideo(`This browser cannot draw the game: ${reason}`);
  }

  /** The pack waits until the first frame has no more need of the link. */
  #prefetch() {
    if (!this.#prefetched) this.#worker.postMessage({ type: 'prefetch' });
    this.#prefetched = true;
  }

  #welcomed(welcome) {
    this.#welcome = welcome;
    this.#source = this.#unencodable = undefined;
    this.#prefetched = false;
    this.#say({ type: 'video', on: this.#onVideo });
    if (welcome.control) {
      let seq = 0;
      this.#inputs = new AbortController();
      // Each event goes both ways; the server takes whichever comes first.
      forwardInput(this.#stage, (event) => {
        this.#say({ ...event, seq: ++seq });
        this.#peer?.sendText(JSON.stringify({ ...event, seq }));
      }, this.#inputs.signal);
    }
    this.#choose();
  }

  #choose() {
    if (!this.#welcome) return;
    this.#whyNoWebRtc = undefined;
    if ($('transport').value === 'websocket') this.#start('websocket');
    else if (!this.#welcome.webrtc) this.#withoutWebRtc(this.#welcome.reason);
    else if (!window.RTCPeerConnection) this.#withoutWebRtc('this browser lacks it');
    else if (this.#peerOpen) this.#start('webrtc');
    else this.#peer ??= this.#newPeer();
  }

  #newPeer() {
    return new Peer(this.#welcome.iceServers, (message) => this.#say(message), {
      open: () => {
        this.#peerOpen = true;
        if ($('transport').value === 'webrtc') this.#start('webrtc');
      },
      message: (channel, message) => this.#deliver('webrtc', channel, message),
      track: (track) => (track.kind === 'audio' ? setSound(track) : this.#playVideo(track)),
      failed: (reason) => this.#withoutWebRtc(reason),
    });
  }

  #playVideo(track) {
    $('video').srcObject = new MediaStream([track]);
    $('video').onloadeddata = () => {
      this.#showVideo(this.#onVideo);
      this.#report();
    };
  }

  #withoutWebRtc(reason) {
    this.#closePeer();
    this.#whyNoWebRtc = reason;
    $('transport').value = 'websocket';
    if (this.#carrier !== 'websocket') this.#start('websocket');
  }

  #start(carrier) {
    this.#carrier = document.body.dataset.transport = carrier;
    this.#worker.postMessage({ type: 'start', carrier });
    this.#report();
  }

  #deliver(carrier, channel, message) {
    if (carrier === this.#carrier) this.#worker.postMessage({ type: 'message', channel, message }, [message.buffer]);
  }

  #showVideo(on) {
    if (on !== this.#onVideo) this.#say({ type: 'video', on });
    this.#onVideo = on;
    const video = $('video');
    video.hidden = !(on && this.#peer && video.videoWidth > 0);
    if (!video.hidden) {
      this.#stage.source ??= { width: video.videoWidth, height: video.videoHeight };
      $('card').hidden = true;
    }
  }

  #report() {
    if (!this.#welcome) return;
    const onVideo = !$('video').hidden;
    const pause = PAUSES[this.#source];
    if (!this.#stage.source) this.#fillEmptyStage(pause);
    const transport = this.#carrier === 'webrtc' ? 'WebRTC' : 'WebSocket';
    const why = this.#whyNoWebRtc ? ` (no WebRTC: ${this.#whyNoWebRtc})` : '';
    if (pause) setStatus('idle', pause);
    else if (this.#fault) setStatus('bad', onVideo ? `Showing video. ${this.#fault}` : this.#fault);
    else if (!this.#carrier) setStatus('busy', 'Connecting');
    else setStatus(this.#onVideo ? 'busy' : 'good', `${this.#onVideo ? 'Loading' : 'Live'} over ${transport}${why}`);
  }

  #fillEmptyStage(pause) {
    if (this.#fault) showCard('The stream cannot be shown', this.#fault, false);
    else if (pause) showCard(pause, 'The picture comes as soon as the game sends one.', this.#source === 'waiting');
    else if ($('card-title').textContent !== LOADING) showCard(LOADING, '', true);
  }

  /** Tells how much of the first frame has come. */
  progress(bytes) {
    if (bytes < LEAST_PROGRESS_BYTES || $('card-title').textContent !== LOADING) return;
    $('card-text').textContent = `${megabytes(bytes)} of textures and meshes so far`;
  }

  #say(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #retry(action) {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(action, this.#retryMillis);
    this.#retryMillis = Math.min(2 * this.#retryMillis, LAST_RETRY_MILLIS);
  }

  #closePeer() {
    this.#peer?.close();
    this.#peer = null;
    setSound(null);
    this.#peerOpen = false;
    $('video').hidden = true;
  }

  #dropSession() {
    this.#closePeer();
    this.#inputs?.abort();
    showControl(null);
    this.#welcome = this.#carrier = undefined;
    delete document.body.dataset.transport;
  }
}
