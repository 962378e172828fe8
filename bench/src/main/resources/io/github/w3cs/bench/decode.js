// @ts-nocheck
// Decodes a stream again and again in the viewer's WebAssembly, in iterations that last at least so many milliseconds.
// Returns each iteration's milliseconds a frame, without the first frames of each pass.
async ([address, firstFrames, iterations]) => {
  const { loadEngine } = await import('/engine.js');
  const fail = (cause) => {
    throw new Error(cause);
  };
  const host = { warn: fail, failed: fail, cursor() {}, frameReady() {} };
  const { viewer } = await loadEngine(host);
  const cause = viewer.open(new Uint8Array(await (await fetch(address)).arrayBuffer()));
  if (cause) fail(cause);
  const frames = viewer.length();
  // One by one, since a seek would pass over the frames that no other rests on.
  const play = (from, to) => {
    for (let index = from; index < to; index++) while (!viewer.stepTowards(index));
  };
  return iterations.map((duration) => {
    let [millis, passes] = [0, 0];
    for (const end = performance.now() + duration; performance.now() < end; passes++) {
      play(0, firstFrames);
      const start = performance.now();
      play(firstFrames, frames);
      millis += performance.now() - start;
    }
    return millis / (passes * (frames - firstFrames));
  });
}
