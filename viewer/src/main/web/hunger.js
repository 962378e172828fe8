// Tells from the worker's reports, which come twice a second, whether a transport starves the viewer.

/** @typedef {{ offered: number, decoded: number, bytes: number }} Totals */

const REPORTS = 8;
const REPORTS_WITHOUT_A_BYTE = 4; // the relay echoes a probe four times a second
const LEAST_SHARE = 1 / 8;
const FEWEST_OFFERED = 6;
const LOADING_BYTES = 400_000; // with more than this, few frames mean large frames, which no transport would help

export class Hunger {
  /** @type {Totals[]} */
  #reports = [];

  reset() {
    this.#reports = [];
  }

  /**
   * Returns the bytes that came lately if they were too few, and otherwise nothing.
   * @param {Totals} now
   */
  judge(now) {
    this.#reports = [...this.#reports.slice(-REPORTS), now];
    if (this.#reports.at(-1 - REPORTS_WITHOUT_A_BYTE)?.bytes === now.bytes) return 0;
    if (this.#reports.length <= REPORTS) return undefined;
    const [then] = this.#reports;
    const offered = now.offered - then.offered;
    const bytes = now.bytes - then.bytes;
    const starves = offered >= FEWEST_OFFERED && now.decoded - then.decoded < LEAST_SHARE * offered && bytes < LOADING_BYTES;
    return starves ? bytes : undefined;
  }
}
