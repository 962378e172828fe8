// A draw's vertices, as a mesh that can be turned and as a table.
import { button, count, download, fill, make, row, table } from './dom.js';
import { painter, watchGestures } from './gestures.js';

/** @import { Ask } from './types.js' */

const TURN_RATE = 0.01;
/** More triangles than this are drawn as one path of edges, without shading. */
const MOST_SHADED = 20_000;
const DIGITS = 6;

export class MeshPanel {
  #ask;
  #canvas = make('canvas', { className: 'mesh', title: 'Drag to turn, and scroll or pinch to zoom' });
  #tools = make('div', 'tools');
  #table = make('div', 'vertices');
  node = make('div', {}, this.#canvas, this.#tools, this.#table);
  #repaint = painter(this.#canvas, (context, width, height) => this.#paint(context, width, height));
  #command = 0;
  #mesh = { positions: new Float32Array(), corners: new Int32Array(), each: 3, flip: 1 };
  #view = { yaw: 0, pitch: 0, zoom: 1 };
  #vertex = -1;

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    watchGestures(this.#canvas, {
      drag: (dx, dy) => this.#move({ yaw: this.#view.yaw - dx * TURN_RATE, pitch: this.#view.pitch - dy * TURN_RATE }),
      zoom: (factor) => this.#move({ zoom: Math.max(0.25, Math.min(64, this.#view.zoom * factor)) }),
    });
  }

  /** @param {number} command */
  async show(command) {
    const { words, floats, corners, onScreen } = await this.#ask({ about: 'mesh', command });
    this.#command = command;
    this.#vertex = -1;
    this.#mesh = { positions: centred(new Float32Array(words.buffer, 0, floats)), corners: words.subarray(floats), each: corners, flip: onScreen ? -1 : 1 };
    this.#move({ yaw: onScreen ? 0 : 0.6, pitch: onScreen ? 0 : -0.45, zoom: 1 });
    await this.#list(0);
  }

  /** @param {Partial<{ yaw: number, pitch: number, zoom: number }>} change */
  #move(change) {
    Object.assign(this.#view, change);
    this.#repaint();
  }

  /**
   * @param {number} first
   * @param {number} [page] how many rows the worker gives at once
   */
  async #list(first, page) {
    const command = this.#command;
    /** @type {{ count: number, columns: string[], rows: string[][] }} */
    const { count: total, columns, rows } = await this.#ask({ about: 'vertices', command, first });
    const step = page ?? rows.length;
    const turn = (/** @type {string} */ text, /** @type {number} */ to) =>
      Object.assign(button(text, () => this.#list(to, step)), { disabled: to < 0 || to >= total });
    const save = (/** @type {'gltf' | 'csv'} */ kind) => async () => download(`command-${command}.${kind}`, (await this.#ask({ about: 'files', command }))[kind]);
    fill(this.#tools,
      make('span', 'hint', rows.length < total ? `${first}–${first + rows.length - 1} of ${total.toLocaleString('en')}` : count(total, 'row')),
      rows.length < total && [turn('‹', first - step), turn('›', first + step)],
      button('glTF', save('gltf'), 'Save the mesh'),
      button('CSV', save('csv'), 'Save the table'));
    fill(this.#table, table(['#', ...columns], rows.map((cells, i) => {
      const line = row([first + i, ...cells.map((cell) => make('span', { title: cell }, cell.includes('.') ? Number(Number(cell).toPrecision(DIGITS)) : cell))]);
      line.onpointerenter = () => {
        this.#vertex = first + i;
        this.#repaint();
      };
      return line;
    })));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   */
  #paint(context, width, height) {
    const { corners, each } = this.#mesh;
    const points = this.#turned((this.#view.zoom * Math.min(width, height)) / 2.1);
    const primitives = Array.from({ length: corners.length / each }, (_, i) => [...corners.subarray(each * i, each * (i + 1))].map((vertex) => points[vertex]));
    const trace = (/** @type {number[][]} */ shape) => [...shape, shape[0]].forEach(([x, y], i) => (i ? context.lineTo(x, y) : context.moveTo(x, y)));
    context.translate(width / 2, height / 2);
    Object.assign(context, { strokeStyle: each === 3 ? '#5eead488' : '#5eead4', lineWidth: [3, 1, 0.5][each - 1], lineCap: 'square', lineJoin: 'bevel' });
    if (each === 3 && primitives.length <= MOST_SHADED) {
      const depth = (/** @type {number[][]} */ [a, b, c]) => a[2] + b[2] + c[2];
      for (const triangle of primitives.sort((a, b) => depth(b) - depth(a))) {
        context.beginPath();
        trace(triangle);
        context.fillStyle = `hsl(205 25% ${12 + 26 * facing(triangle)}%)`;
        context.fill();
        context.stroke();
      }
    } else {
      primitives.forEach(trace);
      context.stroke();
    }
    const chosen = points[this.#vertex];
    context.fillStyle = '#ff4fd8';
    if (chosen) context.fillRect(chosen[0] - 3, chosen[1] - 3, 6, 6);
  }

  /**
   * Returns x and y on the canvas and the depth of each vertex, as seen along z in Direct3D's left-handed space.
   * @param {number} scale
   */
  #turned(scale) {
    const { positions, flip } = this.#mesh;
    const { yaw, pitch } = this.#view;
    return Array.from({ length: positions.length / 3 }, (_, i) => {
      const [x, y, z] = [positions[3 * i], flip * positions[3 * i + 1], positions[3 * i + 2]];
      const away = z * Math.cos(yaw) - x * Math.sin(yaw);
      const across = x * Math.cos(yaw) + z * Math.sin(yaw);
      return [scale * across, -scale * (y * Math.cos(pitch) - away * Math.sin(pitch)), scale * (y * Math.sin(pitch) + away * Math.cos(pitch))];
    });
  }
}

/**
 * Returns 1 for a triangle that is seen square on, down to 0 for one that is seen from the side.
 * @param {number[][]} triangle
 */
function facing([a, b, c]) {
  const [u, v] = [b, c].map((point) => point.map((value, axis) => value - a[axis]));
  const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  return Math.abs(normal[2]) / Math.hypot(...normal) || 0;
}

/**
 * Moves and scales positions into a sphere of radius 1.
 * @param {Float32Array<ArrayBuffer>} positions
 */
function centred(positions) {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  positions.forEach((value, i) => {
    if (Number.isFinite(value)) [low[i % 3], high[i % 3]] = [Math.min(low[i % 3], value), Math.max(high[i % 3], value)];
  });
  const radius = Math.hypot(...high.map((value, axis) => value - low[axis])) / 2 || 1;
  return positions.map((value, i) => (value - (low[i % 3] + high[i % 3]) / 2) / radius);
}
