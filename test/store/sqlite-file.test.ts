import { chmodSync, copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { formatOf, openSqlite } from '../../src/store/drivers/sqlite-file.js';
import { checkDatabaseUrl, openDatabase } from '../../src/store/open.js';
import { scratchFolder } from '../support/scratch.js';
import { contentsOf, furnish, liveGame, put } from './games.js';
import {
  connectTo,
  failureOf,
  furnishedFile,
  NEXT_FORMAT,
  newFile,
  newFolder,
  open,
  setupError,
  storeOver,
} from './support.js';

const PAGE = 4096;

async function expectRefusal(file, pattern) {
  const bytes = readFileSync(file);
  const error = await failureOf(openDatabase(file));
  expect(error).toMatchObject(setupError(pattern));
  expect(error.message).toContain(file);
  expect(readFileSync(file).equals(bytes)).toBe(true);
}

/** A copy that no connection has ever had open. */
function copyOf(file, change = (bytes) => bytes) {
  const copy = newFile();
  writeFileSync(copy, change(readFileSync(file)));
  return copy;
}

const backupsOf = (file) => readdirSync(dirname(file)).filter((name) => name.endsWith('.backup'));

test('the first start makes the file and its folder, whatever their names, with a durable write-ahead log', async () => {
  const file = join(newFolder(), "Ann's 井 #1", '100%20 games.db');
  const store = await open(file);
  await furnish(store);
  expect(store.database.name).toBe(file);
  expect(await store.database.one('PRAGMA journal_mode')).toMatchObject({ journal_mode: 'wal' });
  // 2 is FULL, under which each commit is flushed to the disk before it is reported.
  expect(await store.database.one('PRAGMA synchronous')).toMatchObject({ synchronous: 2 });
  expect(await contentsOf(await open(file))).toEqual(await contentsOf(store));
  expect(backupsOf(file)).toEqual([]);
});

test('after a clean stop the file alone holds everything', async () => {
  const file = await furnishedFile();
  const store = await open(file);
  await put(store, liveGame('second'));
  await store.close();
  expect(await (await open(copyOf(file))).games.countLive()).toBe(2);
});

test('after a crash the last writes are read from the log', async () => {
  const [file, crashed] = [newFile(), newFile()];
  const store = await open(file);
  await furnish(store);
  for (const suffix of ['', '-wal']) copyFileSync(file + suffix, crashed + suffix);
  expect(await contentsOf(await open(crashed))).toEqual(await contentsOf(store));
});

test('each database in memory is its own', async () => {
  const [store, other] = [await open(':memory:'), await open(':memory:')];
  await put(store, liveGame('1'));
  expect([await store.games.countLive(), await other.games.countLive()]).toEqual([1, 0]);
  expect(existsSync(':memory:')).toBe(false);
});

test('an empty file is taken as a new database, also by several that start together', async () => {
  const file = newFile();
  writeFileSync(file, '');
  const stores = await Promise.all([open(file), open(file), open(file)]);
  await put(stores[0], liveGame('1'));
  expect(await stores[2].games.countLive()).toBe(1);
});

test.each([
  ['is not SQLite', () => 'DISCORD_TOKEN=oops\n'],
  ['is cut short', (bytes) => bytes.subarray(0, 3 * PAGE + 100)],
  ['has lost its header', (bytes) => bytes.fill(0, 0, 100)],
  ['has a scrambled list of tables', (bytes) => bytes.fill(0xab, 100, PAGE)],
  ['has a scrambled table', (bytes) => bytes.fill(0xab, PAGE, 2 * PAGE)],
])('a file that %s is refused and left untouched', async (_, damage) => {
  await expectRefusal(copyOf(await furnishedFile(), damage), /is damaged.*Restore a backup/);
});

test.each([
  ['file', (file) => file],
  ['folder', dirname],
  ['log', (file) => `${file}-wal`],
])('a database whose %s is read-only is refused and left untouched', async (_, pathOf) => {
  const file = copyOf(await furnishedFile());
  writeFileSync(`${file}-wal`, '');
  const { mode } = statSync(pathOf(file));
  chmodSync(pathOf(file), 0o555);
  await expectRefusal(file, /is read-only/).finally(() => chmodSync(pathOf(file), mode));
});

test.each([
  'CREATE TABLE notes (text)',
  'CREATE TABLE channels (id); PRAGMA user_version = 1',
  'CREATE TABLE notes (text); PRAGMA user_version = 99',
  'PRAGMA user_version = 1',
  'PRAGMA application_id = 7',
])("another program's database is refused and left untouched: %s", async (script) => {
  const file = newFile();
  connectTo(file).exec(script);
  await expectRefusal(file, /another program's/);
});

test("a newer version's database is refused and left untouched", async () => {
  await expectRefusal(copyOf(await furnishedFile('PRAGMA user_version = 99')), /newer version.*format is 99/);
});

test('a path that cannot be a file is explained', async () => {
  await expect(openDatabase(newFolder())).rejects.toMatchObject(setupError(/is a folder/));
  const underFile = join(await furnishedFile(), 'games.db');
  await expect(openDatabase(underFile)).rejects.toMatchObject(setupError(/cannot be opened.*DATABASE_URL/));
});

test('a URL of another kind is not taken for the name of a file', () => {
  for (const url of [
    'mysql://ann:hunter2@db/games',
    'file:games.db',
    'sqlite:///games.db',
    'host=db password=hunter2',
  ]) {
    expect(() => checkDatabaseUrl(url)).toThrow(/^DATABASE_URL must be the plain path(?!.*hunter2)/);
  }
  for (const url of ['127.0.0.1:5432', '10.0.0.5:5432/games', '[::1]:5432', 'localhost', 'bot@10.0.0.5/games']) {
    expect(() => checkDatabaseUrl(url)).toThrow("looks like a server's address");
  }
  // biome-ignore lint/suspicious/noTemplateCurlyInString: these are other programs' placeholders
  for (const url of ['${{Postgres.DATABASE_URL}}', '${DB}', '$DB', '$HOME/games.db', '%APPDATA%\\games.db', '<url>']) {
    expect(() => checkDatabaseUrl(url)).toThrow("holds a variable's name");
  }
  const inUse = join(scratchFolder(), '$DB');
  writeFileSync(inUse, '');
  for (const path of [inUse, '100%.db', 'data/1.2.3.4.db', 'C:\\bot\\games.db', '../games.db', ':memory:'])
    checkDatabaseUrl(path);
});

const PLACEHOLDERS =
  `your_database_url_here, YOUR_DATABASE_URL, your-db-url, yourdatabaseurl, Your database URL, database_url_here,
  data/your_database.db, /path/to/games.db, path\\to\\games.db, DATABASE_URL, postgres-url, connection_string, url, changeme,
  CHANGE_ME, replace-this, placeholder, paste url, TODO, none, null, undefined, xxxx, ..., [url], {url}, (optional)`.split(
    /,\s+/,
  );

test.each(PLACEHOLDERS)('the placeholder %s is refused', (url) => {
  expect(() => checkDatabaseUrl(url)).toThrow(/^DATABASE_URL holds a placeholder.*Leave it out/);
});

test.each([
  'games.db // my games',
  'games.db //mine',
  'games.db// mine',
  'games // mine',
  'games.db # mine',
  'games.sqlite #mine',
  'games.db ; mine',
  'games.db;',
  'games.db -- mine',
  'games.db /* mine */',
  'games.db (my games)',
  ':memory: // for tests',
  '// none yet',
  '# none yet',
])('the comment in %s is refused', (url) => {
  expect(() => checkDatabaseUrl(url)).toThrow(/^DATABASE_URL holds a comment/);
});

test.each([
  'games',
  'database',
  'database.db',
  'my games.db',
  'games (2).db',
  'bot #1/games.db',
  'Ann - Bob/games--2.db',
  'data//games.db',
  '//nas/share/games.db',
  '/home/your-bot/games.db',
  'sphere',
  'null.db',
  'input_games.db',
])('%s is the path of a file', (url) => {
  expect(() => checkDatabaseUrl(url)).not.toThrow();
});

test.each(['your_database_url_here', 'games.db # mine'])(
  'a file named %s is never made, but stays in use',
  async (name) => {
    const file = join(newFolder(), name);
    await expect(openDatabase(file)).rejects.toMatchObject(setupError(/holds a (placeholder|comment)/));
    expect(existsSync(file)).toBe(false);
    copyFileSync(await furnishedFile(), file);
    expect(await (await open(file)).games.countLive()).toBe(1);
  },
);

test('a migration runs once, after a backup that the older version can open', async () => {
  const file = await furnishedFile();
  const store = storeOver(await openSqlite(file, { migrations: NEXT_FORMAT }));
  storeOver(await openSqlite(file, { migrations: NEXT_FORMAT }));
  expect(await store.database.all('SELECT extra FROM guild_settings')).toEqual([{ extra: null }]);
  expect(backupsOf(file)).toEqual([expect.stringMatching(/^games\.db\.v\d+-\d+\.backup$/)]);
  const restored = await open(join(dirname(file), backupsOf(file)[0]));
  expect(await contentsOf(restored)).toEqual(await contentsOf(store));
});

test('of two versions that migrate together, the older never undoes the newer', async () => {
  const file = newFile();
  const starts = [openSqlite(file, { migrations: NEXT_FORMAT }), openDatabase(file)].map((start) =>
    start.then(storeOver),
  );
  const [newer, older] = await Promise.allSettled(starts);
  expect(await formatOf(newer.value.database)).toBe(NEXT_FORMAT.length);
  expect(older.reason).toMatchObject(setupError(/newer version/));
});

test('a migration that fails changes nothing', async () => {
  const file = await furnishedFile();
  await expect(openSqlite(file, { migrations: [...NEXT_FORMAT, (sql) => sql.run('NONSENSE')] })).rejects.toMatchObject(
    setupError(/NONSENSE/),
  );
  const { database } = await open(file);
  await expect(database.all('SELECT extra FROM guild_settings')).rejects.toThrow(/no such column/);
});
