// @ts-nocheck
// The page's words and figures. Everything goes in as text, since streams and file names supply some of it.
export const $ = (id) => document.getElementById(id);

/** For code whose types are checked: an element that the page always has. */
export const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ ($(id));

const NOTICE_MILLIS = 6000;
let noticeTimer;

export function setStatus(tone, text) {
  $('status').dataset.tone = tone;
  $('status').textContent = $('status').title = text;
}

/** Covers the stage with a message, and a progress bar while something is under way. */
export function showCard(title, text, busy) {
  $('card-title').textContent = title;
  $('card-text').textContent = text;
  $('progress').hidden = !busy;
  $('card').hidden = false;
}

export function notify(text) {
  $('notice').textContent = text;
  $('notice').hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($('notice').hidden = true), NOTICE_MILLIS);
}

export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/** Shows the rates between two of the worker's reports, under some fixed rows. */
export function showFigures(fixed, now, before) {
  const since = (key) => now[key] - before[key];
  const each = (millis, count) => (since(count) ? `${(since(millis) / since(count)).toFixed(1)} ms` : '–');
  const rows = {
    ...fixed,
    'Frames a second': ((1000 * since('drawn')) / since('time')).toFixed(0),
    Decode: each('decodeMillis', 'decoded'),
    Draw: each('drawMillis', 'drawn'),
    ...(now.drops && {
      Bitrate: `${((8 * since('bytes')) / since('time') / 1000).toFixed(2)} Mbit/s`,
      'Round trip': `${(now.roundTripMicros / 1000).toFixed(0)} ms`,
      'Packet loss': `${(100 * now.loss).toFixed(1)}%`,
      'To the first frame': megabytes(now.startUpBytes),
      Received: megabytes(now.bytes),
      Cached: megabytes(now.cachedBytes),
      ...Object.fromEntries(Object.entries(now.drops).map(([reason, count]) => [`Dropped, ${reason}`, count])),
    }),
  };
  const cell = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  $('figures').replaceChildren(...Object.entries(rows).flatMap(([name, value]) => [cell('dt', name), cell('dd', value)]));
}
