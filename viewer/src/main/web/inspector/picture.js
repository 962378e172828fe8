// An image that can be zoomed, moved and clicked, with a draw's outline and the chosen pixel over it.
import { download, make } from './dom.js';
import { painter, watchGestures } from './gestures.js';

/** @import { Point } from './types.js' */
/** @typedef {{ area: Path2D, edges: Path2D, window: [number, number, number, number] }} Shape */

const MOST_ZOOM = 64;
const GRID_FROM_ZOOM = 12;
const HIGHLIGHT = '#ff4fd8';
const OUTLINE_PIXELS = 2;
const CHECK_PIXELS = 8;

/** Which part of an image is in view. Pictures that share one move together. */
export class Camera {
  /** @type {number | undefined} CSS pixels for each of the image's, or nothing while it is fitted */
  zoom;
  centre = { x: 0, y: 0 };
  /** @type {Set<() => void>} */
  watchers = new Set();

  /** @param {number} [zoom] */
  set(zoom, centre = this.centre) {
    Object.assign(this, { zoom, centre });
    this.watchers.forEach((repaint) => repaint());
  }
}

export class Picture {
  node = make('canvas', 'picture');
  /** @type {ImageData | undefined} */
  data;
  #image = new OffscreenCanvas(1, 1);
  #camera;
  #repaint = painter(this.node, (context, width, height) => this.#paint(context, width, height));
  /** @type {{ shape?: Shape, style?: string, pixel?: Point }} */
  #marks = {};

