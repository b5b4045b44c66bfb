import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { inSetupTransaction } from '../../src/store/drivers/postgres.js';
import { ANN, BOB, GUILD, liveGame, put, times, won } from './games.js';
import { proxyTo } from './proxy.js';
import { failureOf, OUTAGE, onPostgres, open } from './support.js';

/** Reads, moves and endings, more than there are connections, must all fail as an outage that keeps the password. */
async function expectOutages(url, { games, checkHealth }, game) {
  const work = [
    () => games.get(game.id),
    () => games.save({ game: liveGame('1', { version: 2, moves: [4, 0, 8] }) }),
    () => games.save({ game: won('1', ANN, BOB, { version: 2 }) }),
    checkHealth,
  ];
  const errors = await Promise.all(times(16, (n) => failureOf(work[n % 4]())));
  expect(errors).toMatchObject(times(16, () => OUTAGE));
  expect(inspect(errors, { depth: null, showHidden: true })).not.toContain(new URL(url).password);
}

async function expectPlayToResume(store, game) {
  expect(await store.games.get(game.id)).toEqual(game);
  expect(await store.games.save({ game: won('1', ANN, BOB, { version: 2 }) })).toMatchObject({ state: 'ended' });
  expect((await store.records.player(GUILD, ANN)).lastResults).toEqual(['win']);
}

async function playingOn(url) {
  const store = await open(url);
  return { store, game: await put(store, liveGame('1')) };
}

onPostgres('outages of PostgreSQL', (server) => {
  test('a restart is an outage, after which play resumes by itself', async () => {
    const url = await server().createDatabase();
    const { store, game } = await playingOn(url);
    await server().stop();
    await expectOutages(url, store, game).finally(server().start);
    await expectPlayToResume(store, game);
  });

  test('a restart in mid-transaction undoes it', async () => {
    const { store, game } = await playingOn(await server().createDatabase());
    const interrupted = store.database.transaction(async (sql) => {
      await sql.run('DELETE FROM live_games');
      await server().stop();
      await server().start();
    });
    await expect(interrupted).rejects.toMatchObject(OUTAGE);
    await expectPlayToResume(store, game);
  });

  test('a server that stops answering is given up on, and used again once it does', async () => {
    const proxy = await proxyTo(await server().createDatabase());
    const { store, game } = await playingOn(proxy.url);
    proxy.isSilent = true;
    await expectOutages(proxy.url, store, game);
    proxy.isSilent = false;
    // A connection that was begun in the silence may still have to time out.
    await expect.poll(store.checkHealth, { timeout: 30_000 }).toBeUndefined();
    await expectPlayToResume(store, game);
  });

  test('a silent server does not hold up closing', async () => {
    const proxy = await proxyTo(await server().createDatabase());
    const { store } = await playingOn(proxy.url);
    await Promise.all(times(3, store.checkHealth));
    proxy.isSilent = true;
    const ping = failureOf(store.checkHealth());
    await store.close();
    expect(await ping).toMatchObject(OUTAGE);
  });

  test('a write that gave up on a lock does not land when the lock is freed', async () => {
    const url = await server().createDatabase();
    const { store, game } = await playingOn(url);
    await inSetupTransaction(url, async (sql) => {
      await sql.run('LOCK TABLE live_games IN EXCLUSIVE MODE');
      await expect(store.games.save({ game: liveGame('1', { version: 2, moves: [] }) })).rejects.toMatchObject(OUTAGE);
    });
    await expectPlayToResume(store, game);
  });

  test('a process that vanishes in mid-transaction does not keep its locks', async () => {
    const url = await server().createDatabase();
    const proxy = await proxyTo(url);
    const { store, game } = await playingOn(url);
    const vanishing = (await open(proxy.url)).database.transaction(async (sql) => {
      await sql.run('DELETE FROM live_games');
      proxy.isSilent = true;
    });
    await expect(vanishing).rejects.toMatchObject(OUTAGE);
    await inSetupTransaction(url, (sql) => sql.run('LOCK TABLE live_games'));
    await expectPlayToResume(store, game);
  });

  test.each([
    ['turns the bot away', 'refused', 'NOLOGIN', 'LOGIN'],
    ['has become read-only', 'reader', 'SET default_transaction_read_only = on', 'RESET ALL'],
  ])('a server that %s is an outage too, so that the clocks stop', async (_, username, change, undo) => {
    const url = await server().createDatabase();
    const run = (script) => inSetupTransaction(url, (sql) => sql.run(script));
    await run(`CREATE USER ${username} SUPERUSER PASSWORD 'hunter2'`);
    const botUrl = Object.assign(new URL(url), { username, password: 'hunter2' }).href;
    const { store, game } = await playingOn(botUrl);
    await run(`ALTER USER ${username} ${change}`);
    await server().stop();
    await server().start();
    await expect(store.checkHealth()).rejects.toMatchObject(OUTAGE);
    await run(`ALTER USER ${username} ${undo}`);
    await expectPlayToResume(store, game);
  });
});
