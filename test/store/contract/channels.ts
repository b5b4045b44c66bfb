import { expect, test } from 'vitest';
import { ANN, BOB, idsOf, liveGame, NOON, put, putAll, times, won } from '../games.js';
import { OUTAGE } from '../support.js';

const ONE_SHARD = { shardCount: 1, shardIds: [0], upMs: 300_000 };
const HERE = { channelId: 'here' };

export function channelContract(newStores) {
  test('an unknown channel is empty', async () => {
    const [{ games }] = await newStores();
    expect(await games.channel('here')).toEqual({ id: 'here', revision: 0, games: [], applied: [] });
    expect([await games.countLive(), await games.countFinished()]).toEqual([0, 0]);
  });

  test('a channel keeps its games in order, and another process sees each change at once', async () => {
    const [store, other] = await newStores();
    const [first, second] = [liveGame('1', HERE), liveGame('2', HERE)];
    expect(await put(store, first)).toEqual(first);
    await put(other, second);
    const moved = { ...first, moves: [4, 0, 8] };
    await put(store, moved);
    expect(await other.games.channel('here')).toEqual({ id: 'here', revision: 3, games: [moved, second], applied: [] });
    expect(await other.games.countLive()).toBe(2);
  });

  test('a channel remembers its last eight interactions', async () => {
    const [store] = await newStores();
    const ids = times(10, String);
    for (const interactionId of ids) await put(store, liveGame('1', HERE), { interactionId });
    await put(store, won('1', ANN, BOB, HERE));
    expect((await store.games.channel('here')).applied).toEqual(ids.slice(2));
  });

  test.each([0, 1])('of many writes to revision %i from two processes, exactly one wins', async (revision) => {
    const stores = await newStores();
    if (revision) await put(stores[0], liveGame('1', HERE));
    const channel = await stores[0].games.channel('here');
    const saved = await Promise.all(
      times(9, (cell) => stores[cell % 2].games.save(channel, liveGame('1', { ...HERE, moves: [cell] }))),
    );
    const winners = saved.filter(Boolean);
    expect(winners).toHaveLength(1);
    expect(await stores[1].games.channel('here')).toMatchObject({ revision: revision + 1, games: winners });
  });

  test('a channel that has emptied again still refuses a write from before', async () => {
    const [store] = await newStores();
    const empty = await store.games.channel('here');
    await putAll(store, [liveGame('1', HERE), won('1', ANN, BOB, HERE)]);
    expect(await store.games.save(empty, liveGame('2', HERE))).toBeUndefined();
    expect((await store.games.channel('here')).games).toEqual([]);
  });

  test('a full channel of 25 games fits', async () => {
    const [store] = await newStores();
    const person = (number) => String(10n ** 19n + BigInt(number) * 7_777_777_777_777_777n);
    const games = times(25, (n) => liveGame(`${n}`, { ...HERE, players: { X: person(n), O: person(n + 25) } }));
    await putAll(store, games);
    expect(idsOf((await store.games.channel('here')).games)).toEqual(idsOf(games));
  });

  test('overdue channels come longest overdue first, up to the limit', async () => {
    const [store] = await newStores();
    await putAll(store, [
      liveGame('now'),
      liveGame('not yet', { deadline: NOON + 1 }),
      liveGame('fresh', { ...HERE, deadline: NOON + 5 }),
      liveGame('stale', { ...HERE, deadline: NOON - 5 }),
      liveGame('over', { deadline: NOON - 9 }),
      won('over', ANN, BOB),
    ]);
    expect(await store.games.dueChannels(NOON, ONE_SHARD, 10)).toEqual(['here', 'channel now']);
    expect(await store.games.dueChannels(NOON, ONE_SHARD, 1)).toEqual(['here']);
  });

  test('a process is given only the games of its own shards, and DMs are on shard 0', async () => {
    const [store] = await newStores();
    // Near the top of the 64 bits, where a number would round.
    const guildOn = (shard) => String(((3n * 2n ** 40n + BigInt(shard)) << 22n) + 2n ** 22n - 1n);
    const games = [null, ...times(3, guildOn)].map((guildId, n) => liveGame(`${n}`, { guildId, deadline: n }));
    await putAll(store, games);
    const due = (...shardIds) => store.games.dueChannels(NOON, { ...ONE_SHARD, shardCount: 3, shardIds }, 10);
    expect(await due(0)).toEqual(['channel 0', 'channel 1']);
    expect(await due(2, 1)).toEqual(['channel 2', 'channel 3']);
    expect(await due()).toEqual([]);
  });

  test('after downtime a clock waits one turn, but a missing board is looked for at once', async () => {
    const [store] = await newStores();
    const posting = { token: { value: 'token', issuedAt: 0 }, checkAt: NOON - 1 };
    await putAll(store, [liveGame('late'), liveGame('lost', { posting, deadline: NOON + 5 })]);
    const due = (upMs) => store.games.dueChannels(NOON, { ...ONE_SHARD, upMs }, 10);
    expect(await due(59_999)).toEqual(['channel lost']);
    expect(await due(60_000)).toEqual(['channel lost', 'channel late']);
  });

  test('closing finishes the writes in flight, and later calls are an outage', async () => {
    const [store, other] = await newStores();
    await store.ping();
    const channels = await Promise.all(times(30, (n) => store.games.channel(`channel ${n}`)));
    const saving = Promise.all(channels.map((channel, n) => store.games.save(channel, liveGame(`${n}`))));
    await Promise.all([store.close(), saving, store.close()]);
    expect(await other.games.countLive()).toBe(30);
    await expect(store.games.channel('here')).rejects.toMatchObject(OUTAGE);
    await expect(store.ping()).rejects.toMatchObject(OUTAGE);
  });
}
