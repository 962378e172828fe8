// The frame inspector. It keeps what is chosen, and brings each part of the page up to date with answers from the worker.
import { isShortcut } from '../controls.js';
import { element } from '../ui.js';
import { OWN_TARGET, readAddress, writeAddress } from './address.js';
import { CommandList } from './commands.js';
import { Comparison } from './comparison.js';
import { costsOf } from './costs.js';
import { coalesced, fill, hint, make, size } from './dom.js';
import { historyOf } from './history.js';
import { MeshPanel } from './mesh.js';
import { shadersOf, StatePanel } from './state.js';
import { TexturePanel } from './textures.js';
import { Viewport, viewsOf } from './viewport.js';

/** @import { Choice } from './address.js' */
/** @import { Ask, Command, Frame, Parting, Touch } from './types.js' */

const TABS = ['Commands', 'Pixel', 'State', 'Textures', 'Mesh', 'Shaders', 'Bytes'];

export class Inspector {
  #worker;
  #controls;
  /** @type {Map<number, (answer: { facts: any, words: Int32Array }) => void>} */
  #waiting = new Map();
  #questions = 0;
  /** @type {Ask} */
  #ask = (question) =>
    new Promise((resolve, reject) => {
      this.#waiting.set(++this.#questions, ({ facts, words }) => (facts.error ? reject(new Error(facts.error)) : resolve({ ...facts, words })));
      this.#worker.postMessage({ type: 'ask', id: this.#questions, question });
    });

  #choice = readAddress();
  /** @type {number | undefined} */
  #sampler;
  #openings = 0; // rises whenever the frame on the screen may be another
  /** @type {Frame[]} the open frame, and that of the second file */
  #frames = [];
  /** @type {{ name?: string, history: Touch[] }[]} */
  #histories = [];
  /** @type {Command[]} */
  #commands = [];
  /** @type {Map<string, string>} for each part, what it was last drawn from */
  #drawnFrom = new Map();

  #list = new CommandList(this.#ask, (command) => this.#chooseCommand(command));
  #viewport = new Viewport(this.#ask, (change) => this.#choose(change));
  #comparison = new Comparison(this.#ask, (parting) => this.#goTo(parting));
  #state = new StatePanel();
  #textures = new TexturePanel(this.#ask);
  #mesh = new MeshPanel(this.#ask);
  #tabs = TABS.map((name) => make('button', { type: 'button', role: 'tab', id: `tab-${name.toLowerCase()}`, onclick: () => this.#choose({ tab: name.toLowerCase() }) }, name));
  #heading = make('p', { id: 'chosen' });
  #panel = make('div', { id: 'details', role: 'tabpanel' });
  #problem = make('p', { id: 'problem', role: 'alert', hidden: true });
  #root = make('main', { id: 'inspector', hidden: true },
    this.#comparison.node, this.#problem, this.#list.node, this.#viewport.node,
    make('div', { id: 'tabs', role: 'tablist' }, this.#tabs), make('section', { id: 'details-pane' }, this.#heading, this.#panel));

  /**
   * @param {Worker} worker
   * @param {import('../controls.js').Controls} controls
   */
  constructor(worker, controls) {
    this.#worker = worker;
    this.#controls = controls;
    document.head.append(make('link', { rel: 'stylesheet', href: new URL('inspector.css', import.meta.url).href }));
    element('stage').after(this.#root);
    addEventListener('keydown', (event) => this.#press(event));
  }

  get isOpen() {
    return !this.#root.hidden;
  }

  /** @param {boolean} open */
  setOpen(open) {
    this.#root.hidden = !open;
    element('stage').hidden = open;
    element('inspect').ariaPressed = String(open);
    if (open) return this.frameChanged();
    this.#ask({ about: 'close' }).catch(() => {});
    if (this.#fileName) writeAddress();
  }

  /** Opens the frame that is on the screen now. */
  frameChanged() {
    this.#openings++;
    this.#update();
  }

  fileChanged() {
    this.#comparison.reset();
  }

  /** @param {{ id: number, facts: any, words: Int32Array }} answer */
  answered(answer) {
    this.#waiting.get(answer.id)?.(answer);
    this.#waiting.delete(answer.id);
  }

  get #fileName() {
    return document.body.dataset.file;
  }

  /** @param {Partial<Choice>} change */
  #choose(change) {
    Object.assign(this.#choice, change);
    this.#update();
  }

  /**
   * The picture follows a command to its own targets.
   * @param {number | undefined} command
   * @param {Partial<Choice>} more
   */
  #chooseCommand(command, more = {}) {
    const { targets } = this.#frames[0];
    const own = this.#targetsOf(command);
    const { target, tab, pixel } = this.#choice;
    const alike = own.find((index) => targets[index]?.depth === targets[target]?.depth) ?? own[0];
    this.#choose({ command, target: own.includes(target) ? target : alike, tab: command && tab === 'pixel' && !pixel ? 'state' : tab, ...more });
  }

  /** @param {number | undefined} command */
  #targetsOf(command) {
    return this.#frames[0].passes.find(({ last }) => command && command <= last)?.targets ?? [0, 1];
  }

  /** @param {Parting} [parting] */
  #goTo(parting) {
    if (parting) Object.assign(this.#choice, { command: parting.command || undefined, target: OWN_TARGET, tab: 'state' });
    const frame = parting?.frame ?? this.#frames[0]?.frame;
    this.#controls.seekFrame(frame);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!this.isOpen || !isShortcut(event)) return;
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') this.#list.step(event.key === 'ArrowDown' ? 1 : -1);
    else if (event.key === '/') this.#list.focusSearch();
    else if (event.key === 'Escape') this.#chooseCommand(undefined, this.#choice.command ? {} : { pixel: undefined });
    else return;
    event.preventDefault();
  }

  #update = coalesced(async () => {
    if (!this.isOpen) return;
    this.#root.ariaBusy = 'true';
    this.#problem.hidden = true;
    if (await this.#part('frame', [], () => this.#openFrame())) await this.#drawParts();
    this.#root.ariaBusy = 'false';
  });

