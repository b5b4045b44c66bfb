/** An `exact` job is short and must run to its end. A `search` job (Monte Carlo) is long, but can be stopped early. */
export type Category = 'exact' | 'search';

/** A task that has waited longer than this is not started, and its result is `'busy'`. */
export const MAX_WAIT_MILLISECONDS = 4000;

/**
 * Runs a few tasks at a time, and lets a bounded number wait. The two categories alternate, so that a short task never
 * waits behind many long ones, and neither category can starve the other.
 */
export class Queue {
  readonly #slots: number;
  readonly #limit: number;
  readonly #waiting: Record<Category, (() => void)[]> = { exact: [], search: [] };
  #running = 0;
  #lastServed: Category = 'search';

  constructor(slots: number, limit: number) {
    this.#slots = slots;
    this.#limit = limit;
  }

  /** How many tasks are running or waiting. */
  get size(): number {
    return this.#running + this.#waiting.exact.length + this.#waiting.search.length;
  }

  async run<T>(category: Category, task: () => Promise<T>): Promise<T | 'busy'> {
    if (this.size >= this.#limit) return 'busy';
    const arrival = performance.now();
    await new Promise<void>((start) => {
      this.#waiting[category].push(start);
      this.#advance();
    });
    try {
      return performance.now() - arrival > MAX_WAIT_MILLISECONDS ? 'busy' : await task();
    } finally {
      this.#running--;
      this.#advance();
    }
  }

  #advance(): void {
    if (this.#running >= this.#slots) return;
    const other = this.#lastServed === 'exact' ? 'search' : 'exact';
    const category = this.#waiting[other].length > 0 ? other : this.#lastServed;
    const start = this.#waiting[category].shift();
    if (!start) return;
    this.#lastServed = category;
    this.#running++;
    start();
  }
}
