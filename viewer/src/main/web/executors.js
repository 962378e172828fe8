// @ts-nocheck
// Gives the viewer an executor on a canvas. Each returns { key, lose } or throws the reason why it cannot.
import { WebGpu } from './webgpu.js';

const EXECUTORS = {
  async webgpu(viewer, canvas, onLost, onError) {
    const device = await WebGpu.open(canvas, onLost, onError);
    const fault = viewer.attachWebGpu(device);
    if (fault) throw new Error(fault);
    return { key: 'webgpu', lose: () => device.close() };
  },
  async webgl2(viewer, canvas, onLost) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false, stencil: false });
    if (!gl) throw new Error('this browser has no WebGL2');
    canvas.addEventListener('webglcontextlost', onLost);
    const fault = viewer.attachWebGl(gl);
    if (fault) throw new Error(fault);
    return { key: 'webgl2', lose: () => gl.getExtension('WEBGL_lose_context').loseContext() };
  },
};

/** Opens the named executor, or else the best that the browser has. */
export async function openExecutor(wanted, viewer, canvas, onLost, onError) {
  if (wanted && !Object.hasOwn(EXECUTORS, wanted)) throw new Error(`there is no executor "${wanted}"`);
  const reasons = [];
  for (const name of wanted ? [wanted] : Object.keys(EXECUTORS)) {
    try {
      return await EXECUTORS[name](viewer, canvas, onLost, onError);
    } catch (error) {
      reasons.push(error.message);
    }
  }
  throw new Error(reasons.join('; '));
}
