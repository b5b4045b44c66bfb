// Opening a SQLite file: making it, refusing one that cannot be used, and upgrading one of an older format.
import { accessSync, chmodSync, constants, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { codeOf, type Logger, messageOf, Outage, SetupError } from '../../support/errors.js';
import { SECOND } from '../../support/time.js';
import { type Database, DEFAULT_DATABASE, type Sql } from '../database.js';
import { MIGRATIONS, type Migrations, migrateFrom, refuseNewer } from '../migrations/migrations.js';
import { Sqlite } from './sqlite.js';
import { KEEP_BACKUP_DAYS, upgradeBackupsOf, writeBackup, writeUpgradeBackup } from './sqlite-backups.js';
import {
  APPLICATION_ID,
  Connection,
  connectReadOnly,
  isDamage,
  isLocked,
  quickCheck,
  quoted,
  retryWhileLocked,
} from './sqlite-connection.js';
import { WriteAheadLog } from './sqlite-wal.js';

export const IN_MEMORY = ':memory:';

const START_TIMEOUT_MS = 10 * SECOND;

/** Files of the formats before this one could be read by all users, and kept deleted rows in their free pages. */
const FIRST_PRIVATE_FORMAT = 3;

/** The database's own file, and those that SQLite and `sqlite-wal.ts` keep beside it. */
const filesOf = (file: string): string[] => ['', '-wal', '-shm', '-lock'].map((ending) => file + ending);

/** Checking a file reads every page. For a large one that would hold up the start, so it is done in the background. */
const isLarge = (file: string): boolean => statSync(file).size > 64 * 2 ** 20;

/** Opens a database, making or migrating it as needed. One that cannot be used is refused, and left as it is. */
export async function openSqlite(
  location: string,
  { migrations = MIGRATIONS, log }: { migrations?: Migrations; log?: Logger } = {},
): Promise<Database> {
  if (location === IN_MEMORY) {
    const database = new Sqlite(location, new Connection(location));
    await database.transaction((sql) => migrate(sql, 0, migrations));
    return database;
  }

  const file = resolve(location);
  let database: Sqlite | undefined;
  try {
    createOrCheckWritable(file);
    const version = await readSqlite(file, (connection) => inspect(file, connection, migrations));
    if (version < FIRST_PRIVATE_FORMAT) makePrivate(file, log);

    const connection = new Connection(file);
    const wal = new WriteAheadLog(file, connection, log);
    database = new Sqlite(file, connection, wal, log);
    await retryWhileLocked(async () => {
      wal.turnOn();
      // FULL flushes each commit to the disk, so that not even a power cut undoes a move that was shown.
      connection.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
    }, START_TIMEOUT_MS);

    if (version < migrations.length) await upgrade(database, connection, migrations, log);
    if (log && isLarge(file)) database.checkInBackground();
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
    const opened = connectReadOnly(file);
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
    // This read tells a file that is no database from a backup that cannot be written.
    await formatOf(connection);
    writeBackup(connection, target);
  });
}

export const formatOf = async (sql: Sql): Promise<number> =>
  (await sql.one<{ user_version: number }>('PRAGMA user_version'))?.user_version ?? 0;

/** Resolves to the file's version, unless it is another program's, too new or damaged. */
export async function inspect(file: string, connection: Connection, migrations: Migrations): Promise<number> {
  const facts = await connection.one<{ version: number; owner: number; tables: number }>(
    `SELECT user_version AS version, application_id AS owner, (SELECT count(*) FROM sqlite_schema) AS tables
     FROM pragma_user_version, pragma_application_id`,
  );
  const version = facts?.version ?? 0;
  const isBlank = !(version || facts?.owner || facts?.tables);
  if (!isBlank && facts?.owner !== APPLICATION_ID) {
    throw new SetupError(`${file} is another program's database. Point DATABASE_URL at a file of the bot's own.`);
  }
  refuseNewer(file, version, migrations);
  if (!isLarge(file)) await quickCheck(connection);
  return version;
}

/** A database holds interaction tokens, so a new one is for this user alone. SQLite gives its log the same mode. */
function createOrCheckWritable(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  for (const path of [dirname(file), ...filesOf(file)].filter(existsSync)) {
    // The mode is asked as well, since root may write to anything.
    if ((statSync(path).mode & 0o222) === 0) throw Object.assign(new Error(`${path} is read-only`), { code: 'EROFS' });
    accessSync(path, constants.W_OK);
  }
  // Appending empties no file that another process has made in the meantime.
  if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
}

/**
 * Takes away all access of other users. It is done once, so a host who opens the files to a group afterwards is obeyed.
 * On Windows a mode changes nothing, and files have the access rights of their folder.
 */
function makePrivate(file: string, log?: Logger): void {
  const folder = dirname(file);
  // Any other folder may be shared, and so may the `data/` of a program that embeds the bot.
  const isOwnFolder =
    file === resolve(DEFAULT_DATABASE) && readdirSync(folder).every((name) => name.startsWith(basename(file)));
  const backups = upgradeBackupsOf(file).map(({ path }) => path);
  for (const path of [...filesOf(file), ...backups, ...(isOwnFolder ? [folder] : [])].filter(existsSync)) {
    try {
      chmodSync(path, statSync(path).mode & 0o7700);
    } catch (error) {
      log?.warn(`Other users of this computer may be able to read ${path} (${messageOf(error)}). Run chmod go= on it.`);
    }
  }
}

/** Brings a blank or older file to the current format. Several processes may try at once. */
async function upgrade(database: Sqlite, connection: Connection, migrations: Migrations, log?: Logger): Promise<void> {
  const file = database.name;
  // libsql would keep a whole table in memory to sort or copy it. The system's temporary folder may be memory too.
  connection.exec(`PRAGMA temp_store = FILE; PRAGMA temp_store_directory = ${quoted(dirname(file))}`);
  try {
    await dropDeletedRows(file, connection);
    await database.transaction(async (sql) => {
      // The version is read again under the write lock, as another process may have been first.
      const version = await formatOf(sql);
      refuseNewer(file, version, migrations);
      if (version > 0 && version < migrations.length) {
        const backup = await readSqlite(file, async (source) => writeUpgradeBackup(source, file, version));
        log?.info(
          `Upgrading the database from format ${version} to ${migrations.length}. Its backup ${backup} is kept for ` +
            `${KEEP_BACKUP_DAYS} days, in case you go back to the old version.`,
        );
      }
      await migrate(sql, version, migrations);
    });
  } finally {
    connection.exec("PRAGMA temp_store = DEFAULT; PRAGMA temp_store_directory = ''");
  }
}

/** Rebuilds a file in which an older version has deleted rows without overwriting them. No purge would find those. */
async function dropDeletedRows(file: string, connection: Connection): Promise<void> {
  try {
    await retryWhileLocked(async () => {
      const version = await formatOf(connection);
      if (version > 0 && version < FIRST_PRIVATE_FORMAT) connection.exec('VACUUM');
    });
  } catch (error) {
    // Another process is probably upgrading the file, which is worth waiting for.
    throw isLocked(error) ? new Outage(`The database ${file} is unavailable: ${messageOf(error)}.`) : error;
  }
}

async function migrate(sql: Sql, version: number, migrations: Migrations): Promise<void> {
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
