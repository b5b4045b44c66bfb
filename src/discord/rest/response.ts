// What Discord said to a request, as a value.

import { RateLimitError } from '@discordjs/rest';
import { RESTJSONErrorCodes } from 'discord-api-types/v10';
import { messageOf } from '../../support/errors.js';
import { backOffMs } from '../../support/tasks.js';
import { type Clock, SECOND } from '../../support/time.js';

/** A request that did not succeed. Unlike the errors of discord.js it holds no URL, and so no token. */
export interface Failure {
  readonly ok: false;
  /** The HTTP status, or 0 if there was no response. */
  readonly status: number;
  /** Discord's own error code, or 0. */
  readonly code: number;
  readonly message: string;
  readonly retryAfterMs?: number;
  /** Discord refuses every request from this computer's address for now. */
  readonly isBlocked?: boolean;
  /** Discord refuses the bot's token, as it does after a reset. */
  readonly isTokenRejected?: boolean;
}

/** What Discord said to a request. */
export type ApiResponse<Body> = { readonly ok: true; readonly body: Body } | Failure;

/** Whether Discord may have carried the request out, although it did not say so. */
export const mayHaveSucceeded = ({ status }: Failure): boolean => status === 0 || status >= 500;

/** Whether the same request may work later. */
export const isTransient = (failure: Failure): boolean =>
  mayHaveSucceeded(failure) ||
  failure.status === 429 ||
  failure.isTokenRejected === true ||
  failure.code === RESTJSONErrorCodes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached;

export const describeFailure = ({ status, code, message }: Failure): string =>
  status === 0 ? message : `${status}${code ? `/${code}` : ''} ${message}`;

/** A sentence for the log, about a failure that keeps the bot from using Discord at all. */
export function describeOutage(failure: Failure): string {
  if (failure.isTokenRejected) {
    return "Discord rejects the bot's token, which has probably been reset. Restart the bot with the new one (DISCORD_TOKEN).";
  }
  const wait = failure.retryAfterMs ? ` The wait is ${Math.ceil(failure.retryAfterMs / SECOND)} s.` : '';
  return `Discord cannot be reached (${describeFailure(failure)}).${wait}`;
}

export function failureOf(error: unknown): Failure {
  if (error instanceof RateLimitError) {
    return { ok: false, status: 429, code: 0, message: 'rate limited', retryAfterMs: error.retryAfter };
  }
  // The error is read by its shape, because a host's errors may come from another copy of discord.js's classes.
  const { status = 0, code }: { status?: number; code?: unknown } = Object(error);
  return { ok: false, status, code: status !== 0 && typeof code === 'number' ? code : 0, message: messageOf(error) };
}

/** A 429 that asks for a shorter wait than this is simply waited out, whoever sent it. */
const SHORTEST_BAN_MS = 2 * SECOND;

/** Reads a response with status 429. Discord's own rate limits name their scope. A ban comes from Cloudflare, which does not. */
export function rateLimitOf(header: (name: string) => unknown): Failure {
  const retryAfterMs = Number(header('retry-after') ?? 0) * SECOND || undefined;
  const isBlocked = !header('x-ratelimit-scope') && (retryAfterMs ?? Infinity) >= SHORTEST_BAN_MS;
  const message = isBlocked ? "this computer's address is banned, as is common on shared hosts" : 'rate limited';
  return { ok: false, status: 429, code: 0, message, retryAfterMs, isBlocked };
}

/** Remembers that Discord has banned this computer's address, because every further request may prolong the ban. */
export class AddressBlock {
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
