// The way into the inspector, whose code is fetched only when it is first wanted.
import { isShortcut } from './controls.js';
import { element, notify } from './ui.js';

export class Inspecting {
  #worker;
  #controls;
  /** @type {import('./inspector/inspector.js').Inspector | undefined} */
  #inspector;
  #opensWithFile;
  #wanted = false;

  /**
   * @param {Worker} worker
   * @param {import('./controls.js').Controls} controls
   * @param {URLSearchParams} settings
   */
  constructor(worker, controls, settings) {
    this.#worker = worker;
    this.#controls = controls;
    this.#opensWithFile = settings.has('inspect') || settings.has('command') || settings.has('pixel');
    if (settings.has('inspect')) worker.postMessage({ type: 'meterLive' });
    controls.onplay = () => this.#set(false);
    element('inspect').onclick = () => this.#set(!this.#wanted);
    // In a live stream the keys are the game's.
    addEventListener('keydown', (event) => event.key === 'i' && !element('player').hidden && isShortcut(event) && this.#set(!this.#wanted));
  }

  fileOpened() {
    this.#inspector?.fileChanged();
  }

  /** @param {import('./controls.js').Place} place */
  moved({ reached, playing }) {
    if (!reached || playing) return;
    element('inspect').hidden = false;
    if (this.#opensWithFile) this.#set(true, false);
    else if (this.#inspector?.isOpen) this.#inspector.frameChanged();
    this.#opensWithFile = false;
  }

  /** @param {{ id: number, facts: any, words: Int32Array }} answer */
  answered(answer) {
    this.#inspector?.answered(answer);
  }

  /**
   * @param {boolean} open
   * @param {boolean} pauses
   */
  async #set(open, pauses = !element('player').hidden) {
    if (open === this.#wanted) return;
    this.#wanted = open;
    if (open && pauses) this.#controls.play(false);
    try {
      const { Inspector } = await import('./inspector/inspector.js');
      this.#inspector ??= new Inspector(this.#worker, this.#controls);
      this.#inspector.setOpen(this.#wanted);
    } catch (error) {
      this.#wanted = false;
      notify(`The inspector cannot be loaded: ${error}`);
    }
  }
}
