// Small helpers for building the inspector. Everything goes in as text, since streams and file names supply some of it.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], 'style'>> | string} properties or just the class
 * @param {...(Child | Child[])} children
 */
export function make(tag, properties, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, typeof properties === 'string' ? { className: properties } : properties);
  fill(node, ...children);
  return node;
}

/**
 * @param {Element} node
 * @param {...(Child | Child[])} children
 */
export function fill(node, ...children) {
  const present = children.flat().filter((child) => child !== false && child !== null && child !== undefined);
  node.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {string} [title]
 */
export const button = (text, onclick, title = '') => make('button', { type: 'button', onclick, title }, text);

/**
 * @param {string} label
 * @param {[string | number, string][]} choices each a value and its words
 * @param {string | number} value
 * @param {(value: string) => void} onchange
 */
export function menu(label, choices, value, onchange) {
  const select = make('select', { ariaLabel: label, title: label }, choices.map(([key, text]) => new Option(text, String(key))));
  select.value = String(value);
  select.onchange = () => onchange(select.value);
  return select;
}

/**
 * @param {Child[]} heads
 * @param {HTMLTableRowElement[]} rows
 */
export const table = (heads, rows) =>
  make('table', {}, make('thead', {}, make('tr', {}, heads.map((head) => make('th', {}, head)))), make('tbody', {}, rows));

/** @param {(Child | Child[])[]} cells */
export const row = (cells) => make('tr', {}, cells.map((cell) => make('td', {}, cell)));

/** @param {string} text */
export const hint = (text) => make('p', 'hint', text);

/** @param {number | undefined} bytes */
export function size(bytes) {
  if (bytes === undefined) return '';
  if (bytes === 0) return '<0.1 B';
  if (bytes < 999.5) return `${bytes.toFixed(bytes < 10 ? 1 : 0)} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;

/** @param {string} argb as AARRGGBB */
export function swatch(argb) {
  const chip = make('i', 'swatch');
  chip.style.background = `#${argb.slice(2)}`;
  return chip;
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/**
 * Returns a function that starts a task, or if it is running has it run once more afterwards.
 * @param {() => Promise<void>} task
 */
export function coalesced(task) {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
