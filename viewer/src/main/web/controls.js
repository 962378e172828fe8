// The controls of a file: opening, playing and seeking by mouse and keyboard, and the note of what is damaged.
import { element, notify } from './ui.js';

/** @typedef {{ position: number, length: number, number: number, last: number, reached: boolean, playing: boolean }} Place */

const MOST_FAULTS = 20;
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ',': -1, '.': 1, PageUp: -40, PageDown: 40, Home: -Infinity, End: Infinity };
const BIG_STEP = 10;

const seek = /** @type {HTMLInputElement} */ (element('seek'));
const picker = /** @type {HTMLInputElement} */ (element('file'));

export class Controls {
  #worker;
  #playing;
  #wanted = 0; // the index that was last asked for, which quick key presses run ahead of
  #seeking = false;
  #faults = 0;
  /** @type {number | undefined} the frame at which the next file opens */
  #start;
  /** Is called when the user starts the file playing. */
  onplay = () => {};

  /**
   * @param {Worker} worker
   * @param {URLSearchParams} settings
   */
  constructor(worker, settings) {
    this.#worker = worker;
    this.#playing = !['paused', 'inspect', 'frame', 'command', 'pixel'].some((name) => settings.has(name));
    this.#start = settings.has('frame') ? Number(settings.get('frame')) : undefined;
    element('open').onclick = () => picker.click();
    picker.onchange = () => {
      this.open(picker.files?.[0]);
      picker.value = '';
    };
    seek.oninput = () => this.#seek(Number(seek.value));
    element('play').onclick = () => this.play(!this.#playing);
    element('previous').onclick = () => this.#step(-1);
    element('next').onclick = () => this.#step(1);
    addEventListener('keydown', (event) => this.#press(event));
    for (const type of /** @type {const} */ (['dragenter', 'dragover', 'dragleave', 'drop'])) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle('dropping', type === 'dragenter' || type === 'dragover');
        if (type === 'drop') this.open(event.dataTransfer?.files[0]);
      });
    }
  }

  /** @param {File | undefined} file */
  open(file) {
    if (!file) return;
    notify(`Opening ${file.name}`);
    this.#worker.postMessage({ type: 'open', file, playing: this.#playing, frame: this.#start });
  }

  /** A file has opened. */
  opened() {
    this.#start = undefined;
    this.#faults = 0;
    element('faults').replaceChildren();
    element('damage').hidden = true;
    element('player').hidden = false;
  }

  /** @param {boolean} playing */
  play(playing) {
    this.#playing = playing;
    this.#worker.postMessage({ type: 'play', playing });
    if (playing) this.onplay();
  }

  /** @param {number} frame */
  seekFrame(frame) {
    this.#worker.postMessage({ type: 'seek', frame });
  }

  /** @param {Place} place */
  show({ position, length, number, last, reached, playing }) {
    seek.max = String(length - 1);
    if (reached && (!this.#seeking || position === Math.min(this.#wanted, length - 1))) {
      this.#seeking = false;
      this.#wanted = position;
      if (!seek.matches(':active')) seek.value = String(position);
    }
    seek.ariaValueText = `Frame ${number}`;
    element('place').textContent = position < 0 ? '' : `${number} / ${last}`;
    element('player').ariaBusy = String(!reached);
    element('play').textContent = playing ? 'Pause' : 'Play';
  }

  /**
   * Adds to the note of what is wrong with the file, which stays until another is opened.
   * @param {{ faults: string[], losses: string[] }} damage
   */
  damaged({ faults, losses }) {
    const shown = faults.slice(0, Math.max(0, MOST_FAULTS - this.#faults));
    element('faults').append(...shown.map((textContent) => Object.assign(document.createElement('li'), { textContent })));
    this.#faults += faults.length;
    const lost = losses.length > 0 ? ` Lost frames: ${losses.join(', ')}.` : '';
    element('losses').textContent = `This file is cut or damaged (${this.#faults} ${this.#faults === 1 ? 'fault' : 'faults'}).${lost}`;
    element('damage').hidden = false;
  }

  /** @param {number} index */
  #seek(index) {
    this.#wanted = Math.max(0, Math.min(index, Number(seek.max)));
    this.#seeking = true;
    seek.value = String(this.#wanted);
    this.#worker.postMessage({ type: 'seek', index: this.#wanted });
  }

  /** @param {number} frames */
  #step(frames) {
    if (this.#playing && Math.abs(frames) === 1) this.play(false);
    this.#seek(this.#wanted + frames);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (element('player').hidden || !isShortcut(event)) return;
    const step = STEPS[event.key];
    const onControl = event.target instanceof Element && event.target.matches('button, summary');
    if (step) this.#step(step * (event.shiftKey ? BIG_STEP : 1));
    else if (event.key === 'k' || (event.key === ' ' && !onControl)) this.play(!this.#playing);
    else if (event.key === 'f') element('fullscreen').click();
    else return;
    event.preventDefault();
  }
}

/**
 * Returns whether a key is for the page as a whole: not typed into a field, taken by a part of it, or the browser's own.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ target, ctrlKey, metaKey, altKey, defaultPrevented }) {
  const typing = target instanceof Element && target.matches('select, textarea, input:not([type="range"], [type="checkbox"])');
  return !(typing || ctrlKey || metaKey || altKey || defaultPrevented);
}
