import { setTimeout as sleep } from 'node:timers/promises';
import {
  DefaultWebSocketManagerOptions,
  type SessionInfo,
  WebSocketShard,
  WebSocketShardEvents,
  WebSocketShardStatus,
} from '@discordjs/ws';
import { type APIGatewayBotInfo, GatewayCloseCodes, GatewayDispatchEvents } from 'discord-api-types/v10';
import { messageOf, SetupError } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import { backOffMs } from '../../support/retry.js';
import { SECOND } from '../../support/time.js';
import type { Bot } from '../bot.js';
import { RejectedToken } from '../rest/application.js';
import type { Logins } from './identify.js';

/** What the shards of one process have in common. */
export interface ShardParts {
  readonly bot: Bot;
  readonly log: Logger;
  readonly token: string;
  readonly shardCount: number;
  readonly gatewayInformation: APIGatewayBotInfo;
  readonly logins: Logins;
  /** Hears of what no new attempt can mend. */
  readonly fail: (error: unknown) => void;
}

const UPGRADE = 'Upgrade tictactoe-bot.';
const FATAL_CLOSES: Readonly<Record<number, string>> = {
  [GatewayCloseCodes.AuthenticationFailed]: new RejectedToken().message,
  [GatewayCloseCodes.InvalidShard]: 'It refused a shard. Check SHARD_COUNT and SHARD_IDS.',
  [GatewayCloseCodes.ShardingRequired]: 'The bot needs more shards. Raise SHARD_COUNT, or unset it and start again.',
  [GatewayCloseCodes.InvalidAPIVersion]: `It no longer speaks this version of its API. ${UPGRADE}`,
  [GatewayCloseCodes.InvalidIntents]: `It refused the intents, though the bot asks for none. ${UPGRADE}`,
  [GatewayCloseCodes.DisallowedIntents]: `It refused the intents, though the bot asks for none. ${UPGRADE}`,
};

/** One connection to the gateway. The library reconnects it; this class says when. */
export class Shard {
  readonly #id: number;
  readonly #parts: ShardParts;
  readonly #socket: WebSocketShard;
  #session: SessionInfo | null = null;
  /** Attempts to connect since the last one that worked. */
  #attempts = 0;
  #isClosing = false;

  constructor(id: number, parts: ShardParts) {
    const { bot, log, token, shardCount, gatewayInformation, logins } = parts;
    this.#id = id;
    this.#parts = parts;
    this.#socket = new WebSocketShard(
      {
        options: { ...DefaultWebSocketManagerOptions, token, intents: 0 as never, shardCount, gatewayInformation },
        // An idle shard asks this just before it connects, which is the one place where it can be held back.
        retrieveSessionInfo: () => (this.#socket.status === WebSocketShardStatus.Idle ? this.#pace() : this.#session),
        updateSessionInfo: (_, session) => {
          this.#session = session;
        },
        waitForIdentify: (_, signal) => logins.waitForTurn(id, signal),
      },
      id,
    )
      .on(WebSocketShardEvents.Ready, () => this.#onConnected())
      .on(WebSocketShardEvents.Resumed, () => this.#onConnected())
      .on(WebSocketShardEvents.Closed, ({ code }) => this.#onClosed(code))
      .on(WebSocketShardEvents.Error, ({ error }) => log.debug(`The gateway reported: ${messageOf(error)}`))
      .on(WebSocketShardEvents.Dispatch, ({ data }) => {
        if (data.t === GatewayDispatchEvents.InteractionCreate && !this.#isClosing) bot.receive(data.d);
      });
  }

  get isConnected(): boolean {
    return this.#socket.status === WebSocketShardStatus.Ready;
  }

  open(): void {
    // This rejects with the first error event, after which the shard tries again by itself.
    this.#socket.connect().catch(() => undefined);
  }

  close(): Promise<void> {
    this.#isClosing = true;
    this.#parts.bot.service.uptime.disconnected(this.#id);
    return this.#socket.destroy();
  }

  /** Left alone, the library would try twice a second for as long as the gateway is down. */
  async #pace(): Promise<SessionInfo | null> {
    const { logins, fail } = this.#parts;
    if (this.#attempts > 0) await sleep(backOffMs(this.#attempts));
    this.#attempts++;
    // After a failure this never resolves, so the shard stays idle until the process ends.
    if (!this.#session) await new Promise((resolve) => logins.waitForAllowance().then(resolve, fail));
    return this.#session;
  }

  #onConnected(): void {
    const { bot, log, shardCount } = this.#parts;
    this.#attempts = 0;
    bot.service.uptime.connected(this.#id, shardCount);
    log.info(shardCount === 1 ? 'Connected to Discord.' : `${this.#name} is connected to Discord.`);
  }

  #onClosed(code: number): void {
    const { bot, log, fail } = this.#parts;
    bot.service.uptime.disconnected(this.#id);
    const cause = FATAL_CLOSES[code];
    if (cause) fail(new SetupError(`Discord closed the connection for good (code ${code}). ${cause}`));
    if (cause || this.#isClosing) return;
    const news = `${this.#name} has no connection to Discord's gateway (code ${code}).`;
    // Discord drops healthy connections as a matter of routine.
    if (this.#attempts === 0) log.info(`${news} Reconnecting.`);
    else log.warn(`${news} Trying again in ${backOffMs(this.#attempts) / SECOND} s.`);
  }

  get #name(): string {
    const { shardCount } = this.#parts;
    return shardCount === 1 ? 'The bot' : `Shard ${this.#id} of ${shardCount}`;
  }
}
