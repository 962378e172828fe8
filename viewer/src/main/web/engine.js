// @ts-nocheck
// Loads the project's Java, compiled to WebAssembly, and the two libraries that it calls.
/* global hashwasm */
import './lib/sha256.js';
import { load } from './classes.wasm-runtime.js';
import { loadZstandard } from './zstandard.js';

/** Returns the viewer of Viewer.java, which calls `host` as Host.java says, and Zstandard. */
export async function loadEngine(host) {
  const [java, sha256, zstandard] = await Promise.all([
    load(new URL('viewer.wasm', import.meta.url).href),
    hashwasm.createSHA256(),
    loadZstandard(),
  ]);
  globalThis.w3csSha256 = sha256;
  return { viewer: new java.exports.Viewer(host, zstandard), zstandard };
}
