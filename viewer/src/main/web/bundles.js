// @ts-nocheck
// Bundles from earlier visits, in IndexedDB. Nothing here is trusted: the decoder verifies what it is given.
const BUDGET_BYTES = 192 << 20;

const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class Bundles {
  #database;
  #sizes = new Map(); // by digest, least recently used first
  #bytes = 0;

  /** Opens the cache, which stays empty where the browser allows no storage. */
  static async open() {
    const bundles = new Bundles();
    try {
      const request = indexedDB.open('w3cs', 1);
      request.onupgradeneeded = () => ['records', 'uses'].forEach((name) => request.result.createObjectStore(name));
      bundles.#database = await done(request);
      const uses = await done(bundles.#database.transaction('uses').objectStore('uses').getAll());
      for (const { digest, size } of uses.sort((a, b) => a.time - b.time)) bundles.#count(digest, size);
    } catch {
      bundles.#database = null;
    }
    return bundles;
  }

  get digests() {
    return [...this.#sizes.keys()];
  }

  get bytes() {
    return this.#bytes;
  }

  has(digest) {
    return this.#sizes.has(digest);
  }

  /** Returns whether this many more bytes can be kept without putting any out. */
  hasRoom(bytes) {
    return Boolean(this.#database) && this.#bytes + bytes <= BUDGET_BYTES;
  }

  async get(digest) {
    if (!this.#database) return undefined;
    const store = this.#database.transaction('records').objectStore('records');
    const records = await done(store.get(digest)).catch(() => undefined);
    if (!(records instanceof Uint8Array)) return undefined;
    this.#use(this.#database.transaction('uses', 'readwrite'), digest, records.length);
    return records;
  }

  put(digest, records) {
    if (!this.#database || records.length > BUDGET_BYTES) return;
    const transaction = this.#database.transaction(['records', 'uses'], 'readwrite');
    transaction.objectStore('records').put(records, digest);
    this.#use(transaction, digest, records.length);
    for (const oldest of this.#sizes.keys()) {
      if (this.#bytes <= BUDGET_BYTES) break;
      this.#count(oldest, undefined);
      for (const name of transaction.objectStoreNames) transaction.objectStore(name).delete(oldest);
    }
  }

  forget(digest) {
    this.#count(digest, undefined);
  }

  #use(transaction, digest, size) {
    transaction.objectStore('uses').put({ digest, size, time: Date.now() }, digest);
    this.#count(digest, size);
  }

  #count(digest, size) {
    this.#bytes += (size ?? 0) - (this.#sizes.get(digest) ?? 0);
    this.#sizes.delete(digest);
    if (size !== undefined) this.#sizes.set(digest, size);
  }
}
