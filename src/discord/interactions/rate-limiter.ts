import { type Clock, SECOND } from '../../support/time.js';

export const MAX_INTERACTIONS = 100;
export const WINDOW_MS = 10 * SECOND;

/** Holds each person to a rate, and remembers only those who were active lately. */
export class RateLimiter {
  readonly #now: Clock;
  #current = new Map<string, number[]>();
  #previous = new Map<string, number[]>();
  #rotateAt = 0;

  constructor(now: Clock) {
    this.#now = now;
  }

  /** A refused interaction does not count, so whoever slows down is served again. */
  admits(userId: string): boolean {
    const now = this.#now();
    if (now >= this.#rotateAt) {
      this.#previous = this.#current;
      this.#current = new Map();
      this.#rotateAt = now + WINDOW_MS;
    }
    const times = this.#current.get(userId) ?? this.#previous.get(userId) ?? [];
    this.#current.set(userId, times);
    while ((times[0] ?? now) <= now - WINDOW_MS) times.shift();
    if (times.length >= MAX_INTERACTIONS) return false;
    times.push(now);
    return true;
  }
}
