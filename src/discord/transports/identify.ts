import { setTimeout as sleep } from 'node:timers/promises';
import { SimpleIdentifyThrottler } from '@discordjs/ws';
import type { APIGatewayBotInfo, APIGatewaySessionStartLimit } from 'discord-api-types/v10';
import type { Logger } from '../../support/log.js';
import { SECOND } from '../../support/time.js';

/** This many of the day's logins stay unused, because other processes may be logging in at the same moment. */
const RESERVE = 10;

/**
 * Returns how long to wait before `count` logins. Discord resets the token of a bot that uses up its daily allowance
 * of logins. So once half of the allowance is gone, the remaining logins are spread over the time until it renews.
 * The numbers come from Discord, so the pauses hold across restarts.
 */
export function pauseBeforeLogin(
  { total, remaining, reset_after }: APIGatewaySessionStartLimit,
  count: number,
): number {
  const spare = remaining - RESERVE;
  if (spare < count) return reset_after;
  return remaining >= total / 2 ? 0 : Math.floor((reset_after * count) / spare);
}

/** Keeps a process's logins (identifies) within Discord's two limits: so many a day, and so many at once. */
export class Logins {
  readonly #log: Logger;
  readonly #fetchInformation: () => Promise<APIGatewayBotInfo>;
  #shards = 1;
  #maxConcurrency = 1;
  #throttler = new SimpleIdentifyThrottler(this.#maxConcurrency);
  #waiting: Promise<void> | undefined;

  constructor(log: Logger, fetchInformation: () => Promise<APIGatewayBotInfo>) {
    this.#log = log;
    this.#fetchInformation = fetchInformation;
  }

  /** Sets how many shards this process runs, and how many of them Discord lets log in at once. */
  configure(shards: number, maxConcurrency: number): void {
    this.#shards = shards;
    // The throttler is kept if possible, because it remembers when the last logins were.
    if (maxConcurrency !== this.#maxConcurrency) this.#throttler = new SimpleIdentifyThrottler(maxConcurrency);
    this.#maxConcurrency = maxConcurrency;
  }

  /** Shards often lose their connections together, so they share one pause that allows a login for each of them. */
  waitForAllowance(): Promise<void> {
    this.#waiting ??= this.#pauseIfAllowanceIsLow().finally(() => {
      this.#waiting = undefined;
    });
    return this.#waiting;
  }

  async waitForTurn(shardId: number, signal: AbortSignal): Promise<void> {
    await this.#throttler.waitForIdentify(shardId, signal);
    // The throttler ignores the signal while it sleeps. If the connection was lost meanwhile, the shard would
    // otherwise send this login on its next connection, in addition to that connection's own.
    signal.throwIfAborted();
  }

  async #pauseIfAllowanceIsLow(): Promise<void> {
    const allowance = (await this.#fetchInformation()).session_start_limit;
    const pauseMs = pauseBeforeLogin(allowance, this.#shards);
    if (pauseMs === 0) return;
    this.#log.warn(
      `Only ${allowance.remaining} of today's logins (identifies) are left, and Discord resets the token when they ` +
        `run out. Waiting ${Math.ceil(pauseMs / SECOND)} s. Is the bot restarting in a loop?`,
    );
    await sleep(pauseMs);
  }
}
