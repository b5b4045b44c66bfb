import { TryLater } from '../../support/errors.js';

/** An `exact` job is short and must run to its end. A `search` job (Monte Carlo) is long, but can be stopped early. */
export type Category = 'exact' | 'search';

/** A task that has waited longer than this is not started. */
export const MAX_WAIT_MILLISECONDS = 4000;

/** Someone who plays by hand waits for one search at a time, or for two after a double click. */
const MAX_TASKS_OF_ONE_PERSON = 2;

/**
 * Runs a few tasks at a time, and lets a bounded number wait. The two categories alternate, so that a short task never
 * waits behind many long ones, and neither category can starve the other.
 */
export class Queue {
  readonly #slots: number;
  readonly #limit: number;
  readonly #waiting: Record<Category, (() => void)[]> = { exact: [], search: [] };
  /** The person behind each task that runs or waits, if there is one. */
  readonly #people: (string | undefined)[] = [];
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

  /** Throws `TryLater` if the queue is full, or if the person has their share of it already. */
  async run<T>(category: Category, task: () => Promise<T>, userId?: string): Promise<T> {
    const hasShare = userId && this.#people.filter((id) => id === userId).length >= MAX_TASKS_OF_ONE_PERSON;
    if (hasShare || this.size >= this.#limit) throw new TryLater('The engine has no room for another search.');
    this.#people.push(userId);
    const arrival = performance.now();
    await new Promise<void>((start) => {
      this.#waiting[category].push(start);
      this.#advance();
    });
    try {
      if (performance.now() - arrival > MAX_WAIT_MILLISECONDS) throw new TryLater('A search has waited too long.');
      return await task();
    } finally {
      this.#people.splice(this.#people.indexOf(userId), 1);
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
