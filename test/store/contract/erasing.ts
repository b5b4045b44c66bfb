import { expect, test, vi } from 'vitest';
import { FORGOTTEN } from '../../../src/games/game.js';
import { NO_PAIR_RECORD, NO_RECORD } from '../../../src/records/records.js';
import { BATCH_ROWS } from '../../../src/store/database.js';
import { Eraser } from '../../../src/store/erasing.js';
import { DAY } from '../../../src/support/time.js';
import {
  ANN,
  againstBot,
  BOB,
  CAT,
  endedJob,
  GUILD,
  liveGame,
  NOON,
  OTHER_GUILD,
  put,
  putAll,
  times,
  won,
} from '../games.js';

const EVE = '123456789012345678';
const PEOPLES_TABLES = [
  'live_games',
  'finished_games',
  'player_records',
  'pair_records',
  'standings',
  'erasures',
  'rated_opponents',
  'pair_limits',
];
const ELSEWHERE = { guildId: OTHER_GUILD };

const totalsOf = async ({ records }, guildId, userId) => [
  await records.player(guildId, userId),
  await records.ratings(guildId, userId),
];

async function rowsOf({ database }, tables) {
  const rows = await Promise.all(tables.map((table) => database.all(`SELECT * FROM ${table}`)));
  return rows.flat();
}

