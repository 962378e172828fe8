// @ts-nocheck
// Zstandard's decoder as WebAssembly, in the shape that WasmZstandard.java expects.
import { Module } from './lib/zstd.js';

const FILE_MAGICS = [[0x28, 0xb5, 0x2f, 0xfd], [0x50, 0x2a, 0x4d, 0x18]]; // pzstd starts with a frame to skip
const BLOCK_BYTES = 128 << 10; // the most that a block holds, and more than any run of zeros in a stream
const LARGEST_FILE = 1 << 30;
const TARGET_TOO_SMALL = -70; // ZSTD_error_dstSize_tooSmall

/** Returns a block of the library's memory, with a zero byte before it. */
function allocate(length) {
  const start = Module._malloc(length + 1);
  if (!start) throw new Error('Zstandard has run out of memory');
  Module.HEAPU8[start] = 0;
  return { at: start + 1, length };
}

const free = (block) => block && Module._free(block.at - 1);
const view = (at, length) => Module.HEAPU8.subarray(at, at + length);

export async function loadZstandard() {
  await new Promise((resolve, reject) => {
    Module.onRuntimeInitialized = resolve;
    Module.onAbort = reject;
    Module.init(new URL('lib/zstd.wasm', import.meta.url).href);
  });
  const context = Module._ZSTD_createDCtx();
  let source, target;

  function input(length) {
    free(source);
    source = undefined;
    source = allocate(length);
    return view(source.at, length);
  }

  /** Returns the content of the input, or the library's negative error code. */
  function run(dictionary, room, zeroed = false) {
    free(target);
    target = undefined;
    target = allocate(room);
    if (zeroed) view(target.at, room).fill(0);
    // Matches count back from a dictionary's end, so the zero before it changes none. It keeps content that starts with
    // the dictionary magic from being parsed as a trained dictionary.
    const prefix = dictionary ? [dictionary.at - 1, dictionary.length + 1] : [0, 0];
    const size = Module._ZSTD_decompress_usingDict(context, target.at, room, source.at, source.length, ...prefix);
    return Module._ZSTD_isError(size) ? size | 0 : view(target.at, size);
  }

  return {
    input,
    free,
    keepInput() {
      const kept = source;
      source = undefined;
      return kept;
    },
    decompress(dictionary, room) {
      const result = run(dictionary, room);
      return typeof result === 'number' ? null : result;
    },

    /**
     * Returns the content of a .zst file, and any other file as it is. Of a cut or damaged one it returns a fault too, with
     * the blocks that the library had written by then. It does not say how many those are, so it is given zeros to write on.
     */
    unwrap(file) {
      if (!FILE_MAGICS.some((magic) => magic.every((byte, i) => file[i] === byte))) return { content: file };
      input(file.length).set(file);
      for (let room = Math.min(8 * file.length + 4 * BLOCK_BYTES, LARGEST_FILE); ; room = Math.min(2 * room, LARGEST_FILE)) {
        const result = run(null, room, true);
        if (typeof result !== 'number') return { content: result.slice() };
        const written = view(target.at, room);
        let end = room;
        while (end > 0 && written[end - 1] === 0) end--;
        if (result !== TARGET_TOO_SMALL || end < room - 2 * BLOCK_BYTES) {
          const fault = 'the Zstandard file is cut or damaged';
          if (end === 0) throw new Error(fault);
          return { content: written.slice(0, end + BLOCK_BYTES), fault }; // the last envelope may end in zeros
        }
        if (room === LARGEST_FILE) throw new Error('the file holds more than 1 GiB');
      }
    },
  };
}
