// The worker's side of files and of the inspector: it opens them, gathers their faults, and passes questions to the Java.
import { Player } from './player.js';

/** Browsers that do not tell their memory are taken to have 4 GiB. */
const CACHE_MEGABYTES = Math.min(512, 64 * (/** @type {{ deviceMemory?: number }} */ (navigator).deviceMemory ?? 4));

/**
 * What this file uses of Viewer.java.
 * @typedef {import('./player.js').Viewer & {
 *   open(file: Uint8Array, cacheMegabytes: number): string | null,
 *   openOther(file: Uint8Array | null, cacheMegabytes: number): string | null,
 *   indexOf(number: number): number,
 *   losses(): string[],
 *   attachInspector(gl: WebGL2RenderingContext): string | null,
 *   inspect(question: string): string,
 *   takeWords(): Int32Array<ArrayBuffer>,
 * }} Viewer
 */

export class Files {
  #viewer;
  #zstandard;
  #tell;
  #player;
  /** @type {string[] | undefined} what is yet to be told, while a file is open or opening */
  #faults;
  #length = 0;
  /** @type {WebGL2RenderingContext | null} */
  #gl = null;

  /**
   * @param {Viewer} viewer
   * @param {{ unwrap(file: Uint8Array): { content: Uint8Array, fault?: string } }} zstandard
   * @param {(type: string, details: object, transfer?: Transferable[]) => void} tell
   * @param {(frames: number, millis: number) => void} count
   */
  constructor(viewer, zstandard, tell, count) {
    this.#viewer = viewer;
    this.#zstandard = zstandard;
    this.#tell = tell;
    this.#player = new Player(viewer, (place, steps, millis) => {
      count(steps, millis);
      this.#tellDamage();
      tell('place', place);
    });
  }

  /**
   * Takes a fault if it is a file's, and returns whether it was.
   * @param {string} cause
   */
  warn(cause) {
    return Boolean(this.#faults?.push(cause));
  }

  stop() {
    this.#player.stop();
    this.#faults = undefined;
  }

  /**
   * Returns whether the file opened. If it did not, whatever was playing goes on.
   * @param {{ file: File, playing: boolean, frame?: number }} request
   */
  async open({ file, playing, frame }) {
    const { content, fault, cause: unreadable } = await this.#read(file);
    const earlier = this.#faults;
    this.#faults = fault ? [fault] : [];
    const cause = content ? this.#viewer.open(content, CACHE_MEGABYTES) : unreadable;
    this.#tell(cause ? 'unopened' : 'opened', { name: file.name, cause: cause && fault ? fault : cause });
    if (cause) {
      this.#faults = earlier;
      return false;
    }
    this.#player.play(playing);
    this.seek({ index: 0, frame });
    return true;
  }

  /** @param {{ playing: boolean }} request */
  play({ playing }) {
    this.#player.play(playing);
  }

  /** @param {{ index: number, frame?: number }} request */
  seek({ index, frame }) {
    this.#player.seek(frame === undefined ? index : this.#viewer.indexOf(frame | 0));
  }

  /** @param {{ id: number, question: { about: string, file?: File } }} request */
  async ask({ id, question }) {
    try {
      const facts = question.about === 'other' ? await this.#openOther(question.file) : this.#inspect(question);
      const words = this.#viewer.takeWords();
      this.#tell('answer', { id, facts, words }, [words.buffer]);
    } catch (error) {
      this.#tell('answer', { id, facts: { error: messageOf(error) } });
    }
    this.#tellDamage();
  }

  /** @param {File | undefined} file */
  async #openOther(file) {
    const { content, cause } = file ? await this.#read(file) : { content: null, cause: undefined };
    return { error: cause ?? this.#viewer.openOther(content ?? null, CACHE_MEGABYTES / 2) };
  }

  /** @param {{ about: string }} question */
  #inspect(question) {
    // WebGPU gives pixels back only later, and the Java cannot wait, so the inspector has WebGL2 whatever draws the stream.
    if (!this.#gl || this.#gl.isContextLost()) {
      const gl = new OffscreenCanvas(1, 1).getContext('webgl2', { antialias: false, depth: false });
      const cause = gl ? this.#viewer.attachInspector(gl) : 'the inspector needs WebGL2, which this browser lacks';
      if (cause) throw new Error(cause);
      this.#gl = gl;
    }
    return JSON.parse(this.#viewer.inspect(JSON.stringify(question)));
  }

  /**
   * @param {File} file
   * @returns {Promise<{ content?: Uint8Array, fault?: string, cause?: string }>}
   */
  async #read(file) {
    try {
      return this.#zstandard.unwrap(new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      return { cause: messageOf(error) };
    }
  }

  #tellDamage() {
    const length = this.#viewer.length();
    const losses = this.#faults?.length || length < this.#length ? [...this.#viewer.losses()] : undefined;
    if (this.#faults?.length || losses?.length) this.#tell('damage', { faults: this.#faults?.splice(0) ?? [], losses });
    this.#length = length;
  }
}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));
