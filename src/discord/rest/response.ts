import { RateLimitError } from '@discordjs/rest';
import { RESTJSONErrorCodes } from 'discord-api-types/v10';
import { messageOf } from '../../support/errors.js';
import { SECOND } from '../../support/time.js';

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
  readonly isBan?: boolean;
}

/** What Discord said to a request. */
export type ApiResponse<Body> = { readonly ok: true; readonly body: Body } | Failure;

/** Whether Discord may have carried the request out, although it did not say so. */
export const mayHaveSucceeded = ({ status }: Failure): boolean => status === 0 || status >= 500;

/** Whether the same request may work later. */
export const isTransient = (failure: Failure): boolean =>
  mayHaveSucceeded(failure) ||
  failure.status === 429 ||
  failure.code === RESTJSONErrorCodes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached;

export const describeFailure = ({ status, code, message }: Failure): string =>
  status === 0 ? message : `${status}${code ? `/${code}` : ''} ${message}`;

/** A sentence for the log, about a failure that keeps the bot from using Discord at all. */
export function describeOutage(failure: Failure): string {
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
