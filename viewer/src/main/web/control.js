// Says who has control of the game, and whether input reaches it.
import { element, notify } from './ui.js';

/**
 * @typedef {object} Control The server's message.
 * @property {number} you this viewer's number
 * @property {number[]} players the viewers who can send input
 * @property {number} active the one who did last, or 0
 * @property {boolean} capture whether the game steers by the mouse's motion
 * @property {string} fault why input does not reach the game, or nothing
 */

const names = new Intl.ListFormat('en');

/** @param {Control} control */
function describe({ you, players, active, fault }) {
  const others = players.filter((player) => player !== you);
  const who = `${others.length === 1 ? 'viewer' : 'viewers'} ${names.format(others.map(String))}`;
  const playing = players.length > 1 && others.includes(active) ? `; viewer ${active} is playing` : '';
  if (fault) return `Input is lost: ${fault}`;
  if (players.length === 0) return 'Watching; nobody has control';
  if (!players.includes(you)) return `Watching; ${who} ${others.length === 1 ? 'has' : 'have'} control${playing}`;
  return others.length === 0 ? 'You have control' : `You share control with ${who}${playing}`;
}

/** @param {Control | null} control null once the session is over */
export function showControl(control) {
  const label = element('control');
  label.hidden = !control;
  label.textContent = label.title = control ? describe(control) : '';
  label.classList.toggle('fault', Boolean(control?.fault));
  const capture = Boolean(control?.capture && control.players.includes(control.you));
  if (capture && document.body.dataset.capture === undefined && matchMedia('(pointer: fine)').matches) {
    notify('Click the game to capture the mouse. Esc gives it back.');
  }
  document.body.toggleAttribute('data-capture', capture);
}
