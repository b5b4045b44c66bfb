import { setTimeout as sleep } from 'node:timers/promises';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Discord's ids hold the milliseconds since this time, followed by 22 other bits. */
export const DISCORD_EPOCH = Date.UTC(2015, 0, 1);

export const timeOfId = (id: string): number => Number(BigInt(id) >> 22n) + DISCORD_EPOCH;

/** The bot reads the time and waits through this, so that tests can move time themselves. */
export interface Clock {
  /** Milliseconds since 1970, like `Date.now`. */
  now(): number;
  sleep(ms: number): Promise<void>;
}

export const SYSTEM_CLOCK: Clock = { now: () => Date.now(), sleep };

/** A clock that stands still when `clock` is set back, for measuring how much time has passed. */
export function monotonic(clock: Clock): Pick<Clock, 'now'> {
  let [last, setBack] = [clock.now(), 0];
  return {
    now() {
      const time = clock.now();
      setBack += Math.max(0, last - time);
      last = time;
      return time + setBack;
    },
  };
}

export const TOO_SLOW = Symbol('too slow');

/** Resolves to the work's result, or to `TOO_SLOW` if there is none in time. The work itself goes on. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | typeof TOO_SLOW> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, TOO_SLOW);
    work.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
