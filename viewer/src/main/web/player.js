// Paces a file. Decoding goes in short slices, so that a far seek does not make the worker deaf.
const FRAME_MILLIS = 25;
const SLICE_MILLIS = 12;

/**
 * What this file uses of Viewer.java.
 * @typedef {object} Viewer
 * @property {() => number} length
 * @property {() => number} position
 * @property {(index: number) => number} numberAt
 * @property {(index: number) => boolean} stepTowards
 */

export class Player {
  #viewer;
  #report;
  #playing = false;
  #target = 0;
  #timer = 0;
  #due = 0;

  /**
   * @param {Viewer} viewer
   * @param {(place: import('./controls.js').Place, steps: number, millis: number) => void} report
   */
  constructor(viewer, report) {
    this.#viewer = viewer;
    this.#report = report;
  }

  /** @param {boolean} playing */
  play(playing) {
    // While playing, the target is the frame after the one on the screen, and that one is where to stop.
    const stopsHere = this.#playing && !playing && this.#due > performance.now();
    this.#playing = playing;
    this.seek(stopsHere ? this.#viewer.position() : this.#target);
  }

  /** @param {number} index */
  seek(index) {
    this.#target = Math.max(0, Math.min(index, this.#viewer.length() - 1));
    this.#due = performance.now();
    this.#schedule(0);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {number} delay */
  #schedule(delay) {
    this.stop();
    this.#timer = setTimeout(() => this.#step(), delay);
  }

  #step() {
    const viewer = this.#viewer;
    const start = performance.now();
    let reached = false;
    let steps = 0;
    for (; !reached && performance.now() - start < SLICE_MILLIS; steps++) reached = viewer.stepTowards(this.#target);
    const [position, length] = [viewer.position(), viewer.length()];
    const [number, last] = [viewer.numberAt(position) >>> 0, viewer.numberAt(length - 1) >>> 0];
    this.#report({ position, length, number, last, reached, playing: this.#playing }, steps, performance.now() - start);
    if (!reached) {
      this.#schedule(0);
    } else if (this.#playing && length > 1) {
      this.#target = (position + 1) % length;
      this.#due = Math.max(this.#due + FRAME_MILLIS, performance.now());
      this.#schedule(this.#due - performance.now());
    }
  }
}
