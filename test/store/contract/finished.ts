import { expect, test } from 'vitest';
import { ended } from '../../../src/games/lifecycle.js';
import { ANN, BOB, GUILD, idsOf, liveGame, NOON, put, putAll, won } from '../games.js';

const AWKWARD_TEXTS = [`'); DROP TABLE channels; --`, '"$1" ?1 \\u0000 %_', 'a\0b', '🙂 井 \r\n', '\ud83d', '007', ''];

export function finishedContract(newStores) {
  test('an ending moves a game out of its channel, and its tokens are kept nowhere', async () => {
    const [store] = await newStores();
    const posting = { token: { value: 'board-token', issuedAt: 0 }, checkAt: 0 };
    await putAll(store, [liveGame('1'), liveGame('2', { channelId: 'channel 1' })]);
    expect(await store.games.finished('1')).toBeUndefined();
    const game = await put(store, won('1', ANN, BOB, { posting }), { announce: true });

    const kept = { ...game, address: { messageId: '555', tokens: [] }, posting: null };
    expect(await store.games.finished('1')).toEqual(kept);
    expect(await store.games.unannounced(NOON + 1, 10)).toEqual([kept]);
    expect(idsOf((await store.games.channel('channel 1')).games)).toEqual(['2']);
    expect([await store.games.countLive(), await store.games.countFinished()]).toEqual([1, 1]);
    expect(JSON.stringify(await store.database.all('SELECT * FROM finished_games'))).not.toContain('board-token');
  });

  test('an ending that fails halfway changes nothing', async () => {
    const [store] = await newStores();
    const game = await put(store, liveGame('1'));
    await store.database.run('DROP TABLE unannounced');
    await expect(put(store, won('1', ANN, BOB), { announce: true })).rejects.toThrow(/unannounced/);
    expect(await store.games.channel('channel 1')).toMatchObject({ revision: 1, games: [game] });
    expect([await store.games.countFinished(), await store.records.countRated(GUILD, 'classic')]).toEqual([0, 0]);
  });

  test('a finished board can move to another message', async () => {
    const [store] = await newStores();
    await putAll(store, [won('1', ANN, BOB), won('2', ANN, BOB)]);
    await store.games.moveFinishedBoard('1', '777');
    expect((await store.games.finished('1')).address.messageId).toBe('777');
    expect((await store.games.finished('2')).address.messageId).toBe('555');
  });

  test('only a game that was played uses up the rematch', async () => {
    const [store] = await newStores();
    const rematch = { rematchOf: '1' };
    const unseen = { ...rematch, address: { messageId: null, tokens: [] } };
    await put(store, ended(liveGame('2', rematch), 'declined', null, NOON));
    await put(store, ended(liveGame('3', unseen), 'aborted', null, NOON));
    expect(await store.games.finishedRematchOf('1')).toBeUndefined();
    await put(store, won('4', ANN, BOB, rematch));
    expect(await store.games.finishedRematchOf('1')).toMatchObject({ id: '4', rematchOf: '1' });
  });

  test('endings wait for the host, oldest first, until they are announced', async () => {
    const [store, { games }] = await newStores();
    for (const age of [1, 3, 2, 0]) await put(store, won(`${age}`, ANN, BOB, {}, NOON - age), { announce: true });
    await put(store, won('unwatched', ANN, BOB, {}, NOON - 9));
    expect(idsOf(await games.unannounced(NOON, 10))).toEqual(['3', '2', '1']);
    await games.markAnnounced('3');
    await games.markAnnounced('3');
    expect(idsOf(await games.unannounced(NOON, 1))).toEqual(['2']);
  });

  test('any text stays text, and a host gets its data back as it was', async () => {
    const [store] = await newStores();
    for (const [index, data] of [...AWKWARD_TEXTS, 0, false, { '\0': [1.5, null] }].entries()) {
      const game = liveGame(`${index}`, { data, locale: String(data) });
      await put(store, game);
      expect((await store.games.channel(game.channelId)).games).toEqual([game]);
      await put(store, ended(game, 'stopped', null, NOON + index), { announce: true });
      expect((await store.games.finished(game.id)).data).toEqual(data);
      expect((await store.games.unannounced(NOON * 2, 99)).at(-1).data).toEqual(data);
      await store.settings.update(GUILD, () => ({ xEmoji: String(data) }));
      expect(await store.settings.read(GUILD)).toEqual({ xEmoji: String(data) });
    }
  });

  test('an id that is awkward text finds nothing', async () => {
    const [store] = await newStores();
    await putAll(store, [won('7', ANN, BOB), won('a', ANN, BOB), liveGame('8')]);
    for (const id of [...AWKWARD_TEXTS, '%'].filter((text) => !text.includes('\0'))) {
      expect(await store.games.finished(id)).toBeUndefined();
      expect((await store.games.channel(id)).games).toEqual([]);
      expect(await store.records.ratings(GUILD, id)).toEqual({});
    }
  });
}
