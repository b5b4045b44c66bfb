import { timedCache } from '../../support/cache.js';
import { type Clock, SECOND } from '../../support/time.js';

export const MAX_INTERACTIONS = 100;
export const WINDOW_MS = 10 * SECOND;

/** Returns a function that says whether a person may have another interaction now. */
export function rateLimiter(clock: Clock): (userId: string) => boolean {
  const timesByUser = timedCache<number[]>(clock, WINDOW_MS);
  return (userId) => {
    const now = clock.now();
    const times = timesByUser.get(userId)?.filter((time) => time > now - WINDOW_MS) ?? [];
    // A refused interaction does not count, so whoever slows down is served again.
    if (times.length >= MAX_INTERACTIONS) return false;
    timesByUser.set(userId, [...times, now]);
    return true;
  };
}