  /**
   * @param {Camera} camera
   * @param {{ pick?(pixel: Point): void, hover(pixel?: Point): void }} on
   */
  constructor(camera, on) {
    this.#camera = camera;
    camera.watchers.add(this.#repaint);
    watchGestures(this.node, {
      drag: (dx, dy) => {
        const { zoom, centre } = this.#view();
        camera.set(zoom, { x: centre.x - dx / zoom, y: centre.y - dy / zoom });
      },
      zoom: (factor, at) => this.zoomBy(factor, at),
      click: (at) => {
        const pixel = this.#pixelAt(at);
        if (pixel) on.pick?.(pixel);
      },
      hover: (at) => on.hover(at && this.#pixelAt(at)),
    });
  }

  /** @param {ImageData | undefined} data */
  show(data) {
    if (data && this.data && (data.width !== this.data.width || data.height !== this.data.height)) this.#camera.set();
    this.data = data;
    if (data) Object.assign(this.#image, { width: data.width, height: data.height }).getContext('2d')?.putImageData(data, 0, 0);
    this.#repaint();
  }

  /** @param {{ shape?: Shape, style?: string, pixel?: Point }} marks */
  mark(marks) {
    Object.assign(this.#marks, marks);
    this.#repaint();
  }

  /**
   * Zooms about a place on the canvas, or else about the chosen pixel.
   * @param {number} factor
   * @param {Point} [at]
   */
  zoomBy(factor, at) {
    const { zoom, centre, fitted } = this.#view();
    const next = Math.min(Math.max(MOST_ZOOM, fitted), zoom * factor);
    const pixel = this.#marks.pixel;
    if (next <= Math.min(1, fitted)) return this.#camera.set(fitted > 1 ? 1 : undefined, this.#middle());
    if (!at) return this.#camera.set(next, pixel ? { x: pixel.x + 0.5, y: pixel.y + 0.5 } : centre);
    const fixed = this.#toImage(at);
    const keep = zoom / next;
    this.#camera.set(next, { x: fixed.x + (centre.x - fixed.x) * keep, y: fixed.y + (centre.y - fixed.y) * keep });
  }

  /** @param {string} name */
  async save(name) {
    download(name, await this.#image.convertToBlob());
  }

  #middle() {
    return { x: this.#image.width / 2, y: this.#image.height / 2 };
  }

  #view() {
    const fitted = Math.min(this.node.clientWidth / this.#image.width, this.node.clientHeight / this.#image.height);
    const { zoom, centre } = this.#camera;
    return zoom ? { zoom, centre, fitted } : { zoom: fitted, centre: this.#middle(), fitted };
  }

  /** @param {Point} at */
  #toImage({ x, y }) {
    const { zoom, centre } = this.#view();
    return { x: centre.x + (x - this.node.clientWidth / 2) / zoom, y: centre.y + (y - this.node.clientHeight / 2) / zoom };
  }

  /** @param {Point} at */
  #pixelAt(at) {
    const { x, y } = this.#toImage(at);
    const inside = this.data && x >= 0 && y >= 0 && x < this.data.width && y < this.data.height;
    return inside ? { x: Math.floor(x), y: Math.floor(y) } : undefined;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   */
  #paint(context, width, height) {
    if (!this.data) return;
    const { zoom, centre } = this.#view();
    context.translate(width / 2 - centre.x * zoom, height / 2 - centre.y * zoom);
    context.scale(zoom, zoom);
    const { shape, style, pixel } = this.#marks;
    if (shape && style === 'outline') outline(context, shape, zoom);
    context.globalCompositeOperation = 'destination-over';
    if (shape && style === 'wireframe') within(context, shape, () => stroke(context, shape.edges, HIGHLIGHT, 0.75 / zoom));
    if (zoom >= GRID_FROM_ZOOM) stroke(context, grid(this.#toImage({ x: 0, y: 0 }), this.#toImage({ x: width, y: height })), '#0003', 1 / zoom);
    context.imageSmoothingEnabled = zoom * devicePixelRatio < 2;
    context.imageSmoothingQuality = 'high';
    context.drawImage(this.#image, 0, 0);
    context.fillStyle = checks(context, zoom);
    context.fillRect(0, 0, this.data.width, this.data.height);
    context.globalCompositeOperation = 'source-over';
    if (pixel) crosshair(context, pixel, zoom);
  }
}

/**
 * Turns the worker's polygons into paths.
 * @param {{ words: Int32Array<ArrayBuffer>, window: [number, number, number, number] }} answer
 * @returns {Shape}
 */
export function shapeOf({ words, window }) {
  const numbers = new Float32Array(words.buffer);
  const [area, edges] = [new Path2D(), new Path2D()];
  for (let at = 0; at < numbers.length; at += 1 + 2 * numbers[at]) {
    const points = Array.from({ length: numbers[at] }, (_, i) => [numbers[at + 1 + 2 * i], numbers[at + 2 + 2 * i]]);
    const turn = points.reduce((sum, [x, y], i) => sum + x * points[(i + 1) % points.length][1] - y * points[(i + 1) % points.length][0], 0);
    // Polygons that run opposite ways would cancel where they overlap.
    if (turn < 0) points.reverse();
    for (const path of points.length > 2 ? [area, edges] : [edges]) {
      points.forEach(([x, y], i) => (i === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
      if (points.length > 0) path.lineTo(points[0][0], points[0][1]);
    }
  }
  return { area, edges, window };
}

/**
 * Draws a border round a shape on an empty canvas: its edges thickly, and then a hole where it is.
 * @param {CanvasRenderingContext2D} context
 * @param {Shape} shape
 * @param {number} zoom
 */
function outline(context, shape, zoom) {
  within(context, shape, () => {
    stroke(context, shape.edges, HIGHLIGHT, (2 * OUTLINE_PIXELS) / zoom);
    context.globalCompositeOperation = 'destination-out';
    context.fill(shape.area);
    context.fill(shape.area); // again, for the seams that antialiasing leaves
    context.globalCompositeOperation = 'source-over';
    context.fillStyle = `${HIGHLIGHT}26`;
    context.fill(shape.area);
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Shape} shape
 * @param {() => void} paint
 */
function within(context, shape, paint) {
  context.save();
  context.beginPath();
  context.rect(...shape.window);
  context.clip();
  paint();
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} strokeStyle
 * @param {number} lineWidth
 */
function stroke(context, path, strokeStyle, lineWidth) {
  Object.assign(context, { strokeStyle, lineWidth, lineJoin: 'bevel', lineCap: 'square' });
  context.stroke(path);
}

/**
 * Returns the pattern that shows through what is not opaque.
 * @param {CanvasRenderingContext2D} context
 * @param {number} zoom
 */
function checks(context, zoom) {
  const tile = new OffscreenCanvas(2 * CHECK_PIXELS, 2 * CHECK_PIXELS);
  const brush = /** @type {OffscreenCanvasRenderingContext2D} */ (tile.getContext('2d'));
  for (const i of [0, 1, 2, 3]) {
    brush.fillStyle = i % 3 === 0 ? '#2a323e' : '#3c4655';
    brush.fillRect((i % 2) * CHECK_PIXELS, (i >> 1) * CHECK_PIXELS, CHECK_PIXELS, CHECK_PIXELS);
  }
  const pattern = /** @type {CanvasPattern} */ (context.createPattern(tile, 'repeat'));
  pattern.setTransform(new DOMMatrix().scale(1 / zoom));
  return pattern;
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function grid(from, to) {
  const path = new Path2D();
  for (let x = Math.ceil(from.x); x < to.x; x++) path.rect(x, from.y, 0, to.y - from.y);
  for (let y = Math.ceil(from.y); y < to.y; y++) path.rect(from.x, y, to.x - from.x, 0);
  return path;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} pixel
 * @param {number} zoom
 */
function crosshair(context, { x, y }, zoom) {
  const near = Math.max(0.5, 3 / zoom) + 1 / zoom;
  const far = near + 8 / zoom;
  const path = new Path2D();
  path.rect(x + 0.5 - near, y + 0.5 - near, 2 * near, 2 * near);
  for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
    path.moveTo(x + 0.5 + dx * near, y + 0.5 + dy * near);
    path.lineTo(x + 0.5 + dx * far, y + 0.5 + dy * far);
  }
  stroke(context, path, '#000', 3.5 / zoom);
  stroke(context, path, '#fff', 1.5 / zoom);
}

/** @param {{ words: Int32Array<ArrayBuffer>, width: number }} answer */
export const imageOf = ({ words, width }) => new ImageData(new Uint8ClampedArray(words.buffer), width);

/**
 * Returns how far two images of one size are apart, 8 times brighter, as `w3cs diff` writes it.
 * @param {ImageData | undefined} a
 * @param {ImageData | undefined} b
 */
export function differenceOf(a, b) {
  if (!a || !b || a.width !== b.width || a.height !== b.height) return undefined;
  const gaps = new ImageData(a.width, a.height);
  const [first, second, out] = [a.data, b.data, gaps.data];
  for (let i = 0; i < out.length; i++) out[i] = i % 4 === 3 ? 255 : 8 * Math.abs(first[i] - second[i]);
  return gaps;
}
