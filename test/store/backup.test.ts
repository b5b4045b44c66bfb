import { chmodSync, copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { backupCommand } from '../../src/program/maintenance.js';
import { formatOf, openSqlite } from '../../src/store/drivers/sqlite-file.js';
import { MIGRATIONS } from '../../src/store/migrations/migrations.js';
import { DAY } from '../../src/support/time.js';
import { contentsOf, furnish, liveGame, put } from './games.js';
import { fileFromDump } from './played.js';
import { connectTo, furnishedFile, newFile, newFolder, open, setupError, storeOver } from './support.js';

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

test.skipIf(process.platform === 'win32')(
  'a backup and its new folder are private, even if the database is not',
  async () => {
    const [file, target] = [await furnishedFile(), join(newFolder(), 'backups', 'monday.db')];
    chmodSync(file, 0o644);
    await backUp(file, target);
    expect([target, dirname(target)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  },
);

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

const backupsOf = (file) =>
  readdirSync(dirname(file))
    .filter((name) => name.includes('.backup'))
    .map((name) => join(dirname(file), name))
    .sort();

async function openWithLog(file) {
  const log = { info: vi.fn() };
  const { database } = storeOver(await openSqlite(file, { log }));
  return { database, lines: () => log.info.mock.calls.flat() };
}

test("an upgrade's backup is named in the log, and is deleted after 30 days", async () => {
  const file = fileFromDump(2);
  const before = Date.now();
  const { database, lines } = await openWithLog(file);
  const [backup] = backupsOf(file);
  expect(lines()).toEqual([expect.stringContaining(`format 2 to ${MIGRATIONS.length}. Its backup ${backup} is kept`)]);
  expect(await formatOf(connectTo(backup))).toBe(2);

  await database.maintain(before + 30 * DAY - 1);
  expect(backupsOf(file)).toEqual([backup]);
  await database.maintain(Date.now() + 30 * DAY);
  expect(backupsOf(file)).toEqual([]);
  expect(lines()[1]).toContain(`Deleted ${backup}`);
});

test("only this database's own upgrade backups are ever deleted", async () => {
  const file = newFile();
  const { database } = await openWithLog(file);
  const ours = ['games.db.v1-1700000000000.backup', 'games.db.v1-1700000000000.backup.77.partial'];
  const others = [
    'games.db.backup',
    'games.db.v1-1700000000000.backup.keep',
    'games.db.v1-2.backup',
    'old-games.db.v1-1700000000000.backup',
  ];
  for (const name of [...ours, ...others]) writeFileSync(join(dirname(file), name), '');
  await database.maintain(Date.now());
  expect(backupsOf(file).map((path) => basename(path))).toEqual(others);
});

test('interrupted upgrades leave one backup for each format, and it has all that was played in between', async () => {
  const file = fileFromDump(2);
  const ofFormat1 = `${file}.v1-${Date.now()}.backup`;
  for (const path of [ofFormat1, `${file}.v2-${Date.now()}.backup.77.partial`]) writeFileSync(path, '');
  const migrations = [...MIGRATIONS, (sql) => sql.run('NONSENSE')];
  for (let start = 0; start < 3; start++) await expect(openSqlite(file, { migrations })).rejects.toThrow('NONSENSE');
  expect(backupsOf(file)).toEqual([ofFormat1, expect.stringMatching(/v2-\d+\.backup$/)]);

  connectTo(file).exec("INSERT INTO player_styles VALUES ('7', 'text')");
  await Promise.all([open(file), open(file), open(file)]);
  expect(backupsOf(file)).toHaveLength(2);
  const backup = connectTo(backupsOf(file)[1]);
  expect([await formatOf(backup), await backup.all('SELECT user_id FROM player_styles')]).toEqual([
    2,
    [{ user_id: '7' }],
  ]);
});
