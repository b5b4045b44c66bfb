import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { QUERY_TIMEOUT_MS } from '../../src/store/database.js';
import { Connection } from '../../src/store/drivers/sqlite-connection.js';
import { ANN, BOB, GUILD, liveGame, put, times, won } from './games.js';
import { connectTo, failureOf, newFile, OUTAGE, open } from './support.js';

/** Counts the times that a script is run from now on. */
function counterOf(script) {
  const { mock, mockRestore } = vi.spyOn(Connection.prototype, 'exec');
  onTestFinished(mockRestore);
  return () => mock.calls.filter(([text]) => text === script).length;
}

/** A store with one game, locked by another program. Its time limit runs out only when the test moves the clock. */
async function lockedStore() {
  const file = newFile();
  const store = await open(file);
  const game = await put(store, liveGame('1'));
  const holder = connectTo(file);
  holder.exec('BEGIN IMMEDIATE');
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const attempts = counterOf('BEGIN IMMEDIATE');
  async function retries() {
    for (const enough = attempts() + 3; attempts() < enough; ) await setImmediate();
  }
  return { store, game, retries, unlock: () => holder.exec('ROLLBACK') };
}

test('the writes of one turn share a commit, and each is answered only after it', async () => {
  const store = await open(newFile());
  const commits = counterOf('COMMIT');
  const commitsSeen = await Promise.all(times(50, (n) => put(store, liveGame(`${n}`)).then(commits)));
  expect(commitsSeen).toEqual(times(50, () => 1));
  expect(await store.games.countLive()).toBe(50);
});

test('a write that fails takes none of its batch with it, and they count once', async () => {
  const store = await open(newFile());
  await put(store, won('taken', ANN, BOB));
  const games = [won('1', ANN, BOB), won('taken', BOB, ANN), won('2', ANN, BOB)];
  const results = await Promise.allSettled(games.map((game) => put(store, game)));
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect((await store.records.player(GUILD, ANN)).lastResults).toEqual(['win', 'win', 'win']);
});

test('no read sees a write that is later undone', async () => {
  const { database, games } = await open(newFile());
  const undone = database.transaction(async (sql) => {
    await sql.run("INSERT INTO finished_games (id, json) VALUES ('1', '{}')");
    await sql.run('NONSENSE');
  });
  let isOver = false;
  failureOf(undone).then(() => {
    isOver = true;
  });
  for (; !isOver; await setImmediate()) {
    for (let read = 0; read < 10; read++) expect(await games.countFinished()).toBe(0);
  }
});

test('while a write waits for a lock, the event loop turns and reads go on', async () => {
  const { store, game, retries, unlock } = await lockedStore();
  const saving = put(store, won('1', ANN, BOB));
  await retries();
  expect(await store.games.inChannel(game.channelId)).toEqual([game]);
  // SQLite's own waiting would block.
  expect(await store.database.one('PRAGMA busy_timeout')).toMatchObject({ timeout: 0 });
  unlock();
  expect(await saving).toMatchObject({ state: 'ended' });
});

test('each write gives up after its own time limit, and does not land later', async () => {
  const { store, game, retries, unlock } = await lockedStore();
  const early = failureOf(put(store, { ...game, moves: [4, 0, 8] }));
  await retries();
  vi.advanceTimersByTime(QUERY_TIMEOUT_MS);
  const late = put(store, liveGame('2'));
  await retries();
  vi.advanceTimersByTime(1);
  expect(await early).toMatchObject({ ...OUTAGE, message: expect.stringContaining('locked') });
  unlock();
  await late;
  expect(await store.games.get(game.id)).toEqual(game);
  expect(await store.games.countLive()).toBe(2);
});

test('a locked database fails its health check, and can still be closed', async () => {
  const { store, retries } = await lockedStore();
  const ping = failureOf(store.checkHealth());
  const closing = store.close();
  await retries();
  vi.advanceTimersByTime(QUERY_TIMEOUT_MS + 1);
  expect(await ping).toMatchObject(OUTAGE);
  await closing;
});

test('a full disk leaves the stored game as it was, and play goes on once there is room', async () => {
  const store = await open(newFile());
  const game = await put(store, liveGame('1'));
  // SQLite answers as it would on a full disk.
  await store.database.all('PRAGMA max_page_count = 1');
  const large = { data: 'x'.repeat(50_000) };
  for (const next of [liveGame('1', large), won('1', ANN, BOB, large)]) {
    await expect(put(store, next)).rejects.toMatchObject({ ...OUTAGE, message: expect.stringContaining('full') });
  }
  expect(await store.games.get(game.id)).toEqual(game);

  await store.database.all('PRAGMA max_page_count = 100000');
  await put(store, won('1', ANN, BOB, large));
  expect((await store.records.player(GUILD, ANN)).lastResults).toEqual(['win']);
});

test('a commit that the disk refuses fails its whole batch', async () => {
  const store = await open(newFile());
  const { exec } = Connection.prototype;
  const failing = vi.spyOn(Connection.prototype, 'exec').mockImplementation(function (script) {
    if (script === 'COMMIT') throw Object.assign(new Error('disk I/O error'), { code: 'SQLITE_IOERR_WRITE' });
    exec.call(this, script);
  });
  const errors = await Promise.all(times(3, (n) => failureOf(put(store, liveGame(`${n}`)))));
  failing.mockRestore();
  expect(errors).toMatchObject([OUTAGE, OUTAGE, OUTAGE]);
  await put(store, liveGame('later'));
  expect(await store.games.countLive()).toBe(1);
});

test('clearing a large server lets other games move in between', async () => {
  const store = await open(newFile());
  await Promise.all(times(100, (n) => put(store, won(`${n}`, `2${n}`, `3${n}`))));
  const clearing = store.eraser.clearRecords(GUILD);
  await put(store, liveGame('moving'));
  expect(await store.records.ratingLeaderboard(GUILD, 'classic').count()).toBeGreaterThan(0);
  await clearing;
  expect(await store.records.ratingLeaderboard(GUILD, 'classic').count()).toBe(0);
});
