// @ts-nocheck
// Bundles over HTTP: one that the decoder lacks, and the server's content pack in advance.
const AT_A_TIME = 3;

async function get(path, priority) {
  const response = await fetch(path, { cache: 'no-store', priority });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

export async function downloadBundle(digest, priority) {
  return new Uint8Array(await (await get(`bundles/${digest}`, priority)).arrayBuffer());
}

/**
 * Puts what the cache lacks of the pack into it, as far as there is room, and calls `kept` with each digest. It takes few
 * bundles at a time, to leave the link to the stream. What it fails to get, the stream brings when it is needed.
 */
export async function prefetchPack(bundles, kept) {
  const digests = await get('pack').then((response) => response.json(), () => []);
  const queue = digests.values();
  await Promise.all(Array.from({ length: AT_A_TIME }, () => prefetch(queue, bundles, kept)));
}

async function prefetch(digests, bundles, kept) {
  for (const digest of digests) {
    if (!bundles.hasRoom(1)) return;
    const records = bundles.has(digest) ? undefined : await downloadBundle(digest, 'low').catch(() => undefined);
    if (!records) continue;
    if (!bundles.hasRoom(records.length)) return;
    bundles.put(digest, records);
    kept(digest);
  }
}
