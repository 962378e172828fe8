// @ts-nocheck
// The canvas, the cursor over it, and the mapping between the page's pixels and the game's.
import { $ } from './ui.js';

export class Stage {
  #worker;
  #executor;
  #cursor = { visible: false };
  #pointer;
  /** The size of the game's frames, once one is known. */
  source;

  constructor(worker, executor) {
    this.#worker = worker;
    this.#executor = executor;
    new ResizeObserver(([entry]) => {
      const exact = entry.devicePixelContentBoxSize?.[0];
      const width = exact?.inlineSize ?? Math.round(entry.contentRect.width * devicePixelRatio);
      const height = exact?.blockSize ?? Math.round(entry.contentRect.height * devicePixelRatio);
      worker.postMessage({ type: 'resize', width: Math.max(1, width), height: Math.max(1, height) });
    }).observe($('stage'));
    $('stage').addEventListener('pointermove', (event) => this.#follow(event.target === $('picture') && event));
    $('stage').addEventListener('pointerleave', () => this.#follow(null));
  }

  /** Hands the worker a new canvas: at the start, for another executor, and after a lost device. */
  attach(executor = this.#executor) {
    this.#executor = executor;
    delete document.body.dataset.frame;
    const fresh = Object.assign(document.createElement('canvas'), { id: 'picture' });
    $('picture').replaceWith(fresh);
    const canvas = fresh.transferControlToOffscreen();
    this.#worker.postMessage({ type: 'attach', canvas, executor: this.#executor }, [canvas]);
  }

  setCursor(cursor) {
    this.#cursor = { ...cursor, visible: cursor.visible && cursor.pixels.length > 0 };
    if (cursor.pixels.length > 0) {
      const image = new ImageData(new Uint8ClampedArray(cursor.pixels), cursor.width);
      Object.assign($('cursor'), { width: cursor.width, height: cursor.height }).getContext('2d').putImageData(image, 0, 0);
    }
    this.#follow(this.#pointer);
  }

  /** Returns where a pointer is, from 0 to 1 across the game's picture. */
  toPicture({ clientX, clientY }) {
    const { left, top, scale } = this.#letterbox();
    const inside = (value, length) => Math.max(0, Math.min(1, value / scale / length));
    return { x: inside(clientX - left, this.source.width), y: inside(clientY - top, this.source.height) };
  }

  #letterbox() {
    const box = $('stage').getBoundingClientRect();
    const scale = Math.min(box.width / this.source.width, box.height / this.source.height);
    const left = box.left + (box.width - scale * this.source.width) / 2;
    return { box, scale, left, top: box.top + (box.height - scale * this.source.height) / 2 };
  }

  #follow(pointer) {
    this.#pointer = pointer;
    $('cursor').hidden = !(pointer && this.source && this.#cursor.visible);
    if (!$('cursor').hidden) {
      const { box, scale } = this.#letterbox();
      const x = pointer.clientX - box.left - scale * this.#cursor.hotX;
      const y = pointer.clientY - box.top - scale * this.#cursor.hotY;
      $('cursor').style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    }
  }
}
