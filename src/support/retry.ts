import { setTimeout as sleep } from 'node:timers/promises';
import { Outage } from './errors.js';
import type { Logger } from './log.js';
import { MINUTE, SECOND } from './time.js';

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
