// A live stream: it connects and reconnects, joins the transports to the worker, and says how things stand.
import { showControl } from './control.js';
import { Hunger } from './hunger.js';
import { forwardInput } from './input.js';
import { Socket } from './socket.js';
import { offerSound, playIfSound } from './sound.js';
import { NAMES, Transports } from './transports.js';
import { element, megabytes, notify, setStatus, showCard } from './ui.js';

/** @import { Key, Welcome } from './transports.js' */

const FIRST_RETRY_MILLIS = 250;
const LAST_RETRY_MILLIS = 5000;
const SLOW_START_MILLIS = 4000;
const LEAST_PROGRESS_BYTES = 100_000;
const TRY_AGAIN_LATER = 1013;
const FORBIDDEN = 403;
const LOADING = 'Loading the scene';
/** @type {Record<string, string | undefined>} */
const PAUSES = { waiting: 'Waiting for the game', ended: 'The stream has ended' };

const menu = /** @type {HTMLSelectElement} */ (element('transport'));
const video = /** @type {HTMLVideoElement} */ (element('video'));

export class Live {
  #worker;
  #stage;
  #socket;
  #hunger = new Hunger();
  /** @type {Transports | undefined} there while the server has us in */
  #transports;
  /** @type {AbortController | undefined} */
  #inputs;
  #source = ''; // 'waiting', 'playing' or 'ended'
  #offered = 0;
  /** @type {string | undefined} why commands cannot be shown, until a frame is drawn */
  #fault;
  /** @type {number | undefined} the last frame that the server could not send */
  #unencodable;
  #drawing = false; // whether the picture is from the commands of this visit
  #startIsSlow = false;
  #overloaded = false;
  #loosened = false; // whether the server has traded exactness for bytes
  #paused = false;
  #prefetched = false;
  #retryMillis = FIRST_RETRY_MILLIS;
  #retryTimer = 0;
  #startTimer = 0;

  /**
   * @param {Worker} worker
   * @param {import('./stage.js').Stage} stage
   * @param {string | null} transport
   */
  constructor(worker, stage, transport) {
    this.#worker = worker;
    this.#stage = stage;
    menu.value = [...menu.options].find(({ value }) => value === transport)?.value ?? 'auto';
    menu.onchange = () => {
      this.#transports?.prefer(menu.value);
      this.#update();
    };
    video.onloadeddata = () => this.#update();
    element('transport-choice').hidden = false;
    showCard('Connecting', '', true);
    this.#socket = this.#connect();
  }

