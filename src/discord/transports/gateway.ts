import { setTimeout as sleep } from 'node:timers/promises';
import type { REST } from '@discordjs/rest';
import { SimpleIdentifyThrottler, WebSocketManager, WebSocketShardEvents } from '@discordjs/ws';
import { type APIGatewayBotInfo, GatewayCloseCodes, GatewayDispatchEvents } from 'discord-api-types/v10';
import { messageOf, SetupError } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import { SECOND, within } from '../../support/time.js';
import { failureOf } from '../answer.js';
import { bodyOf, RejectedToken } from '../application.js';
import type { Bot } from '../bot.js';
import { pauseBeforeLogin } from './identify.js';
import type { Transport } from './transport.js';

export interface GatewayOptions {
  readonly token: string;
  readonly rest: REST;
  readonly shardCount?: number;
  readonly shardIds?: readonly number[];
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

/** Connects with no intents and no cache. Shards come up, and come back, in their own time. */
export async function openGateway(bot: Bot, log: Logger, options: GatewayOptions): Promise<Transport> {
  const loggedIn = new Set<number>();
  const manager = new WebSocketManager({
    token: options.token,
    rest: options.rest,
    intents: 0 as never,
    shardCount: options.shardCount ?? null,
    shardIds: options.shardIds ? [...options.shardIds] : null,
    buildIdentifyThrottler: () => ({
      async waitForIdentify(shardId, signal) {
        // A shard that logs in again and again would use up the allowance as surely as a restart loop.
        if (loggedIn.has(shardId))
          await spareAllowance(await manager.fetchGatewayInformation(true).catch(() => info), 1, log, signal);
        loggedIn.add(shardId);
        await throttler.waitForIdentify(shardId, signal);
      },
    }),
  });

  const info: APIGatewayBotInfo = await fetchInfo(manager);
  const throttler = new SimpleIdentifyThrottler(info.session_start_limit.max_concurrency);
  const [shardCount, shardIds] = [await manager.getShardCount(), await manager.getShardIds()];
  if (await spareAllowance(info, shardIds.length, log)) await fetchInfo(manager);

  const connected = new Set<number>();
  const onConnected = ({ shardId }: { shardId: number }): void => {
    connected.add(shardId);
    bot.venue.uptime.connected(shardId, shardCount);
    log.info(shardCount === 1 ? 'Connected to Discord.' : `Shard ${shardId} of ${shardCount} is connected to Discord.`);
  };
  let isClosing = false;
  const failure = new Promise<never>((_, reject) => {
    const reported = new Set<string>();
    manager
      .on(WebSocketShardEvents.Ready, onConnected)
      .on(WebSocketShardEvents.Resumed, onConnected)
      .on(WebSocketShardEvents.Dispatch, ({ data }) => {
        if (data.t === GatewayDispatchEvents.InteractionCreate && !isClosing) bot.receive(data.d);
      })
      .on(WebSocketShardEvents.Error, ({ error }) => {
        reported.add(messageOf(error));
        log.debug(`The gateway reported: ${messageOf(error)}`);
      })
      .on(WebSocketShardEvents.Closed, ({ shardId, code }) => {
        bot.venue.uptime.disconnected(shardId);
        const cause = FATAL_CLOSES[code];
        if (cause) reject(new SetupError(`Discord closed the connection for good (code ${code}). ${cause}`));
        // Said once per loss, not once per attempt to come back.
        const isNews = connected.delete(shardId) || (!loggedIn.has(shardId) && !reported.has('unreachable'));
        reported.add('unreachable');
        if (isNews && !cause && !isClosing)
          log.warn(`Shard ${shardId} has no connection to Discord (code ${code}). Retrying.`);
      });
    // This also rejects with a shard's first error, after which the shard tries again by itself.
    manager.connect().catch((error: unknown) => reported.has(messageOf(error)) || reject(error));
  });

  return {
    failure,
    isConnected: () => connected.size === shardIds.length,
    async close() {
      isClosing = true;
      await within(SECOND, Promise.resolve(manager.destroy()));
    },
  };
}

async function fetchInfo(manager: WebSocketManager): Promise<APIGatewayBotInfo> {
  const answer = await manager.fetchGatewayInformation(true).then((body) => ({ ok: true as const, body }), failureOf);
  return bodyOf(answer, 'name its gateway');
}

/** Resolves to whether it had to wait. */
async function spareAllowance(
  info: APIGatewayBotInfo,
  count: number,
  log: Logger,
  signal?: AbortSignal,
): Promise<boolean> {
  const pauseMs = pauseBeforeLogin(info.session_start_limit, count);
  if (pauseMs === 0) return false;
  log.warn(
    `Only ${info.session_start_limit.remaining} of today's logins (identifies) are left, and Discord resets the ` +
      `token when they run out. Waiting ${Math.ceil(pauseMs / SECOND)} s. Is the bot restarting in a loop?`,
  );
  await sleep(pauseMs, undefined, { signal });
  return true;
}
