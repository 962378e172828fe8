// A second file beside the one that plays, and the first command at which they part.
import { button, count, fill, make } from './dom.js';

/** @import { Ask, Parting } from './types.js' */

/** The worker compares so many frames between two looks at its other messages. */
const FRAMES_AT_ONCE = 8;

export class Comparison {
  #picker = make('input', { type: 'file', id: 'other-file', hidden: true });
  #overall = make('span', {});
  #here = make('span', {});
  node = make('div', { id: 'comparison', role: 'status', hidden: true }, this.#overall, this.#here, button('End', () => this.open(undefined), 'Stop comparing'), this.#picker);
  tool = button('Compare…', () => this.#picker.click(), 'Open a second stream beside this one');
  /** @type {string | undefined} the second file's */
  name;
  #ask;
  #go;
  #turn = 0;

  /**
   * @param {Ask} ask
   * @param {(parting?: Parting) => void} go shows a place, or with nothing the same place anew
   */
  constructor(ask, go) {
    this.#ask = ask;
    this.#go = go;
    this.#picker.onchange = () => {
      const file = this.#picker.files?.[0];
      this.#picker.value = '';
      if (file) this.open(file);
    };
  }

  /** Forgets the second file, which the worker closes with the first. */
  reset() {
    this.#turn++;
    this.name = undefined;
    this.node.hidden = true;
  }

  /** @param {File | undefined} file */
  async open(file) {
    const turn = ++this.#turn;
    this.node.hidden = !file;
    fill(this.#overall, `Opening ${file?.name}`);
    fill(this.#here);
    try {
      await this.#ask({ about: 'other', file });
      this.name = file?.name;
      this.#go(file && (await this.#scan(turn)));
    } catch (error) {
      fill(this.#overall, `${file?.name} cannot be compared: ${error instanceof Error ? error.message : error}`);
    }
  }

  /** @param {{ hasPartner: boolean, parting?: Parting }} frame what the worker found on opening one */
  show({ hasPartner, parting }) {
    if (!this.name) return;
    if (!hasPartner) return fill(this.#here, `${this.name} does not have this frame.`);
    if (!parting) return fill(this.#here, 'No command of this frame differs.');
    const [a, b] = [parting.a, parting.b].map((value) => make('code', {}, value));
    fill(this.#here, 'Here, at ', this.#link(`command ${parting.command}`, parting), ', ', make('b', {}, parting.state), ' is ', a, ' and ', b, '.');
  }

  /**
   * @param {number} turn
   * @returns {Promise<Parting | undefined>}
   */
  async #scan(turn) {
    for (let from = 0, total = 0; turn === this.#turn; ) {
      const { parting, compared, next, length } = await this.#ask({ about: 'scan', from, count: FRAMES_AT_ONCE });
      [from, total] = [next, total + compared];
      if (parting) {
        fill(this.#overall, 'The streams part at ', this.#link(`frame ${parting.frame}, command ${parting.command}`, parting), '.');
        return parting;
      } else if (next >= length) {
        fill(this.#overall, total ? `The streams do not part in the ${count(total, 'frame')} that both have.` : 'The streams have no frame number in common.');
        break;
      }
      fill(this.#overall, `Comparing: ${next} of ${count(length, 'frame')}`);
    }
  }

  /**
   * @param {string} text
   * @param {Parting} parting
   */
  #link(text, parting) {
    return Object.assign(button(text, () => this.#go(parting)), { className: 'link' });
  }
}