  /**
   * Sends what the receiver says, unless it speaks of a session on another transport.
   * @param {number} channel
   * @param {Uint8Array<ArrayBuffer>} message
   * @param {Key} carrier
   */
  send(channel, message, carrier) {
    if (carrier === this.#transports?.current) this.#transports.carrier?.send(channel, message);
  }

  /**
   * A whole command frame is on the screen, so the video can stop.
   * @param {number} number
   */
  drawn(number) {
    if (this.#paused || ((number - (this.#unencodable ?? number)) | 0) < 0) return;
    this.#fault = this.#unencodable = undefined;
    if (this.#transports) this.#retryMillis = FIRST_RETRY_MILLIS;
    this.#drawing = true;
    this.#prefetch();
    this.#update();
  }

  /** @param {string} cause */
  useVideo(cause) {
    if (this.#drawing) notify(cause);
    this.#fault = cause;
    this.#drawing = false;
    this.#update();
  }

  /** @param {string} cause */
  restart(cause) {
    this.useVideo(cause);
    if (this.#transports) this.#retry(() => this.startOver());
  }

  /** Asks for a new session on the present transport. */
  startOver() {
    if (!this.#transports || this.#paused) return;
    const carrier = (document.body.dataset.transport = this.#transports.current);
    this.#hunger.reset();
    this.#worker.postMessage({ type: 'start', carrier });
  }

  /**
   * Takes the worker's figures, twice a second.
   * @param {{ decoded: number, bytes: number }} figures
   */
  progress({ decoded, bytes }) {
    if (bytes >= LEAST_PROGRESS_BYTES && element('card-title').textContent === LOADING) {
      element('card-text').textContent = `${megabytes(bytes)} of textures and meshes so far`;
    }
    const onSocket = this.#transports?.current === 'websocket';
    if (this.#fault || this.#paused || (onSocket ? this.#socket.isSilent : this.#socket.isQuiet)) this.#hunger.reset();
    const delivered = this.#hunger.judge({ offered: this.#offered, decoded, bytes });
    if (delivered !== undefined) {
      this.#hunger.reset();
      this.#transports?.starved(delivered);
    }
  }

  close() {
    this.#socket.close();
    this.#leave();
  }

  #connect() {
    return new Socket({
      text: (message) => this.#hear(message),
      message: (channel, message) => this.#deliver('websocket', channel, message),
      silenceChanged: () => this.#update(),
      closed: (status, reason) => this.#lost(status, reason),
    });
  }

  /**
   * @param {number} status
   * @param {string} reason
   */
  #lost(status, reason) {
    const wasIn = Boolean(this.#transports);
    this.#leave();
    if (status === TRY_AGAIN_LATER) this.#refused('The stream is full', 'Too many are watching. This page joins when one leaves.', true);
    else if (this.#source === 'ended') setStatus('idle', PAUSES.ended);
    else setStatus('bad', reason ? `Reconnecting: ${reason}` : 'Reconnecting');
    const reconnect = () => this.#retry(() => (this.#socket = this.#connect()));
    if (wasIn || reason) return reconnect();
    // A page cannot see why a socket was refused, but it can see the answer to a request.
    const socket = this.#socket;
    fetch('socket', { method: 'HEAD', signal: AbortSignal.timeout(LAST_RETRY_MILLIS) })
      .then((answer) => answer.status === FORBIDDEN, () => false)
      .then((expired) => {
        if (socket !== this.#socket || element('transport-choice').hidden) return;
        if (!expired) return reconnect();
        this.#refused('This address has expired', 'The server has started again with new addresses. Ask its owner for one.', false);
      });
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {boolean} waits
   */
  #refused(title, text, waits) {
    setStatus('bad', title);
    showCard(title, text, waits);
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === 'welcome') this.#welcomed(message);
    else if (['offer', 'candidate', 'webrtc-failed'].includes(message.type)) this.#transports?.signal(message);
    else if (message.type === 'control') showControl(message);
    else if (message.type === 'source') this.#source = message.state;
    else if (message.type === 'pulse') this.#offered = message.frames;
    else if (message.type === 'overload') this.#overloaded = message.on;
    else if (message.type === 'loosened') this.#loosened = message.times > 1;
    else if (message.type === 'unencodable') this.#missed(message);
    if (this.#source === 'waiting') this.#prefetch();
    this.#update();
  }

  /** @param {{ frame: number, reason: string }} news */
  #missed({ frame, reason }) {
    this.#unencodable = frame;
    this.useVideo(`This browser cannot draw the game: ${reason}`);
  }

  /** The pack waits until the first frame has no more need of the link. */
  #prefetch() {
    if (!this.#prefetched) this.#worker.postMessage({ type: 'prefetch' });
    this.#prefetched = true;
  }

  /** @param {Welcome} welcome */
  #welcomed(welcome) {
    const socket = this.#socket;
    const transports = new Transports(welcome, socket, {
      moved: () => this.startOver(),
      message: (key, channel, message) => this.#deliver(key, channel, message),
      video: (track) => (video.srcObject = track && new MediaStream([track])),
      changed: () => this.#report(),
    });
    this.#transports = transports;
    // The server keeps the picture exact to a part of a pixel, so it must know how small the pixels are.
    this.#stage.onresize = () => socket.say({ type: 'size', ...this.#stage.size });
    this.#stage.onresize();
    this.#loosened = false;
    this.#source = '';
    this.#unencodable = undefined;
    this.#prefetched = this.#drawing = this.#startIsSlow = this.#overloaded = this.#paused = false;
    this.startOver();
    transports.prefer(menu.value);
    offerSound(welcome.audio ? (on) => socket.say({ type: 'sound', on }) : null);
    this.#startTimer = setTimeout(() => (this.#startIsSlow = true), SLOW_START_MILLIS);
    if (welcome.control) {
      let seq = 0;
      this.#inputs = new AbortController();
      forwardInput(this.#stage, (/** @type {object} */ event) => transports.sendTwice({ ...event, seq: ++seq }), this.#inputs.signal);
    }
  }

  /**
   * @param {Key} carrier
   * @param {number} channel
   * @param {Uint8Array<ArrayBuffer>} message
   */
  #deliver(carrier, channel, message) {
    this.#socket.heard();
    if (playIfSound(message) || carrier !== this.#transports?.current) return;
    this.#worker.postMessage({ type: 'message', channel, message }, [message.buffer]);
  }

  /** Video stands in while commands cannot be drawn or are slow to start, and in their place while they cost too much. */
  #update() {
    const transports = this.#transports;
    if (!transports) return;
    const pauses = (this.#overloaded || menu.value === 'video') && transports.mayHaveVideo;
    if (pauses !== this.#paused) {
      this.#paused = pauses;
      this.#drawing = false;
      this.#startIsSlow = true;
      if (pauses) this.#socket.say({ type: 'pause' });
      else this.startOver();
    }
    const wantsVideo = !this.#drawing && Boolean(this.#fault || (this.#startIsSlow && this.#source !== 'waiting'));
    transports.wantVideo(wantsVideo);
    video.hidden = !(wantsVideo && video.srcObject && video.videoWidth > 0);
    if (!video.hidden) {
      this.#stage.source ??= { width: video.videoWidth, height: video.videoHeight };
      element('card').hidden = true;
    }
    this.#report();
  }

  #report() {
    if (!this.#transports) return;
    const pause = PAUSES[this.#source];
    const { current, excuse } = this.#transports;
    if (!this.#stage.source) this.#fillEmptyStage(pause);
    if (this.#socket.isSilent) setStatus('bad', 'The connection is lost. Waiting for the server');
    else if (pause) setStatus('idle', pause);
    else if (this.#paused) setStatus('busy', `Showing video${this.#overloaded ? ', since this scene is too much for the connection' : ''}`);
    else if (this.#fault) setStatus('bad', video.hidden ? this.#fault : `Showing video. ${this.#fault}`);
    else if (this.#drawing && this.#loosened) setStatus('busy', `Live over ${NAMES[current]}, with less exact motion to fit the connection`);
    else setStatus(this.#drawing ? 'good' : 'busy', `${this.#drawing ? 'Live' : 'Loading'} over ${NAMES[current]}${excuse ? ` (${excuse})` : ''}`);
  }

  /** @param {string | undefined} pause */
  #fillEmptyStage(pause) {
    if (this.#fault) showCard('The stream cannot be shown', this.#fault, false);
    else if (pause) showCard(pause, 'The picture comes as soon as the game sends one.', this.#source === 'waiting');
    else if (element('card-title').textContent !== LOADING) showCard(LOADING, '', true);
  }

  /** @param {() => void} action */
  #retry(action) {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(action, this.#retryMillis);
    this.#retryMillis = Math.min(2 * this.#retryMillis, LAST_RETRY_MILLIS);
  }

  #leave() {
    clearTimeout(this.#retryTimer);
    clearTimeout(this.#startTimer);
    this.#transports?.close();
    this.#transports = undefined;
    this.#inputs?.abort();
    this.#stage.onresize = () => {};
    showControl(null);
    offerSound(null);
    video.hidden = true;
    delete document.body.dataset.transport;
  }
}
