import { chmodSync, copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { backupCommand } from '../../src/program/maintenance.js';
import { contentsOf, furnish, liveGame, put } from './games.js';
import { connectTo, furnishedFile, newFile, newFolder, open, setupError } from './support.js';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function backUp(databaseUrl, target) {
  vi.stubEnv('DATABASE_URL', databaseUrl);
  // Away from any .env in the checkout.
  vi.spyOn(process, 'cwd').mockReturnValue(newFolder());
  vi.spyOn(console, 'log').mockReturnValue(undefined);
  return backupCommand(target);
}

test('a backup taken in mid-write holds all that was committed, and the bot can be restored from it', async () => {
  const [file, restoredFile, target] = [newFile(), newFile(), join(newFolder(), "Ann's backups", 'monday.db')];
  const store = await open(file);
  await furnish(store);
  const contents = await contentsOf(store);
  const writer = connectTo(file);
  writer.exec('BEGIN IMMEDIATE; DELETE FROM live_games');

  expect(await backUp(file, target)).toBe(0);
  writer.exec('COMMIT');
  expect(console.log).toHaveBeenCalledWith(`Copied ${file} to ${target}.`);
  expect(readdirSync(dirname(target))).toEqual(['monday.db']);

  copyFileSync(target, restoredFile);
  const restored = await open(restoredFile);
  expect(await contentsOf(restored)).toEqual(contents);
  await put(restored, liveGame('next'));
  expect(await restored.games.countLive()).toBe(2);
});

test.skipIf(process.platform === 'win32')('a backup is as private as its database', async () => {
  const [file, target] = [await furnishedFile(), newFile()];
  chmodSync(file, 0o600);
  await backUp(file, target);
  expect(statSync(target).mode & 0o777).toBe(0o600);
});

test('a backup overwrites nothing, least of all the database', async () => {
  const file = await furnishedFile();
  const bytes = readFileSync(file);
  await expect(backUp(file, file)).rejects.toMatchObject(setupError(/exists already/));
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test('a backup that fails says why, and leaves no file', async () => {
  const [file, damaged, target] = [await furnishedFile(), newFile(), newFile()];
  writeFileSync(damaged, readFileSync(file).fill(0xab, 4096, 8192));
  await expect(backUp(damaged, target)).rejects.toMatchObject(setupError(/could not be made.*malformed/));
  expect(readdirSync(dirname(target))).toEqual([]);
  await expect(backUp(file, join(file, 'copy.db'))).rejects.toMatchObject(setupError(/could not be made/));
});

test('only an existing SQLite file can be backed up', async () => {
  const target = newFile();
  await expect(backUp(`${target}.missing`, target)).rejects.toMatchObject(setupError(/no database at/));
  await expect(backUp(':memory:', target)).rejects.toMatchObject(setupError(/no file to back up/));
  await expect(backUp('postgres://ann@127.0.0.1/games', target)).rejects.toMatchObject(setupError(/pg_dump/));
  expect(readdirSync(dirname(target))).toEqual([]);
});
