// The frame's commands, by pass. Only the rows in view exist, so that 20,000 scroll as quickly as 20.
import { coalesced, count, fill, make, size } from './dom.js';

/** @import { Ask, Entry, Frame, Pass } from './types.js' */

const ROW_PIXELS = 24;
const SPARE_ROWS = 6;

export class CommandList {
  #search = make('input', { type: 'search', id: 'search', placeholder: 'Search: texture 12, blended, cull_none', ariaLabel: 'Search the commands' });
  #total = make('p', 'hint');
  #rows = make('div', {});
  #scroller = make('div', { id: 'commands', tabIndex: 0, role: 'listbox', ariaLabel: 'Commands' }, this.#rows);
  node = make('section', { id: 'commands-pane' }, this.#search, this.#total, this.#scroller);
  #ask;
  #choose;
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Set<number> | undefined} the commands that the search has found */
  #found;
  /** @type {Set<number>} by index */
  #folded = new Set();
  /** @type {(Entry | Pass)[]} */
  #lines = [];
  #dearest = 1;
  /** @type {{ chosen?: number, touched?: Map<number, boolean>, parting?: number }} */
  #marks = {};

  /**
   * @param {Ask} ask
   * @param {(command: number) => void} choose
   */
  constructor(ask, choose) {
    this.#ask = ask;
    this.#choose = choose;
    this.#search.oninput = coalesced(() => this.#find());
    this.#search.onkeydown = ({ key }) => key === 'Enter' && this.step(1);
    this.#scroller.onscroll = () => this.#draw();
    new ResizeObserver(() => this.#draw()).observe(this.#scroller);
  }

  /** @param {Frame} frame */
  async show(frame) {
    this.#frame = frame;
    this.#dearest = frame.commands.reduce((most, { bytes = 0 }) => Math.max(most, bytes), 1);
    await this.#find();
  }

  focusSearch() {
    this.#search.focus();
  }

  /** @param {{ chosen?: number, touched?: Map<number, boolean>, parting?: number }} marks whose map says which passed */
  mark(marks) {
    const moved = 'chosen' in marks && marks.chosen !== this.#marks.chosen;
    Object.assign(this.#marks, marks);
    if (moved) this.#reveal();
    this.#draw();
  }

  /** @param {number} direction 1 for the next command that is listed, and -1 for the one before */
  step(direction) {
    const numbers = this.#lines.flatMap((line) => ('command' in line ? [line.command] : []));
    const { chosen } = this.#marks;
    const next = direction > 0 ? numbers.find((number) => number > (chosen ?? 0)) : numbers.findLast((number) => number < (chosen ?? Infinity));
    if (next) this.#choose(next);
  }

  async #find() {
    const query = this.#search.value.trim();
    this.#found = query ? new Set((await this.#ask({ about: 'search', query })).words) : undefined;
    this.#arrange();
  }

  #arrange() {
    if (!this.#frame) return;
    const { passes, commands, bytes } = this.#frame;
    this.#lines = passes.flatMap((pass, index) => {
      const own = commands.slice(pass.first - 1, pass.last).filter(({ command }) => this.#found?.has(command) ?? true);
      return own.length === 0 ? [] : [pass, ...(this.#folded.has(index) ? [] : own)];
    });
    const all = count(commands.length, 'command');
    this.#total.textContent = this.#found ? `${this.#found.size.toLocaleString('en')} of ${all}` : [all, size(bytes)].filter(Boolean).join(', ');
    this.#rows.style.height = `${this.#lines.length * ROW_PIXELS}px`;
    this.#draw();
  }

  #reveal() {
    const { chosen = 0 } = this.#marks;
    if (this.#folded.delete(this.#frame?.passes.findIndex(({ first, last }) => chosen >= first && chosen <= last) ?? -1)) this.#arrange();
    const top = ROW_PIXELS * this.#lines.findIndex((line) => 'command' in line && line.command === chosen);
    const { scrollTop, clientHeight } = this.#scroller;
    if (top < 0 || (top >= scrollTop && top + ROW_PIXELS <= scrollTop + clientHeight)) return;
    const isNear = top > scrollTop - 2 * ROW_PIXELS && top < scrollTop + clientHeight + ROW_PIXELS;
    this.#scroller.scrollTop = !isNear ? top - clientHeight / 2 : top < scrollTop ? top : top + ROW_PIXELS - clientHeight;
  }

  #draw() {
    const first = Math.max(0, Math.floor(this.#scroller.scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const shown = this.#lines.slice(first, first + Math.ceil(this.#scroller.clientHeight / ROW_PIXELS) + 2 * SPARE_ROWS);
    this.#rows.style.paddingTop = `${first * ROW_PIXELS}px`;
    fill(this.#rows, shown.map((line) => ('command' in line ? this.#commandRow(line) : this.#passRow(line))));
    this.#scroller.setAttribute('aria-activedescendant', `command-${this.#marks.chosen}`);
  }

  /** @param {Pass} pass */
  #passRow(pass) {
    const index = this.#frame?.passes.indexOf(pass) ?? 0;
    const onclick = () => {
      if (!this.#folded.delete(index)) this.#folded.add(index);
      this.#arrange();
    };
    const title = pass.targets.map((target) => this.#frame?.targets[target].name).join(' and ');
    return make('div', { className: 'pass', onclick, title, ariaExpanded: String(!this.#folded.has(index)) },
      make('b', {}, `Pass ${index + 1}`),
      make('span', 'summary', this.#frame?.targets[pass.targets[0]].label),
      make('span', 'bytes', pass.last - pass.first + 1));
  }

  /** @param {Entry} entry */
  #commandRow({ command, kind, summary, bytes }) {
    const { chosen, touched, parting } = this.#marks;
    const cost = make('span', 'bytes', size(bytes));
    cost.style.setProperty('--share', `${100 * Math.sqrt((bytes ?? 0) / this.#dearest)}%`);
    const line = make('div', { id: `command-${command}`, role: 'option', title: summary, ariaSelected: String(command === chosen), onclick: () => this.#choose(command) },
      make('span', 'number', command),
      make('span', 'summary', kind !== 'Draw' && make('b', {}, `${kind} `), summary),
      cost);
    if (touched?.has(command)) line.classList.add(touched.get(command) ? 'passed' : 'rejected');
    line.classList.toggle('parting', command === parting);
    return line;
  }
}
