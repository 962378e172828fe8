// The middle of the inspector: a target up to a command, from one stream or two, with its tools.
import { button, coalesced, fill, make, menu, swatch } from './dom.js';
import { Camera, differenceOf, imageOf, Picture, shapeOf } from './picture.js';
import { CHANNELS } from './textures.js';

/** @import { Choice } from './address.js' */
/** @import { Ask, Frame, Point, Target } from './types.js' */

/** @type {[string, string][]} */
const HIGHLIGHTS = [['outline', 'Outline'], ['wireframe', 'Wireframe'], ['none', 'No highlight']];

/**
 * Returns the ways in which a target can be shown.
 * @param {Target} target
 * @param {boolean} comparing
 */
export function viewsOf({ depth, stencil }, comparing) {
  /** @type {[string, string][]} */
  const views = depth ? [['depth', 'Depth']] : [...CHANNELS];
  if (stencil) views.push(['stencil', 'Stencil']);
  views.push(['overdraw', 'Overdraw']);
  if (comparing && !depth) views.push(['difference', 'Difference ×8']);
  return views;
}

export class Viewport {
  #ask;
  #choose;
  #camera = new Camera();
  #tools = make('div', 'tools');
  #value = make('output', { id: 'value' });
  #legend = make('span', 'legend');
  /** @type {{ side: number, pixel?: Point }} */
  #pointer = { side: 0 };
  #sides = [0, 1].map((side) => {
    const picture = new Picture(this.#camera, {
      pick: (pixel) => this.#choose({ pixel, tab: 'pixel' }),
      hover: (pixel) => {
        this.#pointer = { side, pixel };
        this.#readValue();
      },
    });
    const caption = make('figcaption', {});
    return { picture, caption, node: make('figure', { hidden: side > 0 }, picture.node, caption) };
  });
  #zooms = make('span', 'zooms',
    button('−', () => this.#sides[0].picture.zoomBy(0.5), 'Zoom out'),
    button('Fit', () => this.#camera.set()),
    button('+', () => this.#sides[0].picture.zoomBy(2), 'Zoom in on the chosen pixel'));
  node = make('section', { id: 'viewport' }, this.#tools, make('div', 'sides', this.#sides.map(({ node }) => node)), make('div', 'readout', this.#value, this.#legend, this.#zooms));

  /**
   * @param {Ask} ask
   * @param {(change: Partial<Choice>) => void} choose
   */
  constructor(ask, choose) {
    this.#ask = ask;
    this.#choose = choose;
  }

  /**
   * @param {Frame} frame
   * @param {Choice} choice
   * @param {boolean} comparing
   * @param {HTMLElement[]} more
   */
  showTools({ frame, targets }, { target, view, highlight, whole }, comparing, more) {
    const focused = this.#tools.contains(document.activeElement) ? [...this.#tools.children].indexOf(/** @type {Element} */ (document.activeElement)) : -1;
    fill(this.#tools,
      menu('Target', targets.map(({ label, format, width, height }, index) => [index, `${label} · ${width}×${height} ${format.replace('D3DFMT_', '')}`]), target, (index) => this.#choose({ target: Number(index) })),
      menu('View', viewsOf(targets[target], comparing), view, (view) => this.#choose({ view })),
      menu('How much of the frame', [['', 'Up to command'], ['whole', 'Whole frame']], whole ? 'whole' : '', (value) => this.#choose({ whole: Boolean(value) })),
      menu('Highlight', HIGHLIGHTS, highlight, (highlight) => this.#choose({ highlight })),
      button('Save', () => this.#sides[0].picture.save(`frame-${frame}.png`), 'Save as PNG'),
      more);
    if (focused >= 0) /** @type {HTMLElement} */ (this.#tools.children[focused]).focus();
  }

  /**
   * @param {Frame[]} frames one for each stream
   * @param {string[]} names
   * @param {Choice} choice
   */
  async showPictures(frames, names, { command, target, view, whole }) {
    const answers = [];
    for (const [side, { commands, targets }] of frames.entries()) {
      const until = Math.min(whole ? Infinity : (command ?? Infinity), commands.length);
      const question = { about: 'picture', side, target, command: until, view: view === 'difference' ? 'rgb' : view };
      answers.push(targets[target] && (await this.#ask(question)));
    }
    const images = answers.map((answer) => answer && imageOf(answer));
    this.#sides.forEach(({ picture, caption, node }, side) => {
      const isDifference = view === 'difference' && side === 1;
      node.hidden = side >= frames.length;
      caption.textContent = frames.length < 2 ? '' : isDifference ? `Difference from ${names[side]}` : names[side];
      picture.show(isDifference ? differenceOf(images[0], images[1]) : images[side]);
    });
    /** @type {{ black: number, white: number, scale?: string[] }} */
    const { black, white, scale } = answers[0];
    const stretched = !scale && (black !== 0 || white !== 1) && `black ${Number(black.toPrecision(6))}, white ${Number(white.toPrecision(6))}`;
    fill(this.#legend, stretched, scale?.flatMap((colour, i) => [swatch(colour), i < scale.length - 1 ? `${i} ` : `${i}+`]));
  }

  /**
   * @param {Frame[]} frames
   * @param {Choice} choice
   */
  async showOutline(frames, { command = 0, target, highlight }) {
    for (const [side, { commands, passes }] of frames.entries()) {
      const drawsHere = commands[command - 1]?.kind === 'Draw' && passes.find(({ last }) => command <= last)?.targets.includes(target);
      const shape = drawsHere && highlight !== 'none' ? shapeOf(await this.#ask({ about: 'outline', side, command })) : undefined;
      this.#sides[side].picture.mark({ shape, style: highlight });
    }
  }

  /** @param {Point | undefined} pixel */
  showPixel(pixel) {
    this.#sides.forEach(({ picture }) => picture.mark({ pixel }));
  }

  #readValue = coalesced(async () => {
    const { side, pixel } = this.#pointer;
    const text = pixel && (await this.#ask({ about: 'value', of: 'picture', side, ...pixel }).catch(() => ({}))).text;
    fill(this.#value, pixel && text && [`${pixel.x}, ${pixel.y} `, /^[\dA-F]{8}$/.test(text) && swatch(text), text]);
  });
}
