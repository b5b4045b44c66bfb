import { expect, test } from 'vitest';
import { isCallback } from '../fake-discord/api.js';
import { BAD_GATEWAY, UNKNOWN_INTERACTION } from '../fake-discord/errors.js';
import { spawnProgram, startDiscord, startProgram } from '../support/program.js';
import { monitor, startReplica } from './support.js';

const HEALTHY = { status: 200, discord: true, database: true };
const CUT_OFF = { status: 503, discord: false, database: true };

test('/healthz is true only while the gateway is connected', async () => {
  const discord = await startDiscord();
  const { env, untilHealth } = await monitor();
  discord.gateway.isDown = true;
  await spawnProgram(discord, { env }).prints(/no connection/);
  await untilHealth(CUT_OFF);

  discord.gateway.isDown = false;
  await untilHealth(HEALTHY);

  discord.gateway.isDown = true;
  discord.gateway.cut();
  await untilHealth(CUT_OFF);
});

test("a replica's /healthz is true only while Discord's API answers", async () => {
  const discord = await startDiscord();
  const { env, untilHealth } = await monitor();
  await startReplica(discord, { env });

  const mend = discord.api.fail(() => true, BAD_GATEWAY, { times: Infinity });
  await untilHealth(CUT_OFF);
  mend();
  await untilHealth(HEALTHY);
});

test('/metrics counts outcomes, answer times, live games, errors and searches', async () => {
  const discord = await startDiscord();
  const { env, get, metrics } = await monitor();
  await startProgram(discord, { env });
  const { ann, bob } = discord.table();
  const poll = () => expect.poll(metrics, { timeout: 30_000 });

  const board = await ann.type('tictactoe start');
  await bob.press(board, 4);
  const click = ann.click(board, 4);
  await click.reply();
  discord.deliver(click);
  await poll().toMatchObject({ tictactoe_answer_seconds_count: 4 });
  discord.api.fail(isCallback, UNKNOWN_INTERACTION);
  bob.command('tictactoe help');

  await poll().toMatchObject({
    'tictactoe_interactions_total{outcome="answered"}': 2,
    'tictactoe_interactions_total{outcome="refused"}': 1,
    'tictactoe_interactions_total{outcome="repeated"}': 1,
    'tictactoe_interactions_total{outcome="undelivered"}': 1,
    'tictactoe_interactions_total{outcome="outage"}': 0,
    'tictactoe_interactions_total{outcome="error"}': 0,
    'tictactoe_answer_seconds_bucket{le="+Inf"}': 5,
    'tictactoe_discord_errors_total{status="404",code="10062"}': 1,
    tictactoe_live_games: 1,
    tictactoe_search_queue: 0,
    process_resident_memory_bytes: expect.any(Number),
  });
  expect((await get('/metrics')).headers.get('content-type')).toMatch(/^text\/plain; version=0\.0\.4/);
  expect((await get('/')).status).toBe(404);

  const queueWithAnotherSearch = async () => {
    discord.table().ann.command('tictactoe start', { variant: 'ultimate', difficulty: 'perfect', first: 'opponent' });
    return (await metrics()).tictactoe_search_queue;
  };
  await expect.poll(queueWithAnotherSearch, { timeout: 30_000 }).toBeGreaterThan(0);
});

test('over HTTP, a token that was reset fails /healthz and is logged once, with the fix', async () => {
  const discord = await startDiscord();
  const { env, untilHealth } = await monitor();
  const replica = await startReplica(discord, { env });
  await untilHealth(HEALTHY);
  discord.token = 'a new one';
  for (const _ of [1, 2, 3]) await untilHealth(CUT_OFF);
  await replica.prints(/has probably been reset/);
  expect(replica.output.match(/has probably been reset.*DISCORD_TOKEN/g)).toHaveLength(1);
  expect(discord.api.invalidRequests).toEqual([401]);
});
