import { backOffMs } from '../../support/retry.js';
import { type Clock, SECOND } from '../../support/time.js';
import type { Failure } from './response.js';

/** A 429 that asks for a shorter wait than this is simply waited out, whoever sent it. */
const SHORTEST_BAN_MS = 2 * SECOND;

/** Reads a response with status 429. Discord's own rate limits name their scope. A ban comes from Cloudflare, which does not. */
export function rateLimitOf(header: (name: string) => unknown): Failure {
  const retryAfterMs = Number(header('retry-after') ?? 0) * SECOND || undefined;
  const isBan = !header('x-ratelimit-scope') && (retryAfterMs ?? Infinity) >= SHORTEST_BAN_MS;
  const message = isBan ? "this computer's address is banned, as is common on shared hosts" : 'rate limited';
  return { ok: false, status: 429, code: 0, message, retryAfterMs, isBan };
}

/** Remembers that Discord has banned this computer's address, because every further request may prolong the ban. */
export class Ban {
  readonly #clock: Clock;
  #failure: Failure | undefined;
  #endsAt = 0;
  #timesInARow = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** While the ban lasts, this is the failure that a request would meet, with the time that is left to wait. */
  get failure(): Failure | undefined {
    const retryAfterMs = this.#endsAt - this.#clock.now();
    return this.#failure && retryAfterMs > 0 ? { ...this.#failure, retryAfterMs } : undefined;
  }

  /** A ban that names no wait is tried again at ever longer pauses. */
  begin(failure: Failure): void {
    if (!this.failure) this.#timesInARow++;
    this.#failure = failure;
    this.#endsAt = this.#clock.now() + (failure.retryAfterMs ?? backOffMs(this.#timesInARow));
  }

  end(): void {
    this.#failure = undefined;
    this.#timesInARow = 0;
  }
}
