// Work that goes on in the background, and work that is repeated until it succeeds.

import { setTimeout as sleep } from 'node:timers/promises';
import { type Logger, logError, Outage } from './errors.js';
import { MINUTE, SECOND } from './time.js';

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

/** The pause after this many failures in a row: one second at first, then twice as long each time. */
export const backOffMs = (failures: number, maxMs = MINUTE): number => Math.min(2 ** (failures - 1) * SECOND, maxMs);

/** Repeats the work for as long as it fails with an `Outage`, at ever longer pauses. */
export async function retrying<T>(
  log: Logger,
  work: () => Promise<T>,
  attempts = Infinity,
  signal?: AbortSignal,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Outage) || attempt >= attempts) throw error;
      const pauseMs = Math.max(backOffMs(attempt), error.retryAfterMs);
      log.warn(`${error.message} Trying again in ${Math.ceil(pauseMs / SECOND)} s.`);
      await sleep(pauseMs, undefined, { signal }).catch(() => Promise.reject(error));
    }
  }
}
