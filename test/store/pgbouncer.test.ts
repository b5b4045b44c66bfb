import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { copyDatabase } from '../../src/store/copy.js';
import { QUERY_TIMEOUT_MS } from '../../src/store/database.js';
import { openDatabase } from '../../src/store/open.js';
import { hasPgBouncer, startPgBouncer } from '../support/pgbouncer.js';
import { contentsOf, furnish, times } from './games.js';
import { proxyTo } from './proxy.js';
import { failureOf, furnishedFile, OUTAGE, onPostgres, open, setupError } from './support.js';

const LIMITS = `SELECT current_setting('statement_timeout') AS statement, current_setting('transaction_read_only') AS read_only,
  current_setting('idle_in_transaction_session_timeout') AS idle`;
const INSERT = 'INSERT INTO health_checks (id, count) VALUES (7, 1)';

/** Another program's connection. */
async function clientOf(url) {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

/** Passes bytes on, and counts each time that the client sends after the server has answered. */
async function countingProxyTo(serverUrl) {
  const proxy = { url: '', roundTrips: 0 };
  const listener = createServer((client) => {
    const server = connect(Number(new URL(serverUrl).port), '127.0.0.1');
    let isClientsTurn = true;
    client.on('data', () => {
      if (isClientsTurn) proxy.roundTrips++;
      isClientsTurn = false;
    });
    server.on('data', () => {
      isClientsTurn = true;
    });
    for (const socket of [client, server]) socket.setNoDelay().on('error', () => undefined);
    client.pipe(server).pipe(client);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void listener.close());
  return Object.assign(proxy, { url: Object.assign(new URL(serverUrl), { port: listener.address().port }).href });
}

describe.skipIf(!hasPgBouncer)('PgBouncer in transaction mode', () => {
  onPostgres('in front of PostgreSQL', (server) => {
    /** With one server connection, every client shares one session, and its queries run in the order of arrival. */
    async function pooled(settings = { default_pool_size: 1 }) {
      const directUrl = await server().createDatabase();
      return { directUrl, url: await startPgBouncer(directUrl, settings) };
    }

    test('replicas that start together migrate, and store what they would without it', async () => {
      const { url } = await pooled({ default_pool_size: 2 });
      const [first, second] = await Promise.all(times(3, () => open(url)));
      await furnish(first);
      await Promise.all(times(30, (n) => [first, second][n % 2].checkHealth()));

      expect(await contentsOf(second)).toEqual(await contentsOf(await open(await furnishedFile())));
      expect(await first.database.one('SELECT count FROM health_checks')).toEqual({ count: 30 });
    });

    test('a SQLite file is copied through it', async () => {
      const [{ url }, file] = [await pooled(), await furnishedFile()];
      await copyDatabase(file, url);
      expect(await contentsOf(await open(url))).toEqual(await contentsOf(await open(file)));
    });

    test("the time limits apply to the bot's queries, and never to the next client of the session", async () => {
      const { url } = await pooled();
      const { database } = await open(url);
      const neighbour = await clientOf(url);
      const limits = { statement: expect.stringMatching(/^[1-9]\d*m?s$/), idle: '6s', read_only: 'off' };
      const defaults = [{ statement: '0', idle: '0', read_only: 'off' }];

      expect(await database.one(LIMITS)).toEqual(limits);
      expect((await neighbour.query(LIMITS)).rows).toEqual(defaults);
      expect(await database.transaction((sql) => sql.one(LIMITS))).toEqual(limits);
      expect((await neighbour.query(LIMITS)).rows).toEqual(defaults);
      await expect(database.run('SELECT 1 / 0')).rejects.toThrow(/division by zero/);
      expect((await neighbour.query(LIMITS)).rows).toEqual(defaults);
    });

    test('a query of one statement takes one round trip', async () => {
      const proxy = await countingProxyTo((await pooled()).url);
      const { database, checkHealth } = await open(proxy.url);
      await checkHealth();
      proxy.roundTrips = 0;

      await database.run(INSERT);
      expect(await database.one('SELECT count FROM health_checks WHERE id = $1', [7])).toEqual({ count: 1 });

      expect(proxy.roundTrips).toBe(2);
    });

    test('a write that was given up on while it waited for a server connection does not land later', async () => {
      const { url } = await pooled();
      const proxy = await proxyTo(url);
      const { database, checkHealth } = await open(proxy.url);
      await checkHealth();
      const neighbour = await clientOf(url);

      await neighbour.query('BEGIN');
      const write = failureOf(database.run(INSERT));
      await neighbour.query('SELECT pg_sleep(0.2)');
      // The network now fails, so PgBouncer never learns that the bot has closed this connection.
      proxy.isSilent = true;
      expect(await write).toMatchObject(OUTAGE);
      await neighbour.query('COMMIT');
      proxy.isSilent = false;

      expect((await neighbour.query('SELECT * FROM health_checks WHERE id = 7')).rows).toEqual([]);
      expect(await database.run(INSERT)).toBe(1);
    });

    test('a write that waits for a server connection and then for a lock gets one time limit for both', async () => {
      const { url, directUrl } = await pooled();
      const { database, checkHealth } = await open(url);
      await checkHealth();
      const [neighbour, locker] = [await clientOf(url), await clientOf(directUrl)];
      await locker.query('BEGIN; LOCK TABLE health_checks');
      await neighbour.query('BEGIN');

      const write = failureOf(database.run(INSERT));
      await neighbour.query(`SELECT pg_sleep(${QUERY_TIMEOUT_MS / 2000}); COMMIT`);
      expect(await write).toMatchObject(OUTAGE);
      await locker.query('COMMIT');

      expect((await neighbour.query('SELECT * FROM health_checks WHERE id = 7')).rows).toEqual([]);
    });

    test.each([-3_600_000, 3_600_000])("a jump of %i ms in the server's clock costs no query", async (ms) => {
      const { database, checkHealth } = await open((await pooled()).url);
      await checkHealth();
      const now = performance.now.bind(performance);
      // Only the difference between the two clocks matters, and it is this one that a test can move.
      const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() - ms);
      onTestFinished(() => clock.mockRestore());

      await checkHealth();
      expect(await database.run(INSERT)).toBe(1);
      const query = "SELECT setting::int AS ms FROM pg_settings WHERE name = 'statement_timeout'";
      expect((await database.one(query)).ms).toBeLessThanOrEqual(QUERY_TIMEOUT_MS);
    });

    test('a replica that vanishes in mid-transaction keeps neither its locks nor the server connection', async () => {
      const { url } = await pooled();
      const proxy = await proxyTo(url);
      const vanishing = (await open(proxy.url)).database.transaction(async (sql) => {
        await sql.run(INSERT);
        proxy.isSilent = true;
      });
      await expect(vanishing).rejects.toMatchObject(OUTAGE);
      expect(proxy.isSilent).toBe(true);

      expect((await (await clientOf(url)).query(INSERT)).rowCount).toBe(1);
    });

    test.each([
      ['a wrong password', {}, { password: 'hunter2' }, /authentication failed.*must name a user, a password/],
      ['an unknown user', {}, { username: 'nobody' }, /must name a user, a password/],
      ['an unknown database', {}, { pathname: '/missing' }, /no such database.*an existing database/],
      ['a parameter that it refuses', {}, { search: '?lock_timeout=5' }, /lock_timeout.*Remove that parameter/],
      ['statement mode', { pool_mode: 'statement' }, {}, /pool_mode.*transaction/],
    ])('%s is a mistake in the set-up, and no outage', async (_, settings, parts, pattern) => {
      const url = Object.assign(new URL((await pooled(settings)).url), parts).href;
      expect(await failureOf(openDatabase(url))).toMatchObject(setupError(pattern));
    });

    test('a server that stops answering behind it is an outage, at the start and during play', async () => {
      const proxy = await proxyTo(await server().createDatabase());
      const url = await startPgBouncer(proxy.url);
      const { checkHealth } = await open(url);
      await checkHealth();
      proxy.isSilent = true;
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
      const hurrying = setInterval(() => vi.advanceTimersByTime(1000), 50);
      onTestFinished(() => {
        clearInterval(hurrying);
        vi.useRealTimers();
      });

      expect(await Promise.all([failureOf(checkHealth()), failureOf(openDatabase(url))])).toMatchObject([
        OUTAGE,
        OUTAGE,
      ]);
    });

    test('a PgBouncer that has all the clients it takes is an outage', async () => {
      const { url } = await pooled({ max_client_conn: 1 });
      await clientOf(url);
      expect(await failureOf(openDatabase(url))).toMatchObject(OUTAGE);
    });
  });
});
