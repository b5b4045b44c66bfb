export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Milliseconds since 1970, like `Date.now`. */
export type Clock = () => number;

export const TOO_SLOW = Symbol('too slow');

/** The work's result, or `TOO_SLOW` if there is none in time. The work itself goes on. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | typeof TOO_SLOW> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, TOO_SLOW);
    work.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
