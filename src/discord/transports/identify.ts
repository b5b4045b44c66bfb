import { setTimeout as sleep } from 'node:timers/promises';
import { SimpleIdentifyThrottler } from '@discordjs/ws';
import type { APIGatewayBotInfo, APIGatewaySessionStartLimit } from 'discord-api-types/v10';
import type { Logger } from '../../support/log.js';
import { SECOND } from '../../support/time.js';

/** Kept back for other processes that log in at the same moment. */
const RESERVE = 10;

/**
 * How long to wait before `count` logins. Discord resets the token of a bot that uses up its daily allowance, so
 * once half is gone the rest is spread over the time until it renews. Discord does the counting, across restarts.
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
  readonly #ask: () => Promise<APIGatewayBotInfo>;
  readonly #shards: number;
  readonly #throttler: SimpleIdentifyThrottler;
  #waiting: Promise<void> | undefined;

  constructor(log: Logger, ask: () => Promise<APIGatewayBotInfo>, shards: number, mostAtOnce: number) {
    this.#log = log;
    this.#ask = ask;
    this.#shards = shards;
    this.#throttler = new SimpleIdentifyThrottler(mostAtOnce);
  }

  /** Shards tend to fall together, so they share one wait, which leaves room for all of them. */
  waitForAllowance(): Promise<void> {
    this.#waiting ??= this.#spareAllowance().finally(() => {
      this.#waiting = undefined;
    });
    return this.#waiting;
  }

  async waitForTurn(shardId: number, signal: AbortSignal): Promise<void> {
    await this.#throttler.waitForIdentify(shardId, signal);
    // The throttler sleeps through a lost connection, and the login would then go out on the next one.
    signal.throwIfAborted();
  }

  async #spareAllowance(): Promise<void> {
    const allowance = (await this.#ask()).session_start_limit;
    const pauseMs = pauseBeforeLogin(allowance, this.#shards);
    if (pauseMs === 0) return;
    this.#log.warn(
      `Only ${allowance.remaining} of today's logins (identifies) are left, and Discord resets the token when they ` +
        `run out. Waiting ${Math.ceil(pauseMs / SECOND)} s. Is the bot restarting in a loop?`,
    );
    await sleep(pauseMs);
  }
}
