import { expect, test } from 'vitest';
import { ended } from '../../../src/games/lifecycle.js';
import { pick, seededRandom } from '../../../src/opponents/random.js';
import { DAY } from '../../../src/support/time.js';
import { ANN, BOB, CAT, GUILD, liveGame, NOON, OTHER_GUILD, put, putAll, times, won } from '../games.js';

const PEOPLE = times(24, (n) => `${200 + n}`);
const MONTH = '2026-01';

const classic = ({ records }) => records.ratingLeaderboard(GUILD, 'classic');
const month = ({ records }, which = MONTH) => records.monthLeaderboard(GUILD, which);

/** Checks every page and every rank against a plain sort of these people's own rows, and returns that. */
async function expectTrueTable(leaderboard, people) {
  const rows = (await Promise.all(people.map((userId) => leaderboard.standingOf(userId)))).filter(Boolean);
  const scoreOf = (row) => row.points ?? row.rating;
  rows.sort((a, b) => (a.rank === null) - (b.rank === null) || scoreOf(b) - scoreOf(a) || a.userId - b.userId);
  const ranked = rows.filter(({ rank }) => rank !== null);
  for (const row of ranked) expect(row.rank).toBe(1 + ranked.filter((other) => scoreOf(other) > scoreOf(row)).length);
  expect(await leaderboard.count()).toBe(rows.length);
  for (let offset = 0; offset <= rows.length + 1; offset++) {
    expect(await leaderboard.page(offset, 5)).toEqual(rows.slice(offset, offset + 5));
  }
  return rows;
}

function duels(count) {
  const random = seededRandom(1);
  return times(count, (n) => {
    const winner = pick(PEOPLE, random);
    const others = PEOPLE.filter((userId) => userId !== winner);
    return won(`${n}`, winner, pick(others, random));
  });
}

export function leaderboardContract(newStores) {
  test('a rating leaderboard holds only its own server and variant', async () => {
    const [store, { records }] = await newStores();
    await putAll(store, [won('1', ANN, BOB, { variant: '4x4' }), won('2', ANN, BOB, { guildId: OTHER_GUILD })]);
    expect(await expectTrueTable(classic(store), [ANN, BOB])).toEqual([]);
    expect(await records.ratingLeaderboard(GUILD, '4x4').page(1, 1)).toMatchObject([{ userId: BOB, rank: null }]);
  });

  test('a rank takes five rated games and three opponents in that variant, and the unranked follow all others', async () => {
    const [store] = await newStores();
    await putAll(store, [
      ...times(6, (n) => won(`farmed ${n}`, CAT, PEOPLE[n % 2])),
      won('casual', CAT, PEOPLE[2], { rated: false }),
      won('other variant', CAT, PEOPLE[3], { variant: '4x4' }),
      ...times(4, (n) => won(`lost ${n}`, PEOPLE[4 + n], ANN)),
    ]);
    expect((await classic(store).page(0, 99)).filter(({ rank }) => rank !== null)).toEqual([]);
    await put(store, won('fifth', PEOPLE[4], ANN));
    expect(await classic(store).page(0, 2)).toMatchObject([
      { userId: ANN, rank: 1, games: 5 },
      { userId: CAT, rank: null, games: 6 },
    ]);
    await store.eraser.erasePerson(PEOPLE[4]);
    await put(store, won('sixth', BOB, ANN));
    expect(await classic(store).standingOf(ANN)).toMatchObject({ rank: 1 });
  });

  test('an opponent who is forgotten again and again brings no rank, no more points and no more rated games', async () => {
    const [store] = await newStores();
    for (let n = 0; n < 10; n++) {
      await put(store, won(`${n}`, ANN, BOB));
      await store.eraser.erasePerson(BOB);
    }
    expect((await put(store, won('eleventh', ANN, BOB))).ending.ratings).toBe('dailyLimit');
    expect(await classic(store).standingOf(ANN)).toMatchObject({ games: 10, rank: null });
    expect(await month(store).standingOf(ANN)).toMatchObject({ points: 10 });
  });

  test('a month counts all games between people in a server, up to ten points from each opponent', async () => {
    const [store] = await newStores();
    await putAll(store, [
      ended(liveGame('draw'), 'draw', null, NOON),
      ...times(5, (n) => won(`${n}`, ANN, BOB, { variant: n % 2 ? '4x4' : 'classic' })),
      won('back', BOB, ANN, { rated: false }),
      won('other', ANN, CAT),
      won('bot', CAT, null, { level: 'easy', rated: false }),
      won('elsewhere', CAT, ANN, { guildId: OTHER_GUILD }),
      won('next month', ANN, BOB, {}, Date.UTC(2026, 1)),
    ]);
    const january = [
      { userId: ANN, rank: 1, points: 12 },
      { userId: BOB, rank: 2, points: 3 },
    ];
    expect(await month(store, '2026-02').page(0, 9)).toEqual([{ userId: ANN, rank: 1, points: 2 }]);
    await store.eraser.cleanUp(Date.UTC(2026, 2) - 1, { keepGamesDays: 1 });
    expect(await month(store).page(0, 9)).toEqual(january);
    await store.eraser.cleanUp(Date.UTC(2026, 2) + DAY);
    expect([await month(store).count(), await month(store, '2026-02').count()]).toEqual([0, 1]);
    expect(await store.database.all('SELECT * FROM pair_limits')).toEqual([]);
  });

  test('pages and ranks stay true as two processes end games and erase people', async () => {
    const stores = await newStores();
    const { eraser } = stores[0];
    const games = duels(80);
    const erasures = [() => eraser.erasePerson(PEOPLE[3]), () => stores[1].eraser.clearRecords(GUILD, PEOPLE[7])];
    for (let round = 0; games.length > 0; round++) {
      await Promise.all([...games.splice(0, 8).map((game, n) => put(stores[n % 2], game)), erasures[round % 2]()]);
    }
    const table = await expectTrueTable(classic(stores[0]), PEOPLE);
    expect([table[9].rank, table.at(-1).rank]).toEqual([10, null]);
    expect((await expectTrueTable(month(stores[0]), PEOPLE)).length).toBeGreaterThan(15);

    await eraser.clearRecords(GUILD);
    await put(stores[1], won('afresh', PEOPLE[1], PEOPLE[0]));
    expect(await expectTrueTable(classic(stores[0]), PEOPLE)).toHaveLength(2);
    expect(await expectTrueTable(month(stores[0]), PEOPLE)).toHaveLength(1);
  });

  test('a name is stored for each server, and only for people who play there', async () => {
    const [store, { records: other, eraser }] = await newStores();
    const { names } = store.records;
    await putAll(store, [won('1', ANN, BOB), liveGame('2', { players: { X: BOB, O: CAT } })]);
    for (const userId of [ANN, CAT, '104']) names.see(GUILD, userId, `'\0$1\ud800 ${userId}`);
    names.see(OTHER_GUILD, ANN, 'Abroad');
    await names.save();
    const stored = () => Promise.all([ANN, BOB, CAT, '104'].map((userId) => other.names.get(GUILD, userId)));
    expect(await stored()).toEqual([`'$1 ${ANN}`, null, `'$1 ${CAT}`, null]);
    expect(await other.names.get(OTHER_GUILD, ANN)).toBeNull();

    for (const userId of [ANN, CAT]) names.see(GUILD, userId, 'Renamed');
    await eraser.erasePerson(ANN);
    await names.save();
    expect(await stored()).toEqual([null, null, 'Renamed', null]);
  });
}
