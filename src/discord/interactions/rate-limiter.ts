import { type Clock, SECOND } from '../../support/time.js';

export const MAX_INTERACTIONS = 100;
export const WINDOW_MS = 10 * SECOND;

/** Limits each person's rate of interactions. The two maps take turns, so that idle people are forgotten. */
export class RateLimiter {
  readonly #clock: Clock;
  #current = new Map<string, number[]>();
  #previous = new Map<string, number[]>();
  #rotateAt = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** A refused interaction does not count, so whoever slows down is served again. */
  admits(userId: string): boolean {
    const now = this.#clock.now();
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
