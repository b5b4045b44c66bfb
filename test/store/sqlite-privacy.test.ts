// Who can read a database's files, and what is left in them after a deletion.
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { seededRandom } from '../../src/opponents/random.js';
import { Connection } from '../../src/store/drivers/sqlite-connection.js';
import { times } from './games.js';
import { dumpOf, fileFromDump } from './played.js';
import { connectTo, failureOf, newFile, newFolder, OUTAGE, open } from './support.js';

const modeOf = (path) => (statSync(path).mode & 0o777).toString(8);

const modesIn = (folder) => [...new Set(readdirSync(folder).map((name) => modeOf(join(folder, name))))];

describe.skipIf(process.platform === 'win32')('other users of the computer', () => {
  /** Makes a database as version 1.1.0 left it while it ran, in `data/` of the working folder. */
  function releasedFile(name) {
    const workingFolder = newFolder();
    onTestFinished(vi.spyOn(process, 'cwd').mockReturnValue(workingFolder).mockRestore);
    const [folder, file] = [join(workingFolder, 'data'), join(workingFolder, 'data', name)];
    mkdirSync(folder);
    connectTo(file).exec(`PRAGMA journal_mode = WAL; BEGIN; ${dumpOf(2)} COMMIT`);
    writeFileSync(`${file}.v1-${Date.now()}.backup`, '');
    for (const name of readdirSync(folder)) chmodSync(join(folder, name), 0o644);
    chmodSync(folder, 0o755);
    return { folder, file };
  }

  test('cannot read a new database or enter its new folders, and an existing folder stays as it is', async () => {
    const shared = newFolder();
    chmodSync(shared, 0o755);
    const folder = join(shared, 'bot', 'data');
    await (await open(join(folder, 'games.db'))).database.purge();
    expect([shared, dirname(folder), folder].map(modeOf)).toEqual(['755', '700', '700']);
    expect(modesIn(folder)).toEqual(['600']);

    await open(join(shared, 'games.db'));
    expect([shared, join(shared, 'games.db-wal')].map(modeOf)).toEqual(['755', '600']);
  });

  test('are shut out of the default database, its backups and its folder at the upgrade, and only then', async () => {
    const { folder, file } = releasedFile('tictactoe.db');
    await (await open('data/tictactoe.db')).close();
    expect([modeOf(folder), modesIn(folder)]).toEqual(['700', ['600']]);

    chmodSync(folder, 0o750);
    chmodSync(file, 0o640);
    await open('data/tictactoe.db');
    expect([folder, file].map(modeOf)).toEqual(['750', '640']);
  });

  test('keep their way into a folder that the host has chosen', async () => {
    const { folder, file } = releasedFile('games.db');
    await open(file);
    expect([modeOf(folder), modesIn(folder)]).toEqual(['755', ['600']]);
  });

  test("keep their way into a data/ that holds another program's files too", async () => {
    const { folder, file } = releasedFile('tictactoe.db');
    const theirs = join(folder, 'avatar.png');
    writeFileSync(theirs, '');
    chmodSync(theirs, 0o644);
    await open(file);
    expect([folder, theirs, file].map(modeOf)).toEqual(['755', '644', '600']);
  });
});

describe('a purge', () => {
  const random = seededRandom(1);
  const IDS = times(3000, () => `id${String(Math.floor(random() * 1e9)).padStart(9, '0')}`);
  const [KEPT, DELETED] = [IDS.slice(0, 1500), IDS.slice(1500)];

  /** Rows that grow and shrink are moved between pages. Some are so long that they spill into pages of their own. */
  async function writeAndDelete(sql) {
    const random = seededRandom(2);
    for (const id of [...IDS, ...IDS]) {
      const name = id.repeat(1 + (random() < 0.01 ? 500 * (1 + random()) : 20 * random()));
      await sql.run("INSERT INTO display_names VALUES ($1, '', $2) ON CONFLICT DO UPDATE SET name = $2", [id, name]);
    }
    for (const id of DELETED) await sql.run('DELETE FROM display_names WHERE user_id = $1', [id]);
  }

  function deletedIdsIn(...paths) {
    const found = new Set(paths.flatMap((path) => readFileSync(path, 'latin1').match(/id\d{9}/g)));
    return DELETED.filter((id) => found.has(id));
  }

  const leftIn = (file) => deletedIdsIn(file, `${file}-wal`);

  async function afterDeleting() {
    const file = newFile();
    const { database } = await open(file);
    await database.transaction(writeAndDelete);
    return { file, database };
  }

  test('removes the copies that even secure_delete leaves in the file, and harms no row', async () => {
    const { file, database: stopped } = await afterDeleting();
    const rows = await stopped.all('SELECT * FROM display_names');
    await stopped.close();
    expect(leftIn(file)).not.toEqual([]);

    const { database } = await open(file);
    await database.purge();
    expect(leftIn(file)).toEqual([]);
    expect(await database.all('SELECT * FROM display_names')).toEqual(rows);
    expect(await connectTo(file).all('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  });

  test('works beside a running bot, whose writes go on meanwhile and bring nothing back', async () => {
    const { file, database: bot } = await afterDeleting();
    const rename = (id) => bot.run("UPDATE display_names SET name = 'Ann' WHERE user_id = $1", [id]);
    let [isPurged, writes] = [false, 0];
    const purging = (await open(file)).database.purge().then(() => {
      isPurged = true;
    });
    while (!isPurged) await rename(KEPT[writes++ % KEPT.length]);
    await purging;
    expect([leftIn(file), writes > 2]).toEqual([[], true]);
    await Promise.all(KEPT.map(rename));
    expect(leftIn(file)).toEqual([]);
  });

  test('leaves nothing of what an older version deleted without overwriting it', async () => {
    const file = fileFromDump(2);
    const released = connectTo(file);
    released.exec('PRAGMA journal_mode = WAL; PRAGMA secure_delete = FAST; BEGIN');
    await writeAndDelete(released);
    released.exec('COMMIT');
    await (await open(file)).database.purge();
    expect(leftIn(file)).toEqual([]);
  });

  test('waits for a reader, such as a backup, that still needs the old pages', async () => {
    const file = newFile();
    const { database } = await open(file);
    await database.run("INSERT INTO player_styles VALUES ($1, 'text')", [DELETED[0]]);
    const reader = connectTo(file);
    reader.exec('BEGIN; SELECT count(*) FROM player_styles');
    await database.run('DELETE FROM player_styles');

    const queries = vi.spyOn(Connection.prototype, 'all');
    onTestFinished(queries.mockRestore);
    const onPurged = vi.fn();
    const purging = database.purge().then(onPurged);
    while (queries.mock.calls.length < 3) await setImmediate();
    expect([onPurged.mock.calls, leftIn(file)]).toEqual([[], [DELETED[0]]]);
    reader.exec('COMMIT');
    await purging;
    expect(leftIn(file)).toEqual([]);
  });

  test('that was cut short by a stop is finished by the maintenance of the next start', async () => {
    const { file, database: stopped } = await afterDeleting();
    const purging = failureOf(stopped.purge());
    await stopped.close();
    expect(await purging).toMatchObject(OUTAGE);
    expect(leftIn(file)).not.toEqual([]);
    await (await open(file)).database.maintain(Date.now());
    expect(leftIn(file)).toEqual([]);
  });

  test('that is asked for during another covers what was deleted in between', async () => {
    const file = newFile();
    const { database } = await open(file);
    const first = database.purge();
    await database.transaction(writeAndDelete);
    await Promise.all([database.purge(), database.purge()]);
    expect(leftIn(file)).toEqual([]);
    await first;
  });
});
