import { expect, onTestFinished, test } from 'vitest';
import { ended } from '../../../src/games/lifecycle.js';
import { ANN, BOB, endedJob, GUILD, idsOf, liveGame, NOON, put, putAll, won } from '../games.js';

const AWKWARD_TEXTS = [`'); DROP TABLE jobs; --`, '"$1" ?1 \\u0000 %_', 'a\0b', '🙂 井 \r\n', '\ud83d', '007', ''];

export function finishedContract(newStores) {
  test('an ending moves a game out of its channel, and its tokens are kept nowhere', async () => {
    const [store] = await newStores();
    await putAll(store, [liveGame('1'), liveGame('2', { channelId: 'channel 1' })]);
    const game = await put(store, won('1', ANN, BOB));

    expect(await store.games.get('1')).toEqual({ ...game, message: { id: '555' } });
    expect(idsOf(await store.games.inChannel('channel 1'))).toEqual(['2']);
    expect([await store.games.countLive(), await store.games.countFinished()]).toEqual([1, 1]);
    expect(JSON.stringify(await store.database.all('SELECT * FROM finished_games'))).not.toContain('board-token');
  });

  test('an ending that fails halfway changes nothing', async () => {
    const [store] = await newStores();
    const game = await put(store, liveGame('1'));
    await store.database.run('ALTER TABLE finished_games RENAME TO missing');
    onTestFinished(() => store.database.run('ALTER TABLE missing RENAME TO finished_games'));
    const ending = won('1', ANN, BOB);
    await expect(put(store, ending, { jobs: [endedJob(ending)] })).rejects.toThrow(/finished_games/);
    expect(await store.games.get('1')).toEqual(game);
    expect([
      await store.database.all('SELECT id FROM jobs'),
      await store.records.ratingLeaderboard(GUILD, 'classic').count(),
    ]).toEqual([[], 0]);
  });

  test('a finished board can move to another message', async () => {
    const [store] = await newStores();
    await putAll(store, [won('1', ANN, BOB), won('2', ANN, BOB)]);
    await store.games.moveFinishedBoard('1', '777');
    expect((await store.games.get('1')).message.id).toBe('777');
    expect((await store.games.get('2')).message.id).toBe('555');
  });

  test('only a game that was played uses up the rematch', async () => {
    const [store] = await newStores();
    const rematch = { rematchOf: '1' };
    const unseen = { ...rematch, message: { id: null } };
    await put(store, ended(liveGame('2', rematch), 'declined', null, NOON));
    await put(store, ended(liveGame('3', unseen), 'aborted', null, NOON));
    expect(await store.games.finishedRematchOf('1')).toBeUndefined();
    await put(store, won('4', ANN, BOB, rematch));
    expect(await store.games.finishedRematchOf('1')).toMatchObject({ id: '4', rematchOf: '1' });
  });

  test('any text stays text, and a host gets its data back as it was', async () => {
    const [store] = await newStores();
    for (const [index, data] of [...AWKWARD_TEXTS, 0, false, { '\0': [1.5, null] }].entries()) {
      const game = liveGame(`${index}`, { data, locale: String(data) });
      await put(store, game);
      expect(await store.games.inChannel(game.channelId)).toEqual([game]);
      const stopped = ended(game, 'stopped', null, NOON);
      await put(store, stopped, { jobs: [endedJob(stopped)] });
      expect((await store.games.get(game.id)).data).toEqual(data);
      expect((await store.schedule.lease(endedJob(stopped), NOON, NOON)).payload.data).toEqual(data);
      await store.settings.update(GUILD, () => ({ xEmoji: String(data) }));
      expect(await store.settings.read(GUILD)).toEqual({ xEmoji: String(data) });
    }
  });

  test('an id that is awkward text finds nothing', async () => {
    const [store] = await newStores();
    await putAll(store, [won('7', ANN, BOB), won('a', ANN, BOB), liveGame('8')]);
    for (const id of [...AWKWARD_TEXTS, '%'].filter((text) => !text.includes('\0'))) {
      expect(await store.games.get(id)).toBeUndefined();
      expect(await store.games.inChannel(id)).toEqual([]);
      expect(await store.records.ratings(GUILD, id)).toEqual({});
    }
  });
}
