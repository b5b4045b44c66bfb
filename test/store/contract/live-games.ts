import { expect, test } from 'vitest';
import { ANN, BOB, CAT, idsOf, liveGame, NOON, put, putAll, times, won } from '../games.js';
import { OUTAGE } from '../support.js';

const HERE = { channelId: 'here' };

export function liveGameContract(newStores) {
  test('an unknown channel is empty', async () => {
    const [{ games }] = await newStores();
    expect([await games.inChannel('here'), await games.ofPlayer(ANN), await games.get('1')]).toEqual([
      [],
      [],
      undefined,
    ]);
    expect([await games.countLive(), await games.countFinished()]).toEqual([0, 0]);
  });

  test('a game is found by its id, its channel and its players, and another process sees each change', async () => {
    const [store, other] = await newStores();
    const second = await put(other, liveGame('10', { ...HERE, players: { X: CAT, O: ANN } }));
    await put(store, liveGame('9', HERE));
    const first = await put(store, liveGame('9', { ...HERE, moves: [4, 0, 8] }));
    expect(await other.games.get('9')).toEqual({ ...liveGame('9', HERE), moves: [4, 0, 8], version: 2 });
    expect(await other.games.inChannel('here')).toEqual([first, second]);
    expect([await other.games.ofPlayer(ANN), await other.games.ofPlayer(BOB)]).toEqual([[first, second], [first]]);
    expect(await other.games.countLive()).toBe(2);
  });

  test('whoever accepts an open challenge is found as its player', async () => {
    const [store] = await newStores();
    await put(store, liveGame('1', { state: 'invited', moves: [], players: { X: ANN, O: null } }));
    await put(store, liveGame('1', { moves: [] }));
    expect(idsOf(await store.games.ofPlayer(BOB))).toEqual(['1']);
  });

  test.each([1, 2])('of many writes of version %i from two processes, exactly one wins', async (version) => {
    const stores = await newStores();
    if (version > 1) await put(stores[0], liveGame('1'));
    const saved = await Promise.all(
      times(9, (cell) => stores[cell % 2].games.save({ game: liveGame('1', { version, moves: [cell] }) })),
    );
    expect(saved.filter(Boolean)).toEqual([await stores[1].games.get('1')]);
  });

  test('games in one channel do not conflict', async () => {
    const stores = await newStores();
    await putAll(
      stores[0],
      times(25, (n) => liveGame(`${n}`, HERE)),
    );
    const moved = times(25, (n) => liveGame(`${n}`, { ...HERE, version: 2, moves: [4, 0, 8] }));
    expect(await Promise.all(moved.map((game, n) => stores[n % 2].games.save({ game })))).toEqual(moved);
  });

  test('a write that loses its race stores nothing that came with it', async () => {
    const [store] = await newStores();
    await putAll(store, [liveGame('1'), won('1', ANN, BOB)]);
    const jobs = [{ kind: 'sync', id: '5', guildId: null, dueAt: NOON, payload: {} }];
    expect(await store.games.save({ game: liveGame('1', { version: 2 }), jobs, commandId: '7' })).toBeUndefined();
    expect([await store.database.all('SELECT id FROM jobs'), await store.commands.has('7')]).toEqual([[], false]);
    expect(await store.games.countLive()).toBe(0);
  });

  test('of many who lock a channel to take its last place, one gets it', async () => {
    const stores = await newStores();
    const takePlace = (n) =>
      stores[n % 2].transaction(async ({ games, lock }) => {
        await lock('channel here');
        if ((await games.inChannel('here')).length === 0) await games.save({ game: liveGame(`${n}`, HERE) });
      });
    await Promise.all(times(12, takePlace));
    expect(await stores[0].games.countLive()).toBe(1);
  });

  test('a typed command is remembered until Discord can no longer deliver it again', async () => {
    const [store, other] = await newStores();
    await put(store, liveGame('1'), { commandId: '7' });
    expect([await other.commands.add('7'), await other.commands.add('8')]).toEqual([false, true]);
    for (const minutes of [0, 14]) await store.eraser.cleanUp(NOON + minutes * 60_000);
    expect(await store.commands.has('7')).toBe(true);
    await store.eraser.cleanUp(NOON + 15 * 60_000);
    expect(await store.commands.has('7')).toBe(false);
  });

  test('closing finishes the writes in flight, and later calls are an outage', async () => {
    const [store, other] = await newStores();
    await store.checkHealth();
    const saving = Promise.all(times(30, (n) => store.games.save({ game: liveGame(`${n}`) })));
    await Promise.all([store.close(), saving, store.close()]);
    expect(await other.games.countLive()).toBe(30);
    await expect(store.games.inChannel('here')).rejects.toMatchObject(OUTAGE);
    await expect(store.checkHealth()).rejects.toMatchObject(OUTAGE);
  });
}
