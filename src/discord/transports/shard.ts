// One connection to the gateway, and the limits on logging in that all of a process's connections share.

import { setTimeout as sleep } from 'node:timers/promises';
import {
  DefaultWebSocketManagerOptions,
  type SessionInfo,
  SimpleIdentifyThrottler,
  WebSocketShard,
  WebSocketShardDestroyRecovery,
  WebSocketShardEvents,
  WebSocketShardStatus,
} from '@discordjs/ws';
import {
  type APIGatewayBotInfo,
  type APIGatewaySessionStartLimit,
  GatewayCloseCodes,
  GatewayDispatchEvents,
} from 'discord-api-types/v10';
import type { Uptime } from '../../scheduler/uptime.js';
import { type Logger, messageOf, SetupError } from '../../support/errors.js';
import { backOffMs } from '../../support/tasks.js';
import { SECOND } from '../../support/time.js';
import type { Router } from '../interactions/router.js';
import { RejectedToken } from '../rest/application.js';

/** What the shards of one process have in common. */
interface ShardParts {
  readonly router: Router;
  readonly uptime: Uptime;
  readonly log: Logger;
  readonly token: string;
  readonly shardCount: number;
  readonly gatewayInformation: APIGatewayBotInfo;
  readonly logins: Logins;
  /** Is called with an error after which the shard does not reconnect, such as a rejected token. */
  readonly fail: (error: unknown) => void;
}

/** Discord closed the connection with code 4011, because the shard would have too many servers. */
export class ShardingRequired extends SetupError {}

const UPGRADE = 'Upgrade tictactoe-bot.';
const FATAL_CLOSES: Readonly<Record<number, string>> = {
  [GatewayCloseCodes.AuthenticationFailed]: new RejectedToken().message,
  [GatewayCloseCodes.InvalidShard]: 'It refused a shard. Check SHARD_COUNT and SHARD_IDS.',
  [GatewayCloseCodes.ShardingRequired]: 'The bot needs more shards. Raise SHARD_COUNT, or unset it and start again.',
  [GatewayCloseCodes.InvalidAPIVersion]: `It no longer speaks this version of its API. ${UPGRADE}`,
  [GatewayCloseCodes.InvalidIntents]: `It refused the intents, though the bot asks for none. ${UPGRADE}`,
  [GatewayCloseCodes.DisallowedIntents]: `It refused the intents, though the bot asks for none. ${UPGRADE}`,
};

/** Each session has its own address for resuming, and that address can fail while the gateway itself works. */
const MAX_RESUME_ATTEMPTS = 3;

const RESUME_TIMEOUT_MS = 15 * SECOND;

const SOCKET_OPTIONS = {
  ...DefaultWebSocketManagerOptions,
  // Interactions arrive without any intent, but the library's type has no value for none.
  intents: 0 as never,
  // With the default of 30 seconds, an address that never answers would keep the shard offline for minutes.
  handshakeTimeout: 10 * SECOND,
};

const forever = (): Promise<never> => new Promise(() => undefined);

