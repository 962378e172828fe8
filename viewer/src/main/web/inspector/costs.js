// What the frame's commands and textures took on the wire.
import { hint, make, row, size, table } from './dom.js';

/** @import { Frame } from './types.js' */

const MOST_COMMANDS = 25;
const MOST_TEXTURES = 500;

/**
 * @param {Frame} frame
 * @param {(command: number, sampler?: number) => void} choose
 */
export function costsOf({ frame, bytes, commands, textures }, choose) {
  if (bytes === undefined) return [hint('The bytes of this frame were not counted. For a live stream, add ?inspect to the address.')];
  const spent = commands.reduce((sum, command) => sum + (command.bytes ?? 0), 0);
  const dearest = commands.toSorted(byBytes).slice(0, MOST_COMMANDS).map(({ command, summary, bytes }) =>
    row([link(String(command), () => choose(command)), summary, size(bytes)]));
  const pictures = textures.toSorted(byBytes).slice(0, MOST_TEXTURES).map(({ name, shape, command = 1, sampler, uses, contentBytes, bytes }) =>
    row([[link(name, () => choose(command, sampler)), make('small', {}, shape)], uses, size(contentBytes), size(bytes)]));
  return [
    make('h3', {}, `Frame ${frame}`, make('small', {}, `${size(bytes)} on the wire`)),
    hint(`Its commands took ${size(spent)} for their state and geometry. The rest is textures, framing, and what later frames are predicted from.`),
    make('h3', {}, 'The dearest commands'),
    make('div', 'costs', table(['#', 'Command', 'Bytes'], dearest)),
    make('h3', {}, 'Textures', make('small', {}, 'with all their updates so far')),
    make('div', 'costs', table(['Texture', 'Draws', 'Size', 'Bytes'], pictures)),
  ];
}

/**
 * @param {{ bytes?: number }} a
 * @param {{ bytes?: number }} b
 */
const byBytes = (a, b) => (b.bytes ?? 0) - (a.bytes ?? 0);

/**
 * @param {string} text
 * @param {() => void} onclick
 */
const link = (text, onclick) => make('button', { type: 'button', className: 'link', onclick }, text);
