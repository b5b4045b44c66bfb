import { accessSync, chmodSync, constants, existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { codeOf, messageOf, Outage, SetupError } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import { SECOND } from '../../support/time.js';
import type { Database, Sql } from '../database.js';
import { MIGRATIONS, type Migrations, migrateFrom, refuseNewer } from '../migrations/migrations.js';
import { isLocked, retryWhileLocked, Sqlite } from './sqlite.js';
import { Connection } from './sqlite-connection.js';
import { isDamage, quickCheck } from './sqlite-damage.js';

export const IN_MEMORY = ':memory:';

/** "TTTB", which marks a file as ours. */
const APPLICATION_ID = 0x54545442;

/** Checking a file reads every page. For a large one that would hold up the start, so it is done in the background. */
const isLarge = (file: string): boolean => statSync(file).size > 64 * 2 ** 20;

const START_TIMEOUT_MS = 10 * SECOND;

/** Opens a database, making or migrating it as needed. One that cannot be used is refused, and left as it is. */
export async function openSqlite(
  location: string,
  { migrations = MIGRATIONS, log }: { migrations?: Migrations; log?: Logger } = {},
): Promise<Database> {
  const file = location === IN_MEMORY ? location : resolve(location);
  let database: Sqlite | undefined;
  try {
    if (file !== IN_MEMORY) await prepareFile(file, migrations);
    const connection = new Connection(file);
    database = new Sqlite(file, connection, log);
    // FULL flushes each commit to the disk, so that not even a power cut undoes a move that was shown.
    const pragmas = 'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON';
    await retryWhileLocked(async () => connection.exec(pragmas), START_TIMEOUT_MS);
    if ((await versionOf(database)) !== migrations.length) {
      await database.transaction((sql) => migrate(file, sql, migrations));
    }
    if (log && file !== IN_MEMORY && isLarge(file)) database.checkInBackground();
    return database;
  } catch (error) {
    await database?.close().catch(() => undefined);
    throw explain(file, error);
  }
}

/** Opens an existing database for reading alone. */
export async function readSqlite<T>(location: string, read: (connection: Connection) => Promise<T>): Promise<T> {
  const file = resolve(location);
  if (!existsSync(file)) throw new SetupError(`There is no database at ${file}. Check the path, or DATABASE_URL.`);
  let connection: Connection | undefined;
  try {
    if (statSync(file).isDirectory()) throw new SetupError(`${file} is a folder. DATABASE_URL must name a file.`);
    const opened = new Connection(`${pathToFileURL(file)}?mode=ro`);
    connection = opened;
    return await retryWhileLocked(() => read(opened), START_TIMEOUT_MS);
  } catch (error) {
    throw explain(file, error);
  } finally {
    connection?.close();
  }
}

/** Copies a database as it stood at one moment, while others go on writing to it. */
export async function backUpSqlite(location: string, target: string): Promise<void> {
  if (existsSync(target)) throw new SetupError(`${target} exists already. Choose a new name for the backup.`);
  await readSqlite(location, async (connection) => {
    await versionOf(connection);
    // A copy that is cut short must never pass for a backup.
    const draft = `${target}.${process.pid}.partial`;
    try {
      mkdirSync(dirname(target), { recursive: true });
      connection.exec(`VACUUM INTO '${draft.replaceAll("'", "''")}'`);
      chmodSync(draft, statSync(location).mode | 0o600);
      renameSync(draft, target);
    } catch (error) {
      if (existsSync(draft)) rmSync(draft);
      throw isLocked(error) ? error : new SetupError(`The backup ${target} could not be made: ${messageOf(error)}.`);
    }
  });
}

export const versionOf = async (sql: Sql): Promise<number> =>
  (await sql.one<{ user_version: number }>('PRAGMA user_version'))?.user_version ?? 0;

async function prepareFile(file: string, migrations: Migrations): Promise<void> {
  mkdirSync(dirname(file), { recursive: true });
  for (const path of [dirname(file), file, `${file}-wal`, `${file}-shm`].filter(existsSync)) {
    // The mode is asked as well, since root may write to anything.
    if ((statSync(path).mode & 0o222) === 0) throw Object.assign(new Error(`${path} is read-only`), { code: 'EROFS' });
    accessSync(path, constants.W_OK);
  }
  if (!existsSync(file)) return;
  const version = await readSqlite(file, (connection) => inspect(file, connection, migrations));
  if (version > 0 && version < migrations.length) await backUpSqlite(file, `${file}.v${version}-${Date.now()}.backup`);
}

/** Resolves to the file's version, unless it is another program's, too new or damaged. */
export async function inspect(file: string, sql: Sql, migrations: Migrations): Promise<number> {
  const facts = await sql.one<{ version: number; owner: number; tables: number }>(
    `SELECT user_version AS version, application_id AS owner, (SELECT count(*) FROM sqlite_schema) AS tables
     FROM pragma_user_version, pragma_application_id`,
  );
  const version = facts?.version ?? 0;
  const isBlank = !(version || facts?.owner || facts?.tables);
  if (!isBlank && facts?.owner !== APPLICATION_ID) {
    throw new SetupError(`${file} is another program's database. Point DATABASE_URL at a file of the bot's own.`);
  }
  refuseNewer(file, version, migrations);
  if (!isLarge(file)) await quickCheck(sql);
  return version;
}

async function migrate(file: string, sql: Sql, migrations: Migrations): Promise<void> {
  // Read again under the lock, as another process may have been first.
  const version = await versionOf(sql);
  refuseNewer(file, version, migrations);
  await migrateFrom(version, sql, migrations);
  await sql.run(`PRAGMA user_version = ${migrations.length}`);
  await sql.run(`PRAGMA application_id = ${APPLICATION_ID}`);
}

function explain(file: string, error: unknown): SetupError | Outage {
  if (error instanceof SetupError || error instanceof Outage) return error;
  const problem = (what: string, fix: string): SetupError =>
    new SetupError(`The database ${file} ${what} (${messageOf(error)}). It was left untouched. ${fix}`);
  if (isDamage(error)) {
    return problem('is damaged', 'Restore a backup, or move it away or change DATABASE_URL to start afresh.');
  }
  if (/READONLY|EROFS|EACCES|EPERM/.test(codeOf(error))) {
    return problem('is read-only', 'Let the bot write to the file and its folder, or change DATABASE_URL.');
  }
  if (isLocked(error)) return problem('is locked', 'Close the program that holds it, or change DATABASE_URL.');
  return problem('cannot be opened', 'Check DATABASE_URL, and that the disk has room.');
}
