// The keyboard, pasted text, and the on-screen keyboard of a phone with a row of the keys that it lacks.
import { element, notify } from './ui.js';

/** As the server's limit. */
const LONGEST_TEXT = 4096;
/** An on-screen keyboard reports Backspace only if there is something to delete. */
const PADDING = ' '.repeat(64);

/** @param {import('./hands.js').Hands} hands */
export function forwardKeys(hands) {
  const typing = /** @type {HTMLTextAreaElement} */ (element('typing'));
  const isOurs = (/** @type {Event} */ { target }) => target === element('stage') || target === typing;

  hands.on('keydown', (event) => {
    const { code, key, ctrlKey, altKey, metaKey } = event;
    // In a game that has captured the mouse, Ctrl and V are two actions.
    const pastes = ctrlKey && !altKey && key.toLowerCase() === 'v' && !document.pointerLockElement;
    const writes = event.target === typing && (event.isComposing || (key.length === 1 && !ctrlKey && !altKey));
    // macOS reports no release of a key that went down with Command.
    if (!isOurs(event) || !code || code === 'Unidentified' || metaKey || pastes || writes) return;
    event.preventDefault();
    hands.press(code, true);
  });
  hands.on('keyup', (event) => {
    if (hands.held.has(event.code)) event.preventDefault();
    hands.press(event.code, false);
  });
  document.addEventListener('paste', (event) => {
    if (document.activeElement !== element('stage') && document.activeElement !== typing) return;
    event.preventDefault();
    const text = [...(event.clipboardData?.getData('text/plain') ?? '')];
    if (text.length > LONGEST_TEXT) notify(`Nothing was pasted: the text has more than ${LONGEST_TEXT} characters.`);
    else if (text.length > 0) hands.type(text.join(''));
    else hands.tap('KeyV');
  }, { signal: hands.signal });

  forwardWriting(hands, typing);
  forwardKeyRow(hands, typing);
}

/**
 * Such keyboards compose and correct whole words, so the game gets the difference between the text before and after.
 * @param {import('./hands.js').Hands} hands
 * @param {HTMLTextAreaElement} typing
 */
function forwardWriting(hands, typing) {
  let before = [...PADDING];
  const reset = () => (before = [...(typing.value = PADDING)]);
  typing.addEventListener('focus', reset, { signal: hands.signal });
  typing.addEventListener('input', (event) => {
    const after = [...typing.value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    for (let gone = same; gone < before.length; gone++) {
      hands.press('Backspace', true);
      hands.press('Backspace', false);
    }
    const added = after.slice(same).join('');
    const modified = ['ControlLeft', 'AltLeft', 'ShiftLeft'].some((code) => hands.held.has(code));
    if (modified && /^[a-z\d]$/i.test(added)) hands.tap(/\d/.test(added) ? `Digit${added}` : `Key${added.toUpperCase()}`);
    else if (added) hands.type(added);
    before = after;
    if (!(event instanceof InputEvent && event.isComposing) && after.length < PADDING.length / 2) reset();
  }, { signal: hands.signal });
}

/**
 * @param {import('./hands.js').Hands} hands
 * @param {HTMLTextAreaElement} typing
 */
function forwardKeyRow(hands, typing) {
  const { signal } = hands;
  const row = element('keys');
  const show = (/** @type {boolean} */ shown) => {
    row.hidden = !shown;
    element('keyboard').ariaExpanded = String(shown);
  };
  element('keyboard').addEventListener('click', () => {
    show(Boolean(row.hidden));
    (row.hidden ? element('stage') : typing).focus();
  }, { signal });
  signal.addEventListener('abort', () => show(false));

  const modifiers = row.querySelectorAll('button[aria-pressed]');
  const showModifiers = () => {
    for (const key of modifiers) key.ariaPressed = String(hands.held.has(key.getAttribute('value') ?? ''));
  };
  for (const type of /** @type {const} */ (['input', 'focusout'])) hands.on(type, () => setTimeout(showModifiers));
  for (const type of ['pointerdown', 'pointerup', 'pointercancel', 'pointerout', 'mousedown']) {
    row.addEventListener(type, (event) => {
      const key = event.target;
      event.preventDefault(); // the focus stays, and with it the phone's keyboard
      if (!(key instanceof HTMLButtonElement) || type === 'mousedown') return;
      // A modifier stays down until it is touched again.
      if (key.ariaPressed === null) hands.press(key.value, type === 'pointerdown');
      else if (type === 'pointerdown') hands.press(key.value, !hands.held.has(key.value));
      showModifiers();
    }, { signal });
  }
}
