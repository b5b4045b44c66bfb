// No test can time SQLite's WAL-reset race. These hold the driver to the two rules of sqlite-wal.ts, which rule it out.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Connection } from '../../src/store/drivers/sqlite-connection.js';
import { ROOT } from '../support/process.js';
import { times } from './games.js';
import { connectTo, newFile, open } from './support.js';

const MB = 2 ** 20;

const sizeOf = (path) => statSync(path).size;

/** Takes ten commits for each megabyte. */
async function writeMegabytes(database, count) {
  const insert = 'INSERT INTO player_styles VALUES (hex(randomblob(8)), hex(zeroblob($1 / 2)))';
  for (let written = 0; written < 10 * count; written++) await database.run(insert, [Math.ceil(MB / 10)]);
}

test('the log stays short, and a long read makes it grow only while it lasts', async () => {
  const file = newFile();
  const { database } = await open(file);
  await writeMegabytes(database, 10);
  expect(sizeOf(`${file}-wal`)).toBeLessThan(6 * MB);

  const reader = connectTo(file);
  reader.exec('BEGIN; SELECT count(*) FROM player_styles');
  await writeMegabytes(database, 10);
  expect(sizeOf(`${file}-wal`)).toBeGreaterThan(10 * MB);
  reader.exec('COMMIT');
  await writeMegabytes(database, 6);
  expect(sizeOf(`${file}-wal`)).toBeLessThan(6 * MB);
});

test.skipIf(process.platform === 'win32')(
  'while one process may checkpoint, no other does, by writing or by closing, under any name of the file',
  async () => {
    const [file, link] = [newFile(), newFile()];
    const { database: bot } = await open(file);
    symlinkSync(file, link);
    const { database: other } = await open(link);
    const checkpointer = connectTo(`${file}-lock`);
    checkpointer.exec('BEGIN EXCLUSIVE');
    const before = sizeOf(file);
    await writeMegabytes(bot, 5);
    await writeMegabytes(other, 5);
    await other.close();
    expect(sizeOf(file)).toBe(before);

    checkpointer.exec('ROLLBACK');
    await writeMegabytes(bot, 1);
    expect(sizeOf(file)).toBeGreaterThan(11 * MB);
  },
);

test('a writer cannot start the log anew as a checkpoint begins, even if all of it had been copied', async () => {
  const file = newFile();
  const { database } = await open(file);
  const other = connectTo(file);
  await other.all('PRAGMA wal_checkpoint(RESTART)');

  // The other process writes one page at the moment of the race. If that began the log, it would be alone there.
  const { all } = Connection.prototype;
  let framesInLog = 0;
  const racing = vi.spyOn(Connection.prototype, 'all').mockImplementationOnce(async function (query) {
    other.exec('PRAGMA user_version = 7');
    [{ log: framesInLog }] = await all.call(other, 'PRAGMA wal_checkpoint(PASSIVE)');
    return all.call(this, query);
  });
  onTestFinished(racing.mockRestore);
  await database.close();
  expect(framesInLog).toBe(2);
});

test('processes that write, purge and close on one file lose nothing', async () => {
  const file = newFile();
  const { database } = await open(file);
  const script = `
    import { openDatabase } from './dist/src/store/open.js';
    const [file, shard] = process.argv.slice(1);
    for (let start = 0; start < 3; start++) {
      const database = await openDatabase(file);
      for (let row = 0; row < 40; row++) {
        await database.run('INSERT INTO player_styles VALUES ($1, hex(zeroblob(20000)))', [[shard, start, row].join()]);
      }
      if (start === 1) await database.purge();
      await database.close();
    }`;
  const shards = times(3, (shard) =>
    spawn(process.execPath, ['--input-type=module', '--eval', script, file, `${shard}`], {
      cwd: ROOT,
      stdio: 'inherit',
    }),
  );
  expect(await Promise.all(shards.map((child) => once(child, 'exit')))).toEqual(times(3, () => [0, null]));
  expect(await database.all('SELECT user_id FROM player_styles')).toHaveLength(360);
  expect(await database.all('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
});
