import { logError } from './errors.js';
import type { Logger } from './log.js';

/** Keeps track of work that nobody awaits: its failures are logged, and a shutdown waits for it. */
export class Tasks {
  readonly #running = new Set<Promise<void>>();
  readonly #log: Logger;

  constructor(log: Logger) {
    this.#log = log;
  }

  /** Resolves when the work is over, and never rejects. */
  run(purpose: string, work: Promise<unknown>): Promise<void> {
    const forget = (): void => void this.#running.delete(task);
    const task = work.then(forget, (error: unknown) => {
      forget();
      logError(this.#log, `Could not ${purpose}`, error);
    });
    this.#running.add(task);
    return task;
  }

  async finish(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }
}