/** One connection to the gateway. @discordjs/ws reconnects it, and this class decides when and with which session. */
export class Shard {
  readonly #id: number;
  readonly #parts: ShardParts;
  readonly #socket: WebSocketShard;
  #session: SessionInfo | null = null;
  /** Counts the attempts to connect since the last one that worked. */
  #attempts = 0;
  #isAwaitingHello = false;
  #resumeTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(id: number, parts: ShardParts) {
    const { router, log, token, shardCount, gatewayInformation, logins } = parts;
    this.#id = id;
    this.#parts = parts;
    this.#socket = new WebSocketShard(
      {
        options: { ...SOCKET_OPTIONS, token, shardCount, gatewayInformation },
        // The library awaits this callback before each attempt to connect, and has no other way to delay an attempt.
        retrieveSessionInfo: () =>
          this.#socket.status === WebSocketShardStatus.Idle ? this.#prepareAttempt() : this.#session,
        updateSessionInfo: (_, session) => {
          this.#session = session;
        },
        waitForIdentify: (_, signal) => (this.#isClosed ? forever() : logins.waitForTurn(id, signal)),
      },
      id,
    )
      .on(WebSocketShardEvents.Hello, () => this.#onHello())
      .on(WebSocketShardEvents.Ready, () => this.#onConnected())
      .on(WebSocketShardEvents.Resumed, () => this.#onConnected())
      .on(WebSocketShardEvents.Closed, ({ code }) => this.#onDisconnected(code))
      .on(WebSocketShardEvents.Error, ({ error }) => log.debug(`The gateway reported: ${messageOf(error)}`))
      .on(WebSocketShardEvents.Dispatch, ({ data }) => {
        if (data.t === GatewayDispatchEvents.InteractionCreate && !this.#isClosed) router.receive(data.d);
      });
  }

  get isConnected(): boolean {
    return !this.#isClosed && this.#socket.status === WebSocketShardStatus.Ready;
  }

  open(): void {
    // The promise rejects at the first error, but the library goes on trying to connect.
    this.#socket.connect().catch(() => undefined);
  }

  /** Closes the shard for good. Another shard may then take its id. */
  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    clearTimeout(this.#resumeTimer);
    this.#parts.uptime.disconnected(this.#id);
    // If a WebSocket is still opening, `destroy` removes its error listener without closing it, and a later error
    // would end the process. Such a connection is left to fail by itself, or to be closed in `#onHello`.
    if (!this.#isAwaitingHello) await this.#socket.destroy();
  }

  /** Resolves when the next attempt to connect may begin, to the session to resume or to `null` for a new login. */
  async #prepareAttempt(): Promise<SessionInfo | null> {
    const { log, logins, fail } = this.#parts;
    // Without this pause, the library would try twice a second for as long as the gateway is down.
    if (this.#attempts > 0) await sleep(backOffMs(this.#attempts));
    // The library cannot be told to stop reconnecting, but it makes no attempt while this promise is pending.
    if (this.#isClosed) return forever();

    if (this.#session && this.#attempts >= MAX_RESUME_ATTEMPTS) {
      log.warn(`${this.#name} could not resume its session in ${this.#attempts} attempts. Logging in again.`);
      this.#session = null;
    }
    try {
      if (!this.#session) await logins.waitForAllowance();
    } catch (error) {
      fail(error);
      return forever();
    }
    if (this.#isClosed) return forever();

    this.#attempts++;
    this.#isAwaitingHello = true;
    return this.#session;
  }

  #onHello(): void {
    this.#isAwaitingHello = false;
    if (this.#isClosed) {
      // The library starts its heartbeat timer after this event, and `destroy` must come later to cancel that timer.
      setImmediate(() => this.#socket.destroy());
    } else if (this.#session) {
      // The library limits how long it waits for the answer to a login, but not for the answer to a resume.
      const logInAgain = (): unknown => this.#socket.destroy({ recover: WebSocketShardDestroyRecovery.Reconnect });
      this.#resumeTimer = setTimeout(logInAgain, RESUME_TIMEOUT_MS);
    }
  }

  #onConnected(): void {
    const { uptime, log, shardCount } = this.#parts;
    clearTimeout(this.#resumeTimer);
    if (this.#isClosed) return;
    this.#attempts = 0;
    uptime.connected(this.#id, shardCount);
    log.info(shardCount === 1 ? 'Connected to Discord.' : `${this.#name} is connected to Discord.`);
  }

  #onDisconnected(code: number): void {
    const { uptime, log, fail } = this.#parts;
    clearTimeout(this.#resumeTimer);
    if (this.#isClosed) return;
    uptime.disconnected(this.#id);

    const cause = FATAL_CLOSES[code];
    const news = `${this.#name} has no connection to Discord's gateway (code ${code}).`;
    if (cause) {
      const Failure = code === GatewayCloseCodes.ShardingRequired ? ShardingRequired : SetupError;
      fail(new Failure(`Discord closed the connection for good (code ${code}). ${cause}`));
    } else if (this.#attempts === 0) {
      // Discord routinely closes healthy connections, so the first loss is not worth a warning.
      log.info(`${news} Reconnecting.`);
    } else {
      log.warn(`${news} Trying again in ${backOffMs(this.#attempts) / SECOND} s.`);
    }
  }

  get #name(): string {
    const { shardCount } = this.#parts;
    return shardCount === 1 ? 'The bot' : `Shard ${this.#id} of ${shardCount}`;
  }
}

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