  /**
   * Draws a part unless it shows these values already, and returns whether it is now right.
   * @param {string} name
   * @param {unknown[]} values
   * @param {() => Promise<void> | void} draw
   */
  async #part(name, values, draw) {
    const key = JSON.stringify([name === 'frame' ? this.#openings : this.#drawnFrom.get('frame'), ...values]);
    try {
      if (this.#drawnFrom.get(name) !== key) {
        this.#drawnFrom.delete(name);
        await draw();
        this.#drawnFrom.set(name, key);
      }
      return true;
    } catch (error) {
      this.#problem.textContent = `The ${name} cannot be shown: ${error instanceof Error ? error.message : error}`;
      this.#problem.hidden = false;
      return false;
    }
  }

  async #openFrame() {
    const opened = await this.#ask({ about: 'open' });
    this.#frames = await Promise.all((opened.hasPartner ? [0, 1] : [0]).map((side) => this.#ask({ about: 'frame', side })));
    this.#comparison.show(opened);
    await this.#list.show(this.#frames[0]);
    this.#list.mark({ parting: opened.parting?.command });
    this.#root.dataset.frame = String(this.#frames[0].frame);
  }

  /** Returns what is chosen, cut to what this frame has. */
  #validChoice() {
    const { commands, targets } = this.#frames[0];
    if (this.#choice.target === OWN_TARGET) [this.#choice.target] = this.#targetsOf(this.#choice.command);
    const choice = { ...this.#choice };
    if (!targets[choice.target]) choice.target = 0;
    if (!commands[(choice.command ?? 0) - 1]) choice.command = undefined;
    const views = viewsOf(targets[choice.target], this.#frames.length > 1).map(([view]) => view);
    if (!views.includes(choice.view)) choice.view = views[0];
    const { width, height } = targets[choice.target];
    if (choice.pixel && (choice.pixel.x >= width || choice.pixel.y >= height)) choice.pixel = undefined;
    const offered = this.#tabs.filter((tab) => tab.offsetParent).map((tab) => tab.id);
    if (!offered.includes(`tab-${choice.tab}`)) choice.tab = 'pixel';
    return choice;
  }

  async #drawParts() {
    const choice = this.#validChoice();
    const { command, target, view, pixel, tab, highlight, whole } = choice;
    const frames = this.#frames;
    const names = [`A: ${this.#fileName}`, `B: ${this.#comparison.name}`];
    if (this.#fileName) writeAddress(frames[0].frame, choice);
    this.#root.dataset.tab = tab;
    this.#tabs.forEach((button) => (button.ariaSelected = String(button.id === `tab-${tab}`)));
    this.#list.mark({ chosen: command });
    this.#viewport.showPixel(pixel);
    const entry = frames[0].commands[(command ?? 0) - 1];
    fill(this.#heading, entry && [make('b', {}, `${command} ${entry.kind} `), entry.summary, make('small', {}, size(entry.bytes))]);
    await this.#part('tools', [target, view, highlight, whole], () => this.#viewport.showTools(frames[0], choice, frames.length > 1, this.#fileName ? [this.#comparison.tool] : []));
    await this.#part('command', [command], async () => {
      const sides = frames.filter(({ commands }) => command && command <= commands.length);
      this.#commands = [];
      this.#commands = await Promise.all(sides.map((_, side) => this.#ask({ about: 'command', side, command })));
    });
    await this.#part('history', [target, pixel], () => this.#findHistories(choice, names));
    await this.#part('details', [tab, command, tab === 'pixel' && [target, pixel], this.#sampler], () => this.#drawDetails(choice));
    await this.#part('picture', [whole ? 0 : command, target, view], () => this.#viewport.showPictures(frames, names, choice));
    await this.#part('outline', [command, target, highlight], () => this.#viewport.showOutline(frames, choice));
  }

  /**
   * @param {Choice} choice
   * @param {string[]} names
   */
  async #findHistories({ pixel, target }, names) {
    const { targets, passes } = this.#frames[0];
    // Depth has the history of the colour that it was last drawn with.
    const colour = targets[target].depth ? (passes.findLast((pass) => pass.targets.includes(target))?.targets[0] ?? 0) : target;
    this.#histories = [];
    for (const side of pixel ? this.#frames.keys() : []) {
      const { history } = await this.#ask({ about: 'pixel', side, target: colour, ...pixel });
      this.#histories.push({ name: this.#frames.length > 1 ? names[side] : undefined, history });
    }
    this.#list.mark({ touched: new Map(this.#histories[0]?.history.map(({ command, rejectedBy }) => [command, !rejectedBy])) });
  }

