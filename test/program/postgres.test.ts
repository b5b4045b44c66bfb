import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { countMarks, isClosed, isPrivate, textOf } from '../fake-discord/view.js';
import { hasPostgres, startPostgres } from '../support/postgres.js';
import { startDiscord, startProgram } from '../support/program.js';
import { launchBot, startBot } from './in-process.js';
import { monitor, startDuel, startReplica } from './support.js';

async function rowsOf(url, query) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(query).finally(() => client.end())).rows;
}

describe.skipIf(!hasPostgres)('on PostgreSQL', () => {
  let postgres = null;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.remove());

  test('replicas that start together migrate once, and end and rate each game once', async () => {
    const discord = await startDiscord();
    const DATABASE_URL = await postgres.createDatabase();
    const env = { DATABASE_URL, TURN_SECONDS: 3 };
    const replicas = await Promise.all([1, 2, 3].map(() => startReplica(discord, { env, start: startBot })));
    discord.endpoints.urls = replicas.map(({ url }) => url);

    const duels = await Promise.all(Array.from({ length: 8 }, () => startDuel(discord.table())));
    for (const duel of duels) expect(textOf(await discord.messages.until(duel, isClosed))).toContain('ran out of time');
    await Promise.all(replicas.map((replica) => replica.stop()));

    expect(await rowsOf(DATABASE_URL, 'SELECT version FROM tictactoe_migrations')).toHaveLength(1);
    expect(await rowsOf(DATABASE_URL, 'SELECT id FROM finished_games')).toHaveLength(8);
    const ratings = await rowsOf(DATABASE_URL, "SELECT json FROM standings WHERE board = 'classic'");
    expect(ratings.map(({ json }) => JSON.parse(json).games)).toEqual(Array(16).fill(1));
    for (const { output } of replicas) expect(output).not.toContain('ERROR:');
  });

  test('when the server restarts, players are told to try again, and nobody loses on time', async () => {
    const discord = await startDiscord();
    const DATABASE_URL = await postgres.createDatabase();
    const { env, untilHealth, metrics } = await monitor();
    const program = await startProgram(discord, { env: { ...env, DATABASE_URL, TURN_SECONDS: 3, LOG_LEVEL: 'debug' } });
    const [table, idleTable] = [discord.table(), discord.table()];
    const [board, idleBoard] = await Promise.all([startDuel(table), startDuel(idleTable)]);
    const overdueAt = Date.now() + 3000;

    onTestFinished(postgres.start);
    await postgres.stop();
    await untilHealth({ status: 503, discord: true, database: false });
    const click = table.ann.click(board, 1);
    const apology = await click.reply();
    expect(textOf(apology)).toContain('try again');
    expect(isPrivate(apology)).toBe(true);
    await expect.poll(Date.now, { timeout: 30_000 }).toBeGreaterThan(overdueAt);
    expect(await metrics()).toMatchObject({ 'tictactoe_interactions_total{outcome="outage"}': 1 });

    await postgres.start();
    await program.prints(/Service is back/);
    await untilHealth({ status: 200, discord: true, database: true });
    const resumed = await table.ann.press(board, 1);
    expect([countMarks(resumed), isClosed(resumed)]).toEqual([3, false]);
    expect(isClosed(discord.messages.latest(idleBoard))).toBe(false);

    // The clocks run again too.
    expect(textOf(await discord.messages.until(idleBoard, isClosed))).toContain('ran out of time');
    expect(program.output).not.toContain(new URL(DATABASE_URL).password);
  });

  test('a server that comes up after the bot is waited for', async () => {
    const DATABASE_URL = await postgres.createDatabase();
    onTestFinished(postgres.start);
    await postgres.stop();
    const bot = launchBot(await startDiscord(), { env: { DATABASE_URL } });

    await bot.prints(/is unavailable.*Trying again/);
    await postgres.start();
    await bot.prints(/Connected to Discord/);

    expect(bot.output).toMatch(/Database postgres:\/\/127\.0\.0\.1:\d+\/games_\d+ holds 0 live/);
    expect(bot.output).not.toContain(new URL(DATABASE_URL).password);
  });

  test('a wrong password stops the start with a message that does not repeat it', async () => {
    const url = Object.assign(new URL(await postgres.createDatabase()), { password: 'sesame' });
    const bot = launchBot(await startDiscord(), { env: { DATABASE_URL: url.href, LOG_LEVEL: 'debug' } });

    expect(await bot.refusal()).toMatch(/password authentication failed.*DATABASE_URL/);
    expect(bot.output).not.toContain('sesame');
  });
});
