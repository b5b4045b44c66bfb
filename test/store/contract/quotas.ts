import { expect, test } from 'vitest';
import { ANN, BOB, NOON, times } from '../games.js';

const ping = (item, after, changes = {}) => ({
  userId: ANN,
  topic: 'ping',
  item,
  gameId: `game at ${after}`,
  limit: 2,
  now: NOON + after,
  until: NOON + after + 100,
  ...changes,
});

export function quotaContract(newStores) {
  test('a quota grants so many different things, each until it expires', async () => {
    const [{ quotas }] = await newStores();
    expect(await quotas.claim(ping('a', 0))).toBe('granted');
    expect(await quotas.claim(ping('a', 5))).toBe(NOON + 100);
    expect(await quotas.claim(ping('b', 10))).toBe('granted');
    expect(await quotas.claim(ping('b', 20))).toBe(NOON + 110);
    expect(await quotas.claim(ping('c', 99))).toBe(NOON + 100);
    expect(await quotas.claim(ping('c', 99, { userId: BOB }))).toBe('granted');
    expect(await quotas.claim(ping('c', 99, { topic: 'start' }))).toBe('granted');
    expect(await quotas.claim(ping('c', 100))).toBe('granted');
  });

  test('claims made at once from two processes stay within the quota', async () => {
    const stores = await newStores();
    const answers = await Promise.all(times(10, (n) => stores[n % 2].quotas.claim(ping(`${n}`, 0))));
    expect(answers.filter((answer) => answer === 'granted')).toHaveLength(2);
  });

  test("releasing a game's claims frees those, and no others", async () => {
    const [{ quotas }] = await newStores();
    await quotas.claim(ping('a', 0));
    await quotas.claim(ping('b', 1));
    await quotas.release(ANN, 'game at 0');
    expect([await quotas.claim(ping('b', 2)), await quotas.claim(ping('a', 2))]).toEqual([NOON + 101, 'granted']);
  });

  test('tidying drops what has expired, and nothing that is still held', async () => {
    const [{ quotas, database, eraser }] = await newStores();
    await quotas.claim(ping('long', 0));
    await quotas.claim(ping('short', 0, { until: NOON + 10 }));
    await quotas.claim(ping('short', 0, { until: NOON + 10, userId: BOB }));
    await eraser.cleanUp(NOON + 50);
    expect(await database.all('SELECT user_id FROM quota_claims')).toEqual([{ user_id: ANN }]);
    expect(await quotas.claim(ping('long', 50))).toBe(NOON + 100);
  });
}
