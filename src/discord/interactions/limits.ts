// The two limits on interactions: how many one person may have, and how many the bot can answer in time.

import { timedCache } from '../../support/cache.js';
import { type Clock, monotonic, SECOND, timeOfId } from '../../support/time.js';
import { ANSWER_WITHIN_MS, MAX_ANSWERS_AT_ONCE } from '../rest/api.js';

export const MAX_INTERACTIONS = 100;
export const WINDOW_MS = 10 * SECOND;

/** Returns a function that says whether a person may have another interaction now. */
export function rateLimiter(clock: Clock): (userId: string) => boolean {
  const timesByUser = timedCache<number[]>(clock, WINDOW_MS);
  const steady = monotonic(clock);
  return (userId) => {
    const now = steady.now();
    const times = timesByUser.get(userId)?.filter((time) => time > now - WINDOW_MS) ?? [];
    // A refused interaction does not count, so whoever slows down is served again.
    if (times.length >= MAX_INTERACTIONS) return false;
    timesByUser.set(userId, [...times, now]);
    return true;
  };
}

/** The part of Discord's three seconds that waiting and the round trip may take. The rest allows for a bad estimate. */
const WAIT_BUDGET_MS = 2400;

/** With fewer interactions in progress than this, the bot is keeping up. */
const BUSY_FROM = MAX_ANSWERS_AT_ONCE / 4;

/**
 * Turns away what cannot be answered in time, before it changes anything. Otherwise the queue of an overloaded bot would
 * grow until every answer was late, although each move had been stored.
 */
export class Admission {
  readonly #clock: Pick<Clock, 'now'>;
  #inProgress = 0;
  #busyAt = -Infinity;
  /** How old an interaction seems when it arrives at once. That includes the error of this computer's clock. */
  #usualAgeMs = 0;
  /** The pace of answers in the last second, if the bot was working as fast as it could, and otherwise 0. */
  #msPerAnswer = 0;
  #second = { startedAt: 0, answers: 0, wasFull: false, hasTurnedAway: false };

  constructor(clock: Clock) {
    this.#clock = monotonic(clock);
  }

  /** If this returns `true`, `leave` must be called once the interaction has been answered. */
  enter(interactionId: string, roundTripMs: number): boolean {
    const now = this.#clock.now();
    if (this.#inProgress >= BUSY_FROM) this.#busyAt = now;
    const isBusy = now - this.#busyAt < ANSWER_WITHIN_MS;

    this.#measurePace(now);

    // A bot that is short of CPU reads interactions late.
    const ageMs = now - timeOfId(interactionId);
    this.#usualAgeMs = isBusy ? Math.min(this.#usualAgeMs, ageMs) : ageMs;
    // The answer then waits behind all that are in progress: for a socket, or for whatever else has set the pace.
    const forSocketMs = Math.floor(this.#inProgress / MAX_ANSWERS_AT_ONCE) * roundTripMs;
    const waitMs = ageMs - this.#usualAgeMs + Math.max(forSocketMs, this.#inProgress * this.#msPerAnswer - roundTripMs);
    if (waitMs > Math.max(WAIT_BUDGET_MS - roundTripMs, ANSWER_WITHIN_MS / 10)) {
      this.#second.hasTurnedAway = true;
      return false;
    }
    this.#inProgress++;
    return true;
  }

  leave(): void {
    this.#inProgress--;
    this.#second.answers++;
  }

  #measurePace(now: number): void {
    const { startedAt, answers, wasFull, hasTurnedAway } = this.#second;
    if (now - startedAt < SECOND) return;
    const isFull = this.#inProgress >= MAX_ANSWERS_AT_ONCE;
    const wasAtLimit = (wasFull && isFull) || (hasTurnedAway && this.#inProgress >= BUSY_FROM);
    this.#msPerAnswer = wasAtLimit ? (now - startedAt) / Math.max(answers, 1) : 0;
    this.#second = { startedAt: now, answers: 0, wasFull: isFull, hasTurnedAway: false };
  }
}
