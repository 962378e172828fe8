// @ts-nocheck
// Paces a file. Decoding goes in short slices, so that a far seek does not make the worker deaf.
const FRAME_MILLIS = 25;
const SLICE_MILLIS = 12;

export class Player {
  #viewer;
  #report;
  #playing = false;
  #target = 0;
  #timer;
  #due = 0;

  constructor(viewer, report) {
    this.#viewer = viewer;
    this.#report = report;
  }

  play(playing) {
    this.#playing = playing;
    this.seek(this.#target);
  }

  seek(index) {
    this.#target = Math.max(0, Math.min(index, this.#viewer.length() - 1));
    this.#due = performance.now();
    this.#schedule(0);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #schedule(delay) {
    this.stop();
    this.#timer = setTimeout(() => this.#step(), delay);
  }

  #step() {
    const start = performance.now();
    const before = this.#viewer.position();
    let reached = false;
    while (!reached && performance.now() - start < SLICE_MILLIS) reached = this.#viewer.stepTowards(this.#target);
    const position = this.#viewer.position();
    const length = this.#viewer.length();
    const decoded = position >= before ? position - before : position + 1;
    this.#report({ position, length, reached, playing: this.#playing }, decoded, performance.now() - start);
    if (!reached) {
      this.#schedule(0);
    } else if (this.#playing && length > 1) {
      this.#target = (position + 1) % length;
      this.#due = Math.max(this.#due + FRAME_MILLIS, performance.now());
      this.#schedule(this.#due - performance.now());
    }
  }
}
