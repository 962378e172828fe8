// Drags, pinches, the wheel and clicks on an element, by mouse or by touch.

/** @import { Point } from './types.js' */

const CLICK_PIXELS = 5;
const WHEEL_RATE = 0.002;

/**
 * Places are in CSS pixels from the element's top left.
 * @param {HTMLElement} node
 * @param {{ drag(dx: number, dy: number): void, zoom(factor: number, at: Point): void, click?(at: Point): void, hover?(at?: Point): void }} on
 */
export function watchGestures(node, on) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  let travelled = 0;
  /** @param {MouseEvent} event */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = node.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  node.onpointerdown = (event) => {
    if (event.button !== 0) return;
    node.setPointerCapture(event.pointerId);
    travelled = down.size === 0 ? 0 : Infinity;
    down.set(event.pointerId, placeOf(event));
  };
  node.onpointermove = (event) => {
    const [from, to] = [down.get(event.pointerId), placeOf(event)];
    if (!from) return on.hover?.(to);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    down.set(event.pointerId, to);
    travelled += Math.hypot(to.x - from.x, to.y - from.y);
    if (other) on.zoom(Math.hypot(to.x - other.x, to.y - other.y) / (Math.hypot(from.x - other.x, from.y - other.y) || 1), other);
    else if (travelled > CLICK_PIXELS) on.drag(to.x - from.x, to.y - from.y);
  };
  node.onpointerup = (event) => {
    if (down.delete(event.pointerId) && travelled <= CLICK_PIXELS) on.click?.(placeOf(event));
  };
  node.onpointercancel = (event) => down.delete(event.pointerId);
  node.onpointerleave = () => on.hover?.();
  node.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    on.zoom(Math.exp(-pixels * WHEEL_RATE), placeOf(event));
  };
}

/**
 * Returns a function that has a canvas painted at the next refresh, as it also is when its size changes. The context is
 * scaled to CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {(context: CanvasRenderingContext2D, width: number, height: number) => void} paint
 */
export function painter(canvas, paint) {
  let requested = false;
  const request = () => {
    if (requested) return;
    requested = true;
    requestAnimationFrame(() => {
      requested = false;
      const { clientWidth: width, clientHeight: height } = canvas;
      const context = canvas.getContext('2d');
      if (!context || !width || !height) return;
      Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
      context.scale(devicePixelRatio, devicePixelRatio);
      paint(context, width, height);
    });
  };
  new ResizeObserver(request).observe(canvas);
  return request;
}
