import { expect, test } from 'vitest';
import { ended } from '../../../src/games/lifecycle.js';
import { NO_PAIR_RECORD, NO_RECORD } from '../../../src/records/records.js';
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

export function recordContract(newStores) {
  test('a record counts results by opponent, with streaks', async () => {
    const [store, { records }] = await newStores();
    await putAll(store, [
      won('1', ANN, BOB),
      won('2', ANN, null, againstBot),
      won('3', ANN, null, { ...againstBot, hinted: true }),
      won('4', null, ANN, againstBot),
      ended(liveGame('5'), 'draw', null, NOON),
      won('6', ANN, CAT),
    ]);
    expect(await records.player(GUILD, ANN)).toEqual({
      variants: { classic: { people: { win: 2, draw: 1 }, easy: { win: 1, hinted: 1, loss: 1 } } },
      streak: 1,
      bestStreak: 1,
      lastResults: ['win', 'win', 'hinted', 'loss', 'draw', 'win'],
    });
    expect((await records.player(GUILD, BOB)).lastResults).toEqual(['loss', 'draw']);
  });

  test('a loss to the bot does not end a streak against people', async () => {
    const [store] = await newStores();
    await putAll(store, [won('1', ANN, BOB), won('2', null, ANN, againstBot), won('3', ANN, CAT, { variant: '4x4' })]);
    expect(await store.records.player(GUILD, ANN)).toMatchObject({ streak: 2, bestStreak: 2 });
  });

  test('a game without a result is kept, but not counted', async () => {
    const [store] = await newStores();
    for (const reason of ['aborted', 'stopped', 'lapsed']) await put(store, ended(liveGame(reason), reason, null, 0));
    expect(await store.games.countFinished()).toBe(3);
    expect(await store.records.player(GUILD, ANN)).toEqual(NO_RECORD);
    expect(await store.records.pair(GUILD, ANN, BOB)).toEqual(NO_PAIR_RECORD);
    expect(await store.records.ratings(GUILD, ANN)).toEqual({});
  });

  test('servers, DMs and variants keep their records apart', async () => {
    const [store, { records }] = await newStores();
    await putAll(store, [
      won('1', ANN, BOB),
      won('2', BOB, ANN, { variant: '4x4' }),
      won('3', BOB, ANN, { guildId: null, rated: false }),
    ]);
    expect((await records.player(GUILD, ANN)).lastResults).toEqual(['win', 'loss']);
    expect((await records.player(null, ANN)).lastResults).toEqual(['loss']);
    expect(await records.player(OTHER_GUILD, ANN)).toEqual(NO_RECORD);
    expect(await records.ratings(GUILD, ANN)).toMatchObject({
      classic: { rating: expect.closeTo(1662.3, 1), games: 1 },
      '4x4': { rating: expect.closeTo(1337.7, 1), games: 1 },
    });
    expect(await records.ratings(OTHER_GUILD, ANN)).toEqual({});
  });

  test("a pair's score reads the same from either side, and a casual game leaves ratings alone", async () => {
    const [store, { records }] = await newStores();
    const casual = { rated: false };
    await putAll(store, [won('1', ANN, BOB, casual), won('2', BOB, ANN, casual)]);
    const { ending } = await put(store, won('3', BOB, ANN, casual));
    expect(ending).toEqual({ reason: 'resignation', winner: 'X', at: NOON, lifetime: { X: 2, O: 1, draws: 0 } });
    expect((await records.pair(GUILD, ANN, BOB)).score).toEqual({ X: 1, O: 2, draws: 0 });
    expect((await records.pair(GUILD, BOB, ANN)).score).toEqual({ X: 2, O: 1, draws: 0 });
    expect(await records.ratingLeaderboard(GUILD, 'classic').count()).toBe(0);
  });

  test('an ending that two processes race to write counts once', async () => {
    const stores = await newStores();
    const { records, database } = stores[0];
    await put(stores[0], liveGame('1'));
    const game = won('1', ANN, BOB, { version: 2 });
    const saved = await Promise.all(times(8, (n) => stores[n % 2].games.save({ game, jobs: [endedJob(game)] })));
    expect(saved.filter(Boolean).map(({ ending }) => ending.ratings)).toEqual([
      { X: { before: 1500, after: 1662, isProvisional: true }, O: { before: 1500, after: 1338, isProvisional: true } },
    ]);
    expect((await records.player(GUILD, ANN)).lastResults).toEqual(['win']);
    expect((await records.ratings(GUILD, BOB)).classic.games).toBe(1);
    expect(await database.all('SELECT id FROM jobs')).toHaveLength(1);
  });

  test("one player's games that end together all count, each from the rating that the last one left", async () => {
    const stores = await newStores();
    const saved = await Promise.all(times(8, (n) => put(stores[n % 2], won(`${n}`, '25', `2${n}0`))));
    const changes = saved.map(({ ending }) => ending.ratings.X).sort((a, b) => a.before - b.before);
    expect(changes.map(({ before }) => before)).toEqual([1500, ...changes.slice(0, -1).map(({ after }) => after)]);
    expect(await stores[0].records.player(GUILD, '25')).toMatchObject({ streak: 8 });
    expect(await stores[0].records.ratingLeaderboard(GUILD, 'classic').count()).toBe(9);
  });

  test('a pair gets ten rated games a day, even if all end together and in either seat', async () => {
    const stores = await newStores();
    const game = (n) => (n % 4 < 2 ? won(`${n}`, ANN, BOB) : won(`${n}`, BOB, ANN));
    const saved = await Promise.all(times(12, (n) => put(stores[n % 2], game(n))));
    expect(saved.filter(({ ending }) => ending.ratings === 'dailyLimit')).toHaveLength(2);
    expect((await stores[0].records.pair(GUILD, ANN, BOB)).score).toEqual({ X: 6, O: 6, draws: 0 });
    await put(stores[0], won('tomorrow', ANN, BOB, {}, NOON + DAY));
    expect((await stores[0].records.ratings(GUILD, ANN)).classic.games).toBe(11);
  });
}
