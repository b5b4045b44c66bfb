import { type APIGatewayBotInfo, Routes } from 'discord-api-types/v10';
import type { Logger } from '../../support/log.js';
import { retrying } from '../../support/retry.js';
import { SECOND, within } from '../../support/time.js';
import type { Bot } from '../bot.js';
import type { DiscordApi } from '../rest/api.js';
import { bodyOf } from '../rest/application.js';
import { Logins } from './identify.js';
import { Shard } from './shard.js';
import type { Transport } from './transport.js';

export interface GatewayOptions {
  readonly token: string;
  readonly api: DiscordApi;
  readonly shardCount?: number;
  readonly shardIds?: readonly number[];
}

/** Connects with no intents and no cache. Shards come up, and come back, in their own time. */
export async function openGateway(
  bot: Bot,
  log: Logger,
  { token, api, ...chosen }: GatewayOptions,
): Promise<Transport> {
  const ask = (): Promise<APIGatewayBotInfo> =>
    retrying(log, async () => bodyOf(await api.asBot('get', Routes.gatewayBot()), 'name its gateway'));
  const gatewayInformation = await ask();
  const shardCount = chosen.shardCount ?? gatewayInformation.shards;
  const ids = chosen.shardIds ?? Array.from({ length: shardCount }, (_, id) => id);
  const logins = new Logins(log, ask, ids.length, gatewayInformation.session_start_limit.max_concurrency);

  let shards: Shard[] = [];
  const failure = new Promise<never>((_, fail) => {
    shards = ids.map((id) => new Shard(id, { bot, log, token, shardCount, gatewayInformation, logins, fail }));
  });
  for (const shard of shards) shard.open();

  return {
    failure,
    isConnected: () => shards.every((shard) => shard.isConnected),
    async close() {
      await within(SECOND, Promise.all(shards.map((shard) => shard.close())));
    },
  };
}
