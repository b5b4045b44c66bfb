/** Exact jobs are short and cannot be cut; searches are long and can. */
export type Lane = 'exact' | 'search';

/** However the jobs ahead turn out, none starts after waiting longer than this. */
export const PATIENCE_MILLISECONDS = 4000;

/**
 * Lets a few tasks run at a time and a bounded number wait. The two lanes take turns, so that a short job never waits
 * behind a crowd of long ones, and neither kind can starve the other.
 */
export class Queue {
  readonly #slots: number;
  readonly #limit: number;
  readonly #waiting: Record<Lane, (() => void)[]> = { exact: [], search: [] };
  #running = 0;
  #lastServed: Lane = 'search';

  constructor(slots: number, limit: number) {
    this.#slots = slots;
    this.#limit = limit;
  }

  /** How many tasks are running or waiting. */
  get size(): number {
    return this.#running + this.#waiting.exact.length + this.#waiting.search.length;
  }

  async run<T>(lane: Lane, task: () => Promise<T>): Promise<T | 'busy'> {
    if (this.size >= this.#limit) return 'busy';
    const arrival = performance.now();
    await new Promise<void>((start) => {
      this.#waiting[lane].push(start);
      this.#advance();
    });
    try {
      return performance.now() - arrival > PATIENCE_MILLISECONDS ? 'busy' : await task();
    } finally {
      this.#running--;
      this.#advance();
    }
  }

  #advance(): void {
    if (this.#running >= this.#slots) return;
    const other = this.#lastServed === 'exact' ? 'search' : 'exact';
    const lane = this.#waiting[other].length > 0 ? other : this.#lastServed;
    const start = this.#waiting[lane].shift();
    if (!start) return;
    this.#lastServed = lane;
    this.#running++;
    start();
  }
}
