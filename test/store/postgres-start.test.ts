import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { inSetupTransaction, openPostgres } from '../../src/store/drivers/postgres.js';
import { MIGRATIONS } from '../../src/store/migrations/migrations.js';
import { checkDatabaseUrl, openDatabase } from '../../src/store/open.js';
import { contentsOf, furnish, times } from './games.js';
import { failureOf, NEXT_FORMAT, OUTAGE, onPostgres, open, setupError, storeOver } from './support.js';

const run = (url, script) => inSetupTransaction(url, (sql) => sql.run(script));

const changed = (url, parts) => Object.assign(new URL(url), parts).href;

/** The error, which must not hold the password in any property. */
async function refusalOf(url) {
  const error = await failureOf(openDatabase(url));
  expect(inspect(error, { depth: null, showHidden: true })).not.toContain(new URL(url).password || 'no password');
  return error;
}

async function expectEmojiToBeKept(url) {
  const store = await open(url);
  await furnish(store);
  expect((await contentsOf(store)).settings.xEmoji).toBe('🔥');
}

test.each(['hun#ter2', 'hun/ter2', 'hun?ter2', '12/ter2', '12?ter2', '/ter2', '#ter2', 'hun@x/ter2', '12?a=ter2'])(
  'a URL whose password %s is not encoded is refused without quoting it',
  (password) => {
    expect(() => checkDatabaseUrl(`postgres://ann:${password}@db/games`)).toThrow(/^(?!.*ter2).*percent-encode/);
  },
);

test.each([
  'postgresql://ann:hun%2Fter2@db:5432/games?sslmode=verify-full',
  'postgres://ann:hun@ter2@db/games',
  'postgres://ann@/games?host=/run/postgresql',
  'postgres://db:5432/games?user=ann@example.com&password=a@b',
])('%s is a valid URL', (url) => {
  expect(() => checkDatabaseUrl(url)).not.toThrow();
});

onPostgres('starting on PostgreSQL', (server) => {
  test('processes that start together migrate once, also on an upgrade', async () => {
    const url = await server().createDatabase();
    const [store] = await Promise.all(times(5, () => open(url)));
    await furnish(store);
    const contents = await contentsOf(store);
    const [upgraded] = await Promise.all(times(5, () => openPostgres(url, NEXT_FORMAT).then(storeOver)));
    expect(await contentsOf(upgraded)).toEqual(contents);
    const rows = await upgraded.database.all('SELECT version FROM tictactoe_migrations ORDER BY version');
    expect(rows).toEqual([{ version: MIGRATIONS.length }, { version: NEXT_FORMAT.length }]);
  });

  test("a newer version's database is refused", async () => {
    const url = await server().createDatabase();
    storeOver(await openPostgres(url, NEXT_FORMAT));
    expect(await refusalOf(url)).toMatchObject(setupError(/newer version/));
  });

  test("another program's tables are left alone, and one that is in the way stops the start", async () => {
    const url = await server().createDatabase();
    await run(url, 'CREATE TABLE migrations AS SELECT 1 AS version; CREATE TABLE settings (theirs TEXT)');
    expect(await refusalOf(url)).toMatchObject(setupError(/"settings" already exists.*of the bot's own/));
    await run(url, 'DROP TABLE settings');
    expect(await (await open(url)).games.countLive()).toBe(0);
  });

  test.each([
    ['a wrong password', { password: 'hunter2' }, /password authentication failed/],
    ['no password', { password: '' }, /must name a user, a password/],
    ['a password that cannot be decoded', { password: 'hunter2%E4' }, /URL cannot be used/],
    ['a missing database', { pathname: '/missing' }, /"missing" does not exist/],
    ['TLS that the server lacks', { search: '?sslmode=verify-full' }, /does not support SSL/],
    ['a missing certificate', { search: '?sslrootcert=missing.crt' }, /missing\.crt/],
  ])('%s is a mistake in the set-up, told without the password', async (_, parts, pattern) => {
    expect(await refusalOf(changed(await server().createDatabase(), parts))).toMatchObject(setupError(pattern));
  });

  test('a user who may not create tables is told so', async () => {
    const url = await server().createDatabase();
    await run(url, "CREATE USER guest PASSWORD 'hunter2'; REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    const error = await refusalOf(changed(url, { username: 'guest', password: 'hunter2' }));
    expect(error).toMatchObject(setupError(/permission denied.*may create tables/));
  });

  test.each(['LATIN1', 'WIN1251', 'EUC_JP'])('a database in %s is refused, with a fix that works', async (encoding) => {
    const url = await server().createDatabase(`ENCODING '${encoding}' TEMPLATE template0`);
    const error = await refusalOf(url);
    expect(error).toMatchObject(setupError(`has the encoding ${encoding}`));
    expect(await run(url, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toBe(0);

    const [, options] = /"CREATE DATABASE \w+ (.*?)"/.exec(error.message);
    await expectEmojiToBeKept(await server().createDatabase(options));
  });

  test('a database in SQL_ASCII stores bytes as they come, and so is accepted', async () => {
    await expectEmojiToBeKept(await server().createDatabase("ENCODING 'SQL_ASCII' TEMPLATE template0"));
  });

  test('a server that is down is an outage, to be waited out', async () => {
    const url = await server().createDatabase();
    await server().stop();
    expect(await refusalOf(url).finally(server().start)).toMatchObject(OUTAGE);
    expect((await open(url)).database.name).toBe(changed(url, { username: '', password: '' }));
  });

  test('an archive too large to count in time is estimated', async () => {
    const store = await open(await server().createDatabase());
    await furnish(store);
    const claim = (rows) =>
      store.database.run("UPDATE pg_class SET reltuples = $1 WHERE relname = 'finished_games'", [rows]);
    await claim(1000);
    expect(await store.games.countFinished()).toBe(3);
    await claim(50_000_000);
    expect(await store.games.countFinished()).toBe(50_000_000);
  });
});
