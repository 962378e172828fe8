// @ts-nocheck
// The browser's half of the WebGPU executor. WebGpu.java describes the methods; this only passes them on.
const OPTIONAL_FEATURES = ['texture-compression-bc', 'float32-filterable', 'float32-blendable'];
const RAISED_LIMITS = ['maxTextureDimension2D', 'maxColorAttachmentBytesPerSample'];
const ROW_ALIGNMENT = 256;

export class WebGpu {
  #device;
  #context;
  #objects = new Map();
  #error = null;

  /** Opens a device, or throws the reason why there is none. `onLost` is called when it is gone, and `onError` when a call failed. */
  static async open(canvas, onLost, onError) {
    const adapter = await navigator.gpu?.requestAdapter();
    if (!adapter) throw new Error('this browser has no WebGPU');
    const device = await adapter.requestDevice({
      requiredFeatures: OPTIONAL_FEATURES.filter((name) => adapter.features.has(name)),
      requiredLimits: Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]])),
    });
    return new WebGpu(device, canvas, onLost, onError);
  }

  constructor(device, canvas, onLost, onError) {
    this.#device = device;
    this.#context = canvas?.getContext('webgpu');
    this.#context?.configure({ device, format: 'rgba8unorm', usage: GPUTextureUsage.COPY_DST, alphaMode: 'opaque' });
    device.addEventListener('uncapturederror', ({ error }) => {
      this.#error ??= error.message;
      onError?.(error.message);
    });
    device.lost.then(({ message }) => {
      this.#error ??= message || 'the device is lost';
      onLost?.();
    });
  }

  limit(name) {
    return this.#device.limits[name];
  }

  hasFeature(name) {
    return this.#device.features.has(name);
  }

  create(handle, descriptor) {
    this.#objects.set(handle, this.#parse(descriptor));
  }

  release(handle) {
    this.#objects.get(handle).destroy?.();
    this.#objects.delete(handle);
  }

  writeBuffer(buffer, offset, bytes) {
    this.#device.queue.writeBuffer(this.#objects.get(buffer), offset, bytes);
  }

  writeTexture(descriptor, bytes) {
    const { to, layout, size } = this.#parse(descriptor);
    this.#device.queue.writeTexture(to, bytes, layout, size);
  }

  renderPass(descriptor, commands) {
    let at = 0;
    const number = () => commands[at++];
    const object = () => this.#objects.get(number());
    this.#submit((encoder) => {
      const setup = this.#parse(descriptor);
      const pass = encoder.beginRenderPass(setup);
      if (setup.occlusionQuerySet) pass.beginOcclusionQuery(0);
      while (at < commands.length) {
        switch (number()) {
          case 0: pass.setPipeline(object()); break;
          case 1: pass.setBindGroup(0, object(), [number()]); break;
          case 2: pass.setBindGroup(1, object()); break;
          case 3: pass.setVertexBuffer(0, object(), number()); break;
          case 4: pass.setIndexBuffer(object(), 'uint32'); break;
          case 5: pass.setScissorRect(number(), number(), number(), number()); break;
          case 6: pass.setViewport(0, 0, number(), number(), number(), number()); break;
          case 7: pass.setStencilReference(number()); break;
          case 8: pass.setBlendConstant([number(), number(), number(), number()]); break;
          case 9: pass.drawIndexed(number(), number(), number(), number()); break;
          case 10: pass.setVertexBuffer(1, object(), number()); break;
        }
      }
      if (setup.occlusionQuerySet) pass.endOcclusionQuery();
      pass.end();
    });
  }

  copyTexture(descriptor) {
    const { from, to, size } = this.#parse(descriptor);
    this.#submit((encoder) => encoder.copyTextureToTexture(from, to, size));
  }

  present(handle) {
    const texture = this.#objects.get(handle);
    const canvas = { texture: this.#context.getCurrentTexture() };
    this.#submit((encoder) => encoder.copyTextureToTexture({ texture }, canvas, [texture.width, texture.height]));
  }

  error() {
    return this.#error;
  }

  finish() {
    return this.#device.queue.onSubmittedWorkDone();
  }

  /** Resolves to the texture's bytes, in unpadded rows. */
  async read(handle) {
    const texture = this.#objects.get(handle);
    const { width, height } = texture;
    const row = width * (texture.format === 'rgba32float' ? 16 : 4);
    const bytesPerRow = Math.ceil(row / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const padded = await this.#download(bytesPerRow * height, (encoder, buffer) =>
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]));
    const bytes = new Uint8Array(row * height);
    for (let y = 0; y < height; y++) bytes.set(padded.subarray(y * bytesPerRow, y * bytesPerRow + row), row * y);
    return bytes;
  }

  async anyPassed(querySet) {
    const size = BigUint64Array.BYTES_PER_ELEMENT;
    const resolved = this.#device.createBuffer({ size, usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC });
    const count = await this.#download(size, (encoder, buffer) => {
      encoder.resolveQuerySet(this.#objects.get(querySet), 0, 1, resolved, 0);
      encoder.copyBufferToBuffer(resolved, 0, buffer, 0, size);
    });
    resolved.destroy();
    return count.some((byte) => byte !== 0);
  }

  close() {
    this.#device.destroy();
  }

  async #download(size, record) {
    const buffer = this.#device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    this.#submit((encoder) => record(encoder, buffer));
    await buffer.mapAsync(GPUMapMode.READ);
    const bytes = new Uint8Array(buffer.getMappedRange()).slice();
    buffer.destroy();
    return bytes;
  }

  #submit(record) {
    const encoder = this.#device.createCommandEncoder();
    record(encoder);
    this.#device.queue.submit([encoder.finish()]);
  }

  #parse(descriptor) {
    return JSON.parse(descriptor, (_, value) => {
      if (typeof value?.$ === 'number') return this.#objects.get(value.$);
      return value?.$ ? (value.of ? this.#objects.get(value.of) : this.#device)[value.$](value) : value;
    });
  }
}
