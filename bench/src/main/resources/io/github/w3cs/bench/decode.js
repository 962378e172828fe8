// Decodes a stream several times in the viewer's WebAssembly. Returns each pass's milliseconds a frame after the warm-up.
async ([address, warmUp, passes]) => {
  const { loadEngine } = await import('/engine.js');
  const fail = (cause) => {
    throw new Error(cause);
  };
  const host = { warn: fail, failed: fail, cursor() {}, frameReady() {} };
  const { viewer } = await loadEngine(host);
  const cause = viewer.open(new Uint8Array(await (await fetch(address)).arrayBuffer()));
  if (cause) fail(cause);
  const frames = viewer.length();
  return Array.from({ length: passes }, () => {
    while (!viewer.stepTowards(warmUp - 1));
    const start = performance.now();
    while (!viewer.stepTowards(frames - 1));
    return (performance.now() - start) / (frames - warmUp);
  });
}
