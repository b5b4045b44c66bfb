import { expect, test } from 'vitest';
import { ANN, BOB, idsOf, liveGame, NOON, ONE_SHARD, put, putAll, times, won } from '../games.js';

const job = (id, dueAt = NOON, changes = {}) => ({
  kind: 'sync',
  id,
  guildId: null,
  dueAt,
  payload: { id },
  ...changes,
});

export function scheduleContract(newStores) {
  test('of each kind, the jobs that are due first are listed, up to the limit', async () => {
    const [store] = await newStores();
    await putAll(store, [
      liveGame('now'),
      liveGame('not yet', { deadline: NOON + 1 }),
      liveGame('late', { deadline: NOON - 5 }),
      liveGame('over', { deadline: NOON - 9 }),
      won('over', ANN, BOB),
    ]);
    for (const each of [job('b'), job('a', NOON - 1), job('c', 0, { kind: 'other' })]) await store.schedule.add(each);
    const upcoming = (limit) => store.schedule.upcoming(['clock', 'sync'], ONE_SHARD, NOON, limit);
    expect(idsOf(await upcoming(10))).toEqual(['late', 'now', 'a', 'b']);
    expect(await upcoming(1)).toEqual([
      { kind: 'clock', id: 'late', dueAt: NOON - 5 },
      { kind: 'sync', id: 'a', dueAt: NOON - 1 },
    ]);
  });

  test('a process is given only the jobs of its own shards, and DMs are on shard 0', async () => {
    const [store] = await newStores();
    // These ids are near the top of the 64 bits, where a number would round.
    const guildOn = (shard) => String(((3n * 2n ** 40n + BigInt(shard)) << 22n) + 2n ** 22n - 1n);
    for (const [n, guildId] of [null, ...times(3, guildOn)].entries()) {
      await put(store, liveGame(`${n}`, { guildId, deadline: n }), { jobs: [job(`job ${n}`, n, { guildId })] });
    }
    const due = async (...ids) => idsOf(await store.schedule.upcoming(['clock', 'sync'], { count: 3, ids }, NOON, 10));
    expect(await due(0)).toEqual(['0', '1', 'job 0', 'job 1']);
    expect(await due(2, 1)).toEqual(['2', '3', 'job 2', 'job 3']);
  });

  test.each(['clock', 'sync'])('one process gets the lease on a %s job, until the lease runs out', async (kind) => {
    const stores = await newStores();
    const game = await put(stores[0], liveGame('1'), { jobs: [job('1')] });
    const lease = (n, now) => stores[n % 2].schedule.lease({ kind, id: '1' }, now, now + 10);
    expect(await lease(0, NOON - 1)).toBeUndefined();
    const leased = (await Promise.all(times(8, (n) => lease(n, NOON)))).filter(Boolean);
    expect(leased).toMatchObject([{ attempts: 1, payload: kind === 'clock' ? game : { id: '1' } }]);

    await stores[0].schedule.extendLease(leased[0], NOON + 20);
    expect(await lease(1, NOON + 19)).toBeUndefined();
    expect(await lease(1, NOON + 20)).toMatchObject({ attempts: 2 });
    // The first lease is void now.
    await stores[0].schedule.reschedule(leased[0], 0, 0);
    await stores[0].schedule.remove(leased[0]);
    expect(await stores[0].schedule.upcoming([kind], ONE_SHARD, NOON + 99, 9)).toMatchObject([{ dueAt: NOON + 30 }]);
  });

  test('a job that is added again while it runs is not removed by that run', async () => {
    const [{ schedule }] = await newStores();
    await schedule.add(job('1'));
    const first = await schedule.lease(job('1'), NOON, NOON + 10);
    await schedule.add(job('1', NOON, { payload: 'newer' }));
    await schedule.remove(first);
    const second = await schedule.lease(job('1'), NOON, NOON + 10);
    expect(second).toMatchObject({ attempts: 1, payload: 'newer' });
    await schedule.remove(second);
    expect(await schedule.upcoming(['sync'], ONE_SHARD, NOON * 2, 9)).toEqual([]);
  });

  test("a move during a timeout's lease keeps its own deadline", async () => {
    const [store] = await newStores();
    await put(store, liveGame('1'));
    const leased = await store.schedule.lease({ kind: 'clock', id: '1' }, NOON, NOON + 10);
    await put(store, liveGame('1', { deadline: NOON + 500 }));
    await store.schedule.reschedule(leased, NOON + 1, 1);
    expect(await store.schedule.upcoming(['clock'], ONE_SHARD, NOON * 2, 9)).toMatchObject([{ dueAt: NOON + 500 }]);
  });

  test("a shard's long outage is remembered, whichever replica notes it", async () => {
    const [first, second] = await newStores();
    const note = async ({ schedule }, upSince, now) =>
      (await schedule.noteInService(3, upSince, now, 100)).longOutageEndedAt;
    // Nothing is known of the time before the first note, so that counts as an outage.
    expect(await note(first, NOON, NOON + 5)).toBe(NOON);
    expect(await note(second, NOON + 105, NOON + 900)).toBe(NOON);
    expect(await note(first, NOON + 1001, NOON + 1010)).toBe(NOON + 1001);
    expect(await note(second, NOON + 1020, NOON + 1030)).toBe(NOON + 1001);
  });
}