  /** @param {Choice} choice */
  async #drawDetails({ tab, pixel, command }) {
    const [details, other] = this.#commands;
    const show = (/** @type {Node} */ node) => this.#panel.firstChild === node || fill(this.#panel, node);
    if (tab === 'pixel') {
      const choose = (/** @type {number} */ number) => this.#choose({ command: number });
      fill(this.#panel, pixel ? historyOf(pixel, this.#histories, command, choose) : hint('Click a pixel to see each command that covered it.'));
    } else if (tab === 'bytes') {
      fill(this.#panel, costsOf(this.#frames[0], (number, sampler) => {
        this.#sampler = sampler;
        this.#chooseCommand(number, sampler === undefined ? {} : { tab: 'textures' });
      }));
    } else if (!details) {
      fill(this.#panel, hint('Choose a command, from the list or from a pixel’s history.'));
    } else if (tab === 'textures') {
      show(this.#textures.node);
      await this.#textures.show(details, this.#sampler);
    } else if (tab === 'mesh' && details.kind === 'Draw') {
      show(this.#mesh.node);
      await this.#mesh.show(details.command);
    } else if (tab === 'shaders' && details.kind === 'Draw') {
      fill(this.#panel, shadersOf(details));
    } else if (tab === 'state') {
      show(this.#state.node);
      this.#state.show(details, other);
    } else {
      fill(this.#panel, hint('Only a draw has a mesh and shaders.'));
    }
  }
}
