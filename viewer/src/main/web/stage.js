// The canvas, the cursor over it, full screen, and the mapping between the page's pixels and the game's.
import { element, notify } from './ui.js';

/** @typedef {{ clientX: number, clientY: number }} Place */
/** @typedef {{ pixels: Uint8Array, width: number, height: number, hotX: number, hotY: number, visible: boolean }} Cursor */

/** Keeps a place on the edge of a pixel from being rounded into the one before. */
const NUDGE = 1e-6;

export class Stage {
  #worker;
  #executor;
  #cursor = { hotX: 0, hotY: 0, visible: false };
  /** @type {Place | null} */
  #pointer = null;
  /**
   * The size of the game's frames, once one is known.
   * @type {{ width: number, height: number } | undefined}
   */
  source;
  /** The size of the canvas in the screen's pixels. */
  size = { width: 0, height: 0 };
  onresize = () => {};

  /**
   * @param {Worker} worker
   * @param {string | null} executor
   */
  constructor(worker, executor) {
    this.#worker = worker;
    this.#executor = executor;
    const stage = element('stage');
    new ResizeObserver(([entry]) => {
      const exact = entry.devicePixelContentBoxSize?.[0];
      const width = exact?.inlineSize ?? Math.round(entry.contentRect.width * devicePixelRatio);
      const height = exact?.blockSize ?? Math.round(entry.contentRect.height * devicePixelRatio);
      this.size = { width: Math.max(1, width), height: Math.max(1, height) };
      worker.postMessage({ type: 'resize', ...this.size });
      this.onresize();
    }).observe(stage);
    stage.addEventListener('pointermove', (event) => {
      if (!document.pointerLockElement) this.showCursorAt(isOnPicture(event) && this.contains(event) ? event : null);
    });
    stage.addEventListener('pointerleave', () => this.showCursorAt(null));
    element('fullscreen').hidden = !document.fullscreenEnabled;
    element('fullscreen').onclick = () => goFullScreen().catch((error) => notify(`No full screen: ${error.message}`));
  }

  /** Hands the worker a new canvas: at the start, for another executor, and after a lost device. */
  attach(executor = this.#executor) {
    this.#executor = executor;
    delete document.body.dataset.frame;
    const fresh = Object.assign(document.createElement('canvas'), { id: 'picture' });
    element('picture').replaceWith(fresh);
    const canvas = fresh.transferControlToOffscreen();
    this.#worker.postMessage({ type: 'attach', canvas, executor: this.#executor }, [canvas]);
  }

  /** @param {Cursor} cursor */
  setCursor({ pixels, width, height, hotX, hotY, visible }) {
    this.#cursor = { hotX, hotY, visible: visible && pixels.length > 0 };
    // A cursor with no image says nothing of the game, so the browser's own stays.
    element('stage').classList.toggle('own-cursor', pixels.length > 0);
    if (pixels.length > 0) {
      const canvas = Object.assign(/** @type {HTMLCanvasElement} */ (element('cursor')), { width, height });
      canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
    }
    this.showCursorAt(this.#pointer);
  }

  /** Whether the game shows a cursor. */
  get hasCursor() {
    return this.#cursor.visible;
  }

  /** Returns the part of the page that shows the game, which is empty until there is a picture. */
  picture() {
    const video = /** @type {HTMLVideoElement} */ (element('video'));
    const shown = !video.hidden && video.videoWidth ? { width: video.videoWidth, height: video.videoHeight } : this.source;
    if (!shown) return new DOMRect();
    const box = element('stage').getBoundingClientRect();
    const scale = Math.min(box.width / shown.width, box.height / shown.height);
    const [width, height] = [scale * shown.width, scale * shown.height];
    return new DOMRect(box.left + (box.width - width) / 2, box.top + (box.height - height) / 2, width, height);
  }

  /**
   * Returns whether a place is on the game's picture, and not on a black bar beside it.
   * @param {Place} place
   */
  contains({ clientX, clientY }) {
    const { left, top, right, bottom } = this.picture();
    return clientX >= left && clientX < right && clientY >= top && clientY < bottom;
  }

  /**
   * Returns where a place is, from 0 to 1 across the game's picture.
   * @param {Place} place
   */
  toPicture({ clientX, clientY }) {
    const { left, top, width, height } = this.picture();
    const inside = (/** @type {number} */ share) => Math.max(0, Math.min(1, share + NUDGE));
    return { x: inside((clientX - left) / width), y: inside((clientY - top) / height) };
  }

  /** @param {Place | null} pointer */
  showCursorAt(pointer) {
    this.#pointer = pointer;
    element('stage').classList.toggle('pointed-at', pointer !== null);
    element('cursor').hidden = !(pointer && this.source && this.#cursor.visible);
    if (pointer && this.source && this.#cursor.visible) {
      const box = element('stage').getBoundingClientRect();
      const scale = this.picture().width / this.source.width;
      const x = pointer.clientX - box.left - scale * this.#cursor.hotX;
      const y = pointer.clientY - box.top - scale * this.#cursor.hotY;
      element('cursor').style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    }
  }
}

/**
 * Returns whether an event is meant for the game, and not for a control that lies over it.
 * @param {Event} event
 */
export function isOnPicture({ target }) {
  return target instanceof Element && target.matches('#stage, #picture, #video');
}

/** The whole page goes, so that its messages do. Esc is then the game's, and holding it leaves. */
async function goFullScreen() {
  element('stage').focus();
  // Browsers are split between two ways to ask for Esc, and each ignores the other's.
  await document.documentElement.requestFullscreen(/** @type {FullscreenOptions} */ ({ keyboardLock: 'browser' }));
  if ('keyboard' in navigator && document.body.dataset.playing !== undefined) {
    await /** @type {{ lock(): Promise<void> }} */ (navigator.keyboard).lock();
  }
}
