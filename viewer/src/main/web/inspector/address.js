// What is chosen in the inspector, and how the address names it.

/**
 * @typedef {object} Choice
 * @property {number} [command] from 1
 * @property {number} target its place in the frame's list
 * @property {string} view channels, depth, stencil, overdraw or difference
 * @property {import('./types.js').Point} [pixel]
 * @property {string} tab
 * @property {string} highlight outline, wireframe or none
 * @property {boolean} whole whether the picture goes on past the command
 */

/** Stands for the target that the command writes to, until its frame is known. */
export const OWN_TARGET = -1;

const NAMES = ['inspect', 'frame', 'command', 'target', 'view', 'pixel', 'tab'];

/** @returns {Choice} */
export function readAddress() {
  const settings = new URLSearchParams(location.search);
  const [, x, y] = settings.get('pixel')?.match(/^(\d+),(\d+)$/) ?? [];
  const command = Math.floor(Number(settings.get('command'))) || undefined;
  return {
    command,
    target: settings.has('target') || x ? Math.floor(Number(settings.get('target'))) || 0 : OWN_TARGET,
    view: settings.get('view') ?? 'rgb',
    pixel: x ? { x: Number(x), y: Number(y) } : undefined,
    tab: settings.get('tab') ?? (command && !x ? 'state' : 'pixel'),
    highlight: 'outline',
    whole: false,
  };
}

/**
 * Makes the address name a frame and what is chosen in it, or with nothing takes that out again.
 * @param {number} [frame]
 * @param {Choice} [choice]
 */
export function writeAddress(frame, choice) {
  const settings = new URLSearchParams(location.search);
  if (!settings.has('file')) settings.set('file', ''); // a file was dropped on a live page
  NAMES.forEach((name) => settings.delete(name));
  if (choice) {
    const { command, target, view, pixel, tab } = choice;
    const values = { inspect: '', frame, command, target: target || (command && !pixel) ? target : undefined, view: view === 'rgb' ? undefined : view, pixel: pixel && `${pixel.x},${pixel.y}`, tab };
    for (const [name, value] of Object.entries(values)) if (value !== undefined) settings.set(name, String(value));
  }
  const query = String(settings).replace(/=(?=&|$)/g, '').replace(/%2C|%2F/g, decodeURIComponent);
  history.replaceState(null, '', `?${query}${location.hash}`);
}
