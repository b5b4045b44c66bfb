// Receives interactions over Discord's gateway, with one `Shard` for each connection.

import { setTimeout as sleep } from 'node:timers/promises';
import { type APIGatewayBotInfo, Routes } from 'discord-api-types/v10';
import { backOffMs, retrying } from '../../support/tasks.js';
import { SECOND, within } from '../../support/time.js';
import type { App } from '../feature.js';
import type { Router } from '../interactions/router.js';
import { bodyOf } from '../rest/application.js';
import { Logins, Shard, ShardingRequired } from './shard.js';
import type { Transport } from './transport.js';

interface GatewayOptions {
  readonly token: string;

  /** Without this option the bot runs as many shards as Discord advises, and adds more when Discord requires them. */
  readonly shardCount?: number;
  readonly shardIds?: readonly number[];
}

/** Resolves before the shards have connected, since each one connects and reconnects by itself. */
export async function openGateway(app: App, router: Router, options: GatewayOptions): Promise<Transport> {
  const { uptime, log } = app;
  const { api } = app.connection();
  const { token, shardCount: fixedCount, shardIds } = options;
  const closing = new AbortController();
  const fetchOnce = async (): Promise<APIGatewayBotInfo> =>
    bodyOf(await api.asBot('get', Routes.gatewayBot()), 'name its gateway');
  const fetchInformation = (): Promise<APIGatewayBotInfo> => retrying(log, fetchOnce, Infinity, closing.signal);
  const logins = new Logins(log, fetchInformation);
  let shards: Shard[] = [];

  /** Resolves to the first error after which a shard cannot reconnect. */
  function runShards(gatewayInformation: APIGatewayBotInfo): Promise<unknown> {
    const shardCount = fixedCount ?? gatewayInformation.shards;
    const ids = shardIds ?? Array.from({ length: shardCount }, (_, id) => id);
    logins.configure(ids.length, gatewayInformation.session_start_limit.max_concurrency);
    return new Promise((fail) => {
      shards = ids.map(
        (id) => new Shard(id, { router, uptime, log, token, shardCount, gatewayInformation, logins, fail }),
      );
      for (const shard of shards) shard.open();
    });
  }

  async function closeShards(): Promise<void> {
    await within(SECOND, Promise.all(shards.map((shard) => shard.close())));
  }

  async function run(firstInformation: APIGatewayBotInfo): Promise<never> {
    let information = firstInformation;
    let refusalsOfCount = 0;
    for (;;) {
      const error = await runShards(information);
      if (!(error instanceof ShardingRequired) || fixedCount !== undefined) throw error;

      // Discord may go on advising the count that it has refused, so the pause grows until the count does.
      const refusedCount = information.shards;
      const pauseMs = backOffMs(++refusalsOfCount);
      log.warn(
        `Discord requires more shards than ${refusedCount} (code 4011). Asking how many in ${pauseMs / SECOND} s.`,
      );
      await closeShards();
      await sleep(pauseMs, undefined, { signal: closing.signal });
      information = await fetchInformation();
      closing.signal.throwIfAborted();
      if (information.shards > refusedCount) refusalsOfCount = 0;
    }
  }

  const running = run(await fetchInformation());
  return {
    // Closing the transport aborts the waits in `run`, and that is not a failure.
    failure: new Promise((_, reject) => running.catch((error: unknown) => closing.signal.aborted || reject(error))),
    isConnected: () => shards.every((shard) => shard.isConnected),
    close() {
      closing.abort();
      return closeShards();
    },
  };
}