export function erasingContract(newStores) {
  test("forgetting erases a person everywhere, and leaves their opponents' totals whole", async () => {
    const [store] = await newStores();
    await putAll(store, [
      liveGame('1', { players: { X: EVE, O: ANN } }),
      won('1', EVE, ANN, { data: { wagerOf: EVE } }),
      won('2', '999', EVE, ELSEWHERE),
      won('3', EVE, null, { ...againstBot, guildId: null }),
      won('4', ANN, BOB, { data: 'kept' }),
    ]);
    const totals = await totalsOf(store, GUILD, ANN);
    await store.eraser.erasePerson(EVE);

    const rows = await rowsOf(store, PEOPLES_TABLES);
    expect(JSON.stringify(rows)).not.toContain(EVE);
    expect(await totalsOf(store, GUILD, ANN)).toEqual(totals);
    expect(await store.records.ratingLeaderboard(OTHER_GUILD, 'classic').standingOf('999')).toMatchObject({ games: 1 });
    expect(await store.records.ratingLeaderboard(OTHER_GUILD, 'classic').count()).toBe(1);
    expect(await store.games.get('1')).toMatchObject({ players: { X: FORGOTTEN, O: ANN }, data: null });
    expect(await store.games.get('3')).toBeUndefined();
    expect(await store.games.get('4')).toMatchObject({ players: { X: ANN, O: BOB }, data: 'kept' });
  });

  test('a game goes once both its players are forgotten, even at the same moment', async () => {
    const [store, other] = await newStores();
    await putAll(store, [won('1', ANN, BOB), won('2', BOB, ANN), won('3', BOB, ANN, ELSEWHERE)]);
    await Promise.all([store.eraser.erasePerson(ANN), other.eraser.erasePerson(BOB)]);
    expect(await store.games.countFinished()).toBe(0);
  });

  test('an erasure that is interrupted at any point is finished by the cleanup, which spares later games', async () => {
    const [store, other] = await newStores();
    for (let allowed = 0, isInterrupted = true; isInterrupted; allowed++) {
      await putAll(store, [won(`a${allowed}`, EVE, ANN), won(`b${allowed}`, null, EVE, againstBot)]);
      let transactions = 0;
      const dying = {
        purge: () => store.database.purge(),
        run: (...query) => store.database.run(...query),
        transaction: (work) => (transactions++ < allowed ? store.database.transaction(work) : Promise.reject()),
      };
      isInterrupted = await new Eraser(dying, []).erasePerson(EVE).then(
        () => false,
        () => true,
      );
      await other.eraser.cleanUp(NOON);
      expect(JSON.stringify(await rowsOf(store, PEOPLES_TABLES))).not.toContain(EVE);
    }
    await put(store, won('later', EVE, ANN));
    await other.eraser.cleanUp(NOON);
    expect(await store.games.get('later')).toMatchObject({ players: { X: EVE } });
  });

  test('forgetting and expiry go through more rows than a batch holds, a batch at a time', async () => {
    const [store, other] = await newStores();
    const rows = times(3 * BATCH_ROWS, (n) => `('${n}', '${EVE}', ${n % 3 ? `'${ANN}'` : 'NULL'}, ${n}, '{}')`);
    await store.database.run(`INSERT INTO finished_games (id, x_id, o_id, ended_at, json) VALUES ${rows}`);
    // After each transaction, another process can start a game, and sees how much is left to erase.
    const left = [];
    const transaction = store.database.transaction.bind(store.database);
    const spy = vi.spyOn(store.database, 'transaction').mockImplementation(async (work) => {
      const result = await transaction(work);
      await put(other, liveGame(`moving ${left.length}`));
      left.push((await other.database.all('SELECT id FROM finished_games WHERE x_id = $1', [EVE])).length);
      return result;
    });
    await store.eraser.erasePerson(EVE);
    spy.mockRestore();
    expect(left[0]).toBeGreaterThanOrEqual(BATCH_ROWS);
    expect(left.at(-1)).toBe(0);
    expect(await store.database.all('SELECT DISTINCT x_id, o_id FROM finished_games')).toEqual([
      { x_id: FORGOTTEN, o_id: ANN },
    ]);

    await store.eraser.cleanUp(NOON);
    await store.eraser.cleanUp(NOON, { keepGamesDays: 1, signal: AbortSignal.abort() });
    expect(await store.games.countFinished()).toBe(2 * BATCH_ROWS);
    await store.eraser.cleanUp(DAY + 3 * BATCH_ROWS - 1, { keepGamesDays: 1 });
    expect(await store.games.countFinished()).toBe(1);
  });

  test('the host still hears who played an ending that it is owed', async () => {
    const [store] = await newStores();
    await put(store, won('1', ANN, BOB), { jobs: [endedJob(won('1', ANN, BOB))] });
    await store.eraser.erasePerson(ANN);
    expect(await store.schedule.lease({ kind: 'event:end', id: '1' }, NOON, NOON)).toMatchObject({
      payload: { players: { X: ANN, O: BOB } },
    });
  });

  test('clearing one person touches nobody else and no other server', async () => {
    const [store, { records, eraser }] = await newStores();
    await putAll(store, [won('1', ANN, BOB), won('2', BOB, CAT), won('3', ANN, CAT), won('4', BOB, ANN, ELSEWHERE)]);
    const untouched = () => Promise.all([totalsOf(store, GUILD, ANN), totalsOf(store, OTHER_GUILD, BOB)]);
    const before = await untouched();
    await eraser.clearRecords(GUILD, BOB);
    expect(await totalsOf(store, GUILD, BOB)).toEqual([NO_RECORD, {}]);
    for (const userId of [ANN, CAT]) expect(await records.pair(GUILD, userId, BOB)).toEqual(NO_PAIR_RECORD);
    expect((await records.pair(GUILD, ANN, CAT)).score.X).toBe(1);
    expect((await records.pair(OTHER_GUILD, BOB, ANN)).score.X).toBe(1);
    expect(await untouched()).toEqual(before);
  });

  test('clearing a server empties its records however many, and keeps its games and settings', async () => {
    const [store] = await newStores();
    await putAll(store, [...times(70, (n) => won(`${n}`, `2${n}`, `3${n}`)), won('far', '20', '30', ELSEWHERE)]);
    await store.settings.update(GUILD, () => ({ color: 1 }));
    await store.eraser.clearRecords(GUILD);
    const rows = await rowsOf(store, ['player_records', 'pair_records', 'standings', 'rated_opponents']);
    expect(rows.map(({ scope }) => scope)).toEqual(times(8, () => OTHER_GUILD));
    expect(await store.records.ratingLeaderboard(GUILD, 'classic').count()).toBe(0);
    expect(await rowsOf(store, ['pair_limits'])).toHaveLength(1);
    expect([await store.games.countFinished(), await store.settings.read(GUILD)]).toEqual([71, { color: 1 }]);
  });
}
