// A command's textures, by level, face and channel.
import { button, coalesced, fill, hint, make, menu, size } from './dom.js';
import { Camera, imageOf, Picture } from './picture.js';

/** @import { Ask, Command, Point, Texture } from './types.js' */

/** @type {[string, string][]} */
export const CHANNELS = [['rgb', 'RGB'], ['rgba', 'RGBA'], ['r', 'Red'], ['g', 'Green'], ['b', 'Blue'], ['a', 'Alpha']];
const FACES = ['+X', '−X', '+Y', '−Y', '+Z', '−Z'];

export class TexturePanel {
  #ask;
  #list = make('div', 'choices');
  #tools = make('div', 'tools');
  #value = make('p', 'hint');
  #camera = new Camera();
  /** @type {Point | undefined} */
  #pointer;
  #picture = new Picture(this.#camera, {
    hover: (pixel) => {
      this.#pointer = pixel;
      this.#readValue();
    },
    pick: (pixel) => {
      this.#pointer = pixel;
      this.#readValue();
    },
  });
  node = make('div', 'textures', this.#list, this.#tools, this.#picture.node, this.#value);
  /** @type {Command | undefined} */
  #command;
  #choice = { sampler: 0, level: 0, layer: 0, view: 'rgba' };

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /**
   * @param {Command} command
   * @param {number} [sampler]
   */
  show(command, sampler = this.#choice.sampler) {
    this.#command = command;
    this.#camera.set();
    return this.#choose({ sampler, level: 0, layer: 0 });
  }

  /** @param {Partial<{ sampler: number, level: number, layer: number, view: string }>} change */
  async #choose(change) {
    const { command, textures } = this.#command ?? { command: 0, textures: [] };
    const choice = Object.assign(this.#choice, change);
    const texture = textures.find(({ sampler }) => sampler === choice.sampler) ?? textures.at(0);
    this.#tools.hidden = this.#picture.node.hidden = this.#value.hidden = !texture;
    fill(this.#list, texture ? textures.map((each) => this.#entry(each, each === texture)) : hint('This command has no texture.'));
    if (!texture) return;
    const layers = texture.cube ? FACES.length : Math.max(1, texture.layers >> choice.level);
    Object.assign(choice, { sampler: texture.sampler, layer: Math.min(choice.layer, layers - 1) });
    const side = (/** @type {number} */ length, /** @type {number} */ level) => Math.max(1, length >> level);
    fill(this.#tools,
      menu('Mip level', numbered(texture.levels, (i) => `Mip ${i}: ${side(texture.width, i)}×${side(texture.height, i)}`), choice.level, (level) => this.#choose({ level: Number(level) })),
      texture.layers > 1 && menu('Face or slice', numbered(layers, (i) => (texture.cube ? `Face ${FACES[i]}` : `Slice ${i}`)), choice.layer, (layer) => this.#choose({ layer: Number(layer) })),
      menu('Channels', CHANNELS, choice.view, (view) => this.#choose({ view })),
      button('Save', () => this.#picture.save(`${texture.name.replace(' ', '-')}.png`), 'Save as PNG'));
    try {
      this.#picture.show(imageOf(await this.#ask({ about: 'texture', command, ...choice })));
      this.#value.textContent = '';
    } catch (error) {
      this.#picture.show(undefined);
      this.#value.textContent = String(error);
    }
  }

  /**
   * @param {Texture} texture
   * @param {boolean} isChosen
   */
  #entry({ sampler, samplerName, name, shape, bytes }, isChosen) {
    return make('button', { type: 'button', ariaPressed: String(isChosen), onclick: () => this.#choose({ sampler, level: 0, layer: 0 }) },
      make('b', {}, `${samplerName}: ${name}`),
      make('small', {}, shape, bytes !== undefined && `; ${size(bytes)} on the wire`));
  }

  #readValue = coalesced(async () => {
    const pixel = this.#pointer;
    this.#value.textContent = pixel ? `${pixel.x}, ${pixel.y}: ${(await this.#ask({ about: 'value', of: 'texture', ...pixel })).text}` : '';
  });
}

/**
 * @param {number} length
 * @param {(index: number) => string} name
 * @returns {[number, string][]}
 */
const numbered = (length, name) => Array.from({ length }, (_, i) => [i, name(i)]);
