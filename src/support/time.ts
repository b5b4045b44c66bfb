import { setTimeout as sleep } from 'node:timers/promises';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The bot reads the time and waits through this, so that tests can move time themselves. */
export interface Clock {
  /** Milliseconds since 1970, like `Date.now`. */
  now(): number;
  sleep(ms: number): Promise<void>;
}

export const SYSTEM_CLOCK: Clock = { now: () => Date.now(), sleep };

export const TOO_SLOW = Symbol('too slow');

/** Resolves to the work's result, or to `TOO_SLOW` if there is none in time. The work itself goes on. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | typeof TOO_SLOW> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, TOO_SLOW);
    work.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
