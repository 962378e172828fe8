// A pixel's history.
import { count, hint, make, swatch } from './dom.js';

/** @import { Fragment, Point, Touch } from './types.js' */

const MOST_FRAGMENTS = 12;

/**
 * @param {Point} pixel
 * @param {{ name?: string, history: Touch[] }[]} sides
 * @param {number | undefined} chosen
 * @param {(command: number) => void} choose
 */
export function historyOf({ x, y }, sides, chosen, choose) {
  return sides.flatMap(({ name, history }) => [
    make('h3', {}, `Pixel ${x}, ${y}`, name && ` in ${name}`, make('small', {}, count(history.length, 'command'))),
    history.length === 0 ? hint('Nothing in this frame covered it.') : make('ol', 'history', history.map((touch) => entry(touch, chosen, choose))),
  ]);
}

/**
 * @param {Touch} touch
 * @param {number | undefined} chosen
 * @param {(command: number) => void} choose
 */
function entry({ command, kind, summary, before, after, rejectedBy, fragments }, chosen, choose) {
  const result = rejectedBy
    ? make('span', 'verdict', `Rejected by ${rejectedBy}`)
    : make('code', {}, swatch(before), before, ' → ', swatch(after), after);
  const more = fragments.length - MOST_FRAGMENTS;
  return make('li', rejectedBy ? 'rejected' : 'passed',
    make('button', { type: 'button', ariaPressed: String(command === chosen), onclick: () => choose(command) },
      make('span', 'number', command),
      make('span', 'summary', make('b', {}, `${kind} `), summary),
      result,
      fragments.slice(0, MOST_FRAGMENTS).map((part) => fragment(part, fragments.length > 1)),
      more > 0 && make('small', {}, `and ${more} more`)));
}

/**
 * @param {Fragment} part
 * @param {boolean} isOneOfSeveral
 */
function fragment({ primitive, depth, output, rejectedBy }, isOneOfSeveral) {
  return make('small', {},
    primitive === undefined ? 'All primitives' : make('span', { title: 'Its primitive, counted from 0' }, `#${primitive}`),
    depth !== undefined && `  z ${depth.toFixed(6)}`,
    output && ['  ', make('span', { title: 'Its colour before blending' }, swatch(output), output)],
    isOneOfSeveral && rejectedBy && make('span', 'verdict', `  ${rejectedBy}`));
}
