import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../../src/opponents/random.js';
import { ANN, BOB, GUILD, OTHER_GUILD, put, putAll, times, won } from '../games.js';

const PEOPLE = times(24, (n) => `${200 + n}`);

/** Checks every page and every place against a plain sort of these people's ratings, and returns that. */
async function expectTrueTable(records, people) {
  const rated = await Promise.all(
    people.map(async (userId) => ({ userId, ...(await records.ratings(GUILD, userId)) })),
  );
  const table = rated
    .flatMap(({ userId, classic }) => (classic ? [{ ...classic, userId }] : []))
    .sort((a, b) => b.rating - a.rating || a.userId - b.userId)
    .map((standing, index) => ({ ...standing, rank: index + 1 }));
  expect(await records.countRated(GUILD, 'classic')).toBe(table.length);
  for (let skip = 0; skip <= table.length + 1; skip++) {
    expect(await records.leaders(GUILD, 'classic', skip, 5)).toEqual(table.slice(skip, skip + 5));
  }
  for (const own of table) expect(await records.standing(GUILD, 'classic', own.userId)).toEqual(own);
  return table;
}

function duels(count) {
  const random = seededRandom(1);
  return times(count, (n) => {
    const winner = pick(PEOPLE, random);
    return won(
      `${n}`,
      winner,
      pick(
        PEOPLE.filter((userId) => userId !== winner),
        random,
      ),
    );
  });
}

export function leaderboardContract(newStores) {
  test('a leaderboard holds only its own server and variant', async () => {
    const [store, { records }] = await newStores();
    await putAll(store, [won('1', ANN, BOB, { variant: '4x4' }), won('2', ANN, BOB, { guildId: OTHER_GUILD })]);
    expect(await expectTrueTable(records, [ANN, BOB])).toEqual([]);
    expect(await records.standing(GUILD, 'classic', ANN)).toBeUndefined();
    expect(await records.standing(GUILD, '4x4', BOB)).toMatchObject({ rank: 2 });
  });

  test('equal ratings get places of their own, in the order of ids', async () => {
    const [store] = await newStores();
    await putAll(store, times(12, (n) => won(`${n}`, PEOPLE[n], PEOPLE[n + 12])).reverse());
    const table = await expectTrueTable(store.records, PEOPLE);
    expect(table.map(({ userId }) => userId)).toEqual(PEOPLE);
  });

  test('pages and places stay true as two processes end games and erase people', async () => {
    const stores = await newStores();
    const { records } = stores[0];
    const games = duels(100);
    const erasures = [() => records.forget(PEOPLE[3]), () => stores[1].records.clear(GUILD, PEOPLE[7])];
    for (let round = 0; games.length > 0; round++) {
      await Promise.all([...games.splice(0, 5).map((game, n) => put(stores[n % 2], game)), erasures[round % 2]()]);
    }
    expect((await expectTrueTable(records, PEOPLE)).length).toBeGreaterThan(20);

    await records.clear(GUILD);
    await put(stores[1], won('afresh', PEOPLE[1], PEOPLE[0]));
    expect(await expectTrueTable(records, PEOPLE)).toHaveLength(2);
  });
}
