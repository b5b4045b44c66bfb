import { readFileSync, writeFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { copyCommand } from '../../src/program/maintenance.js';
import { copyDatabase } from '../../src/store/copy.js';
import { cellsOf, isClosed, textOf } from '../fake-discord/view.js';
import { startWorld } from '../support/world.js';
import { ANN, BOB, contentsOf, GUILD, put, times, won } from './games.js';
import { playEverything, rowsOf, tablesOf } from './played.js';
import { connectTo, furnishedFile, newFile, OUTAGE, onPostgres, open, setupError } from './support.js';

afterEach(() => void vi.restoreAllMocks());

test('the copy goes from SQLite to PostgreSQL only', async () => {
  const url = 'postgres://ann@127.0.0.1/games';
  for (const [from, to] of [
    [url, 'games.db'],
    ['games.db', 'other.db'],
    ['mysql://ann:hunter2@db/games', url],
  ]) {
    await expect(copyCommand(from, to)).rejects.toMatchObject(setupError(/^FROM must be a SQLite file/));
  }
});

onPostgres('copy-database', (server) => {
  test('everything arrives, the counts are told, and play goes on there', async () => {
    const [file, url] = [await furnishedFile(), await server().createDatabase()];
    const source = await open(file);
    await source.checkHealth();
    // More rows than one batch takes, with gaps between them.
    await Promise.all(times(1200, (n) => put(source, won(`${n}`, `2${n % 37}`, `3${n % 41}`))));
    await source.eraser.erasePerson('25');
    const log = vi.spyOn(console, 'log').mockReturnValue(undefined);

    expect(await copyCommand(file, url)).toBe(0);
    expect(log.mock.calls.flat()).toEqual(
      expect.arrayContaining(['finished_games: 1203', 'player_records: 81', 'quota_claims: 1']),
    );
    const target = await open(url);
    expect(await contentsOf(target)).toEqual(await contentsOf(source));
    const table = ({ records }) => records.ratingLeaderboard(GUILD, 'classic').page(0, 99);
    expect(await table(target)).toEqual(await table(source));
    expect(await put(target, won('live', ANN, BOB))).toEqual(await put(source, won('live', ANN, BOB)));
  });

  test('a database made by play arrives row for row, and its game and tournament go on', async () => {
    const [file, url] = [newFile(), await server().createDatabase()];
    const { world } = await startWorld({ database: file });
    const { ann, board } = await playEverything(world);
    const stats = textOf(await ann.type('tictactoe stats'));
    await world.restart({ database: ':memory:' });

    // These rows take years of play, a health check, or a stop in the middle of an erasure.
    connectTo(file).exec(`
      INSERT OR IGNORE INTO puzzle_days SELECT value FROM generate_series(0, 5000, 2);
      INSERT OR IGNORE INTO health_checks VALUES (1, 1);
      INSERT INTO erasures VALUES ('*', '7')`);
    const tables = await tablesOf(connectTo(file));
    const rows = await rowsOf(connectTo(file), tables);
    expect(Object.keys(rows).filter((table) => rows[table].length === 0)).toEqual([]);

    await copyDatabase(file, url);
    expect(await rowsOf((await open(url)).database, tables)).toEqual(rows);

    await world.restart({ database: url });
    expect(textOf(await ann.type('tictactoe stats'))).toBe(stats);
    const won = await ann.press(board, 2);
    expect([cellsOf(won), isClosed(won)]).toEqual(['XXXOO....', true]);
    const running = () => world.database.all('SELECT id FROM tournaments WHERE channel_id IS NOT NULL');
    expect(await running()).toHaveLength(1);
    // Nobody moves in the tournament, so its clocks end it.
    for (let minute = 0; minute < 30; minute++) await world.pass(60);
    expect(await running()).toEqual([]);
  });

  test('a target that the bot has only started on is empty, and one with any row is refused', async () => {
    const [file, url] = [await furnishedFile(), await server().createDatabase()];
    const { world } = await startWorld({ database: url });
    await world.pass(600);
    await world.restart({ database: ':memory:' });
    const target = await open(url);
    await target.checkHealth();
    await target.settings.update('7', () => ({ color: 1 }));
    await expect(copyDatabase(file, url)).rejects.toMatchObject(setupError(/not empty: its table guild_settings/));
    expect(await target.games.countFinished()).toBe(0);

    await target.database.run('DELETE FROM guild_settings');
    expect((await copyDatabase(file, url)).get('finished_games')).toBe(3);
    await expect(copyDatabase(file, url)).rejects.toMatchObject(setupError(/not empty/));
  });

  test('rows that go missing are noticed, and then nothing is kept', async () => {
    const url = await server().createDatabase();
    const target = await open(url);
    await target.database.run(
      "CREATE RULE lose AS ON INSERT TO player_records WHERE NEW.user_id = '102' DO INSTEAD NOTHING",
    );
    await expect(copyDatabase(await furnishedFile(), url)).rejects.toMatchObject(
      setupError(/3 of 4 rows of player_records/),
    );
    expect(await target.games.countFinished()).toBe(0);
  });

  test('a source that cannot be copied is named as the cause', async () => {
    const url = await server().createDatabase();
    const [foreign, damaged, empty] = [newFile(), newFile(), newFile()];
    connectTo(foreign).exec('CREATE TABLE notes (text); PRAGMA user_version = 1');
    writeFileSync(damaged, readFileSync(await furnishedFile()).fill(0xab, 4096, 8192));
    writeFileSync(empty, '');
    for (const [file, pattern] of [
      [newFile(), /no database at/],
      [foreign, /games\.db is another program's/],
      [damaged, /games\.db is damaged/],
      [empty, /Start the bot on it once/],
      [await furnishedFile('PRAGMA user_version = 99'), /games\.db is from a newer version/],
    ]) {
      await expect(copyDatabase(file, url)).rejects.toMatchObject(setupError(pattern));
    }
  });

  test('a target that is down is named as the cause', async () => {
    const [file, url] = [await furnishedFile(), await server().createDatabase()];
    await server().stop();
    const message = expect.stringMatching(/^The database postgres:\/\/127\S+ is unavailable/);
    await expect(copyDatabase(file, url).finally(server().start)).rejects.toMatchObject({ ...OUTAGE, message });
  });
});
