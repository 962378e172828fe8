// A command's arguments and state, and its shaders with their constants.
import { button, download, fill, hint, make, menu, row, table } from './dom.js';

/** @import { Command, Setting } from './types.js' */

/** @type {[string, string][]} */
const FILTERS = [['set', 'Not the default'], ['changed', 'Changed since the draw before'], ['all', 'Everything']];
const NUMBERS = /^-?[\d.]+(E-?\d+)?([,;] -?[\d.]+(E-?\d+)?)+$/;
const TOKENS = /(\/\/.*|^\s*[a-z][\w]*(?= |$))/m;

export class StatePanel {
  #filter = 'set';
  #search = make('input', { type: 'search', placeholder: 'Find a state', ariaLabel: 'Find a state', oninput: () => this.#draw() });
  #body = make('div', {});
  node = make('div', {}, make('div', 'tools', menu('Which states to show', FILTERS, this.#filter, (filter) => this.#draw(filter)), this.#search), this.#body);
  /** @type {Command | undefined} */
  #command;
  /** @type {Command | undefined} */
  #other;

  /**
   * @param {Command} command
   * @param {Command | undefined} other the command of that number in the second stream
   */
  show(command, other) {
    this.#command = command;
    this.#other = other;
    this.#draw();
  }

  #draw(filter = this.#filter) {
    this.#filter = filter;
    if (!this.#command) return;
    const keyOf = (/** @type {Setting} */ { group, name }) => `${group}\n${name}`;
    const own = new Map(this.#command.state.map((setting) => [keyOf(setting), setting]));
    const theirs = new Map(this.#other?.state.map((setting) => [keyOf(setting), setting.value]));
    for (const setting of this.#other?.state ?? []) {
      if (!own.has(keyOf(setting))) own.set(keyOf(setting), { ...setting, value: setting.default, previous: setting.default });
    }
    const otherValue = (/** @type {Setting} */ setting) => (this.#other ? (theirs.get(keyOf(setting)) ?? setting.default) : setting.value);
    const query = this.#search.value.trim().toLowerCase();
    const shown = [...own.values()].filter((setting) => {
      const { group, name, value } = setting;
      if (query) return `${group} ${name} ${value}`.toLowerCase().includes(query);
      return filter === 'all' || value !== otherValue(setting) || value !== setting.previous || (filter === 'set' && value !== setting.default);
    });
    const differing = shown.filter((setting) => setting.value !== otherValue(setting));
    const call = Object.entries(this.#command.arguments).map(([name, value]) => row([name, String(value)]));
    fill(this.#body,
      differing.length > 0 && group('Differs in B', differing.map((setting) => settingRow({ ...setting, name: `${setting.group}: ${setting.name}` }, otherValue(setting)))),
      !query && group('Call', call),
      [...Map.groupBy(shown.filter((setting) => !differing.includes(setting)), (setting) => setting.group)].map(([name, settings]) => group(name, settings.map((setting) => settingRow(setting, otherValue(setting))))),
      shown.length === 0 && own.size > 0 && hint('No state to show.'));
  }
}

/**
 * @param {string} name
 * @param {HTMLTableRowElement[]} rows
 */
const group = (name, rows) => make('details', { open: true }, make('summary', {}, name), make('table', 'settings', make('tbody', {}, rows)));

/**
 * @param {Setting} setting
 * @param {string} other
 */
function settingRow({ name, value, previous, default: standard }, other) {
  const isLong = NUMBERS.test(value); // its tooltip has the others
  const line = row([name, [
    valueOf(value),
    value !== other && make('small', 'other', 'in B: ', valueOf(other)),
    value !== previous && !isLong && make('small', {}, 'was ', valueOf(previous)),
    value !== standard && previous !== standard && !isLong && make('small', {}, 'default ', valueOf(standard)),
  ]]);
  line.classList.toggle('changed', value !== previous);
  line.classList.toggle('standard', value === standard);
  line.title = `Default: ${standard}\nAt the draw before: ${previous}`;
  return line;
}

/**
 * Lays a vector or matrix out in columns. The row's tooltip has every digit.
 * @param {string} text
 */
function valueOf(text) {
  if (!NUMBERS.test(text)) return text;
  const cells = text.split(/[,;] /).map((number) => make('span', { title: number }, Number(Number(number).toPrecision(5))));
  return make('span', 'numbers', cells);
}

/** @param {Command} command */
export function shadersOf({ command, vertexShader, pixelShader, state }) {
  return Object.entries({ Vertex: vertexShader, Pixel: pixelShader }).flatMap(([stage, text = '']) => {
    const constants = state.filter((setting) => setting.group === `${stage} shader constants`);
    const isFixed = text.startsWith('//');
    const save = () => download(`${stage.toLowerCase()}-shader-${command}.${isFixed ? 'txt' : 'asm'}`, text);
    const code = text.split(TOKENS).map((part, i) => (i % 2 === 0 ? part : make('span', part.startsWith('//') ? 'comment' : 'word', part)));
    return [
      make('h3', {}, `${stage} stage`, button('Save', save)),
      make('pre', {}, code),
      !isFixed && constants.length > 0 && Object.assign(table(['Constant', 'Value'], constants.map((setting) => settingRow(setting, setting.value))), { className: 'settings constants' }),
    ];
  });
}
