import { TryLater } from '../../support/errors.js';

/** An `exact` job is short and must run to its end. A `search` job is long, but can be stopped early. */
type Category = 'exact' | 'search';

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
  readonly #waitingForIdle: (() => void)[] = [];
  /** For each task of a category that runs or waits, the person behind it, if there is one. */
  readonly #people: (string | undefined)[] = [];
  #running = 0;
  #lastServed: Category = 'search';

  constructor(slots: number, limit: number) {
    this.#slots = slots;
    this.#limit = limit;
  }

  /** How many tasks are running or waiting, apart from those that only fill idle time. */
  get size(): number {
    return this.#people.length;
  }

  /** Throws `TryLater` if the queue is full, or if the person has their share of it already. */
  async run<T>(category: Category, task: () => Promise<T>, userId?: string): Promise<T> {
    const hasShare = userId && this.#people.filter((id) => id === userId).length >= MAX_TASKS_OF_ONE_PERSON;
    if (hasShare || this.size >= this.#limit) throw new TryLater('The engine has no room for another search.');
    this.#people.push(userId);
    return this.#waitAndRun(this.#waiting[category], task, () => this.#people.splice(this.#people.indexOf(userId), 1));
  }

  /** Runs a task once no other is waiting. It takes no room in the queue, so the caller must bound how many there are. */
  runWhenIdle<T>(task: () => Promise<T>): Promise<T> {
    return this.#waitAndRun(this.#waitingForIdle, task);
  }

  async #waitAndRun<T>(waiting: (() => void)[], task: () => Promise<T>, onEnd?: () => void): Promise<T> {
    const arrival = performance.now();
    await new Promise<void>((start) => {
      waiting.push(start);
      this.#advance();
    });
    try {
      if (performance.now() - arrival > MAX_WAIT_MILLISECONDS) throw new TryLater('A search has waited too long.');
      return await task();
    } finally {
      onEnd?.();
      this.#running--;
      this.#advance();
    }
  }

  #advance(): void {
    if (this.#running >= this.#slots) return;
    const other = this.#lastServed === 'exact' ? 'search' : 'exact';
    if (this.#waiting[other].length > 0) this.#lastServed = other;
    const start = this.#waiting[this.#lastServed].shift() ?? this.#waitingForIdle.shift();
    if (!start) return;
    this.#running++;
    start();
  }
}
