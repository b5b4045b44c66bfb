// A connection to SQLite through the package libsql, and what its errors mean. All of libsql's peculiarities are
// handled in this file.
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type Libsql from 'libsql';
import { codeOf, messageOf, SetupError } from '../../support/errors.js';
import { requireInstalled } from '../../support/package.js';
import { QUERY_TIMEOUT_MS, type SqlValue, type Transaction } from '../database.js';

/** "TTTB" in ASCII. It stands in the header of a file, and marks the file as ours. */
export const APPLICATION_ID = 0x54545442;

export const LOCK_RETRY_MS = 10;

/** Each query is done by the time that its method returns, although it is handed back as a promise. */
export class Connection implements Transaction {
  readonly #native: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();

  constructor(location: string) {
    const Database = loadLibsql();
    this.#native = new Database(location);
  }

  get inTransaction(): boolean {
    return this.#native.inTransaction;
  }

  /** Statements that take locks must go through this. A prepared write that meets a lock stays open, and then blocks every later commit. */
  exec(script: string): void {
    this.#native.exec(script);
  }

  /** Only for reads: a write that returns rows must be run to its end, by `all`. */
  async one<Row>(query: string, values: readonly SqlValue[] = []): Promise<Row | undefined> {
    // The row also has a `_metadata` key, so it must not be spread.
    return this.#use(query, (statement) => statement.get(values)) as Row | undefined;
  }

  async all<Row>(query: string, values: readonly SqlValue[] = []): Promise<Row[]> {
    return this.#use(query, (statement) => statement.all(values)) as Row[];
  }

  async run(query: string, values: readonly SqlValue[] = []): Promise<number> {
    return this.#use(query, (statement) => statement.run(values)).changes;
  }

  /** SQLite runs one write transaction at a time, so every lock is held already. */
  async lock(): Promise<void> {}

  close(): void {
    // The file stays open until its statements are collected, and must hold no lock meanwhile.
    if (this.#native.open && this.inTransaction) this.exec('ROLLBACK');
    this.#statements.clear();
    this.#native.close();
  }

  #use<T>(query: string, work: (statement: Libsql.Statement) => T): T {
    // SQLite writes numbered parameters as ?1, so no query may have a $ of any other kind.
    const statement = this.#statements.get(query) ?? this.#native.prepare(query.replaceAll('$', '?'));
    this.#statements.set(query, statement);
    try {
      return work(statement);
    } catch (error) {
      this.#statements.delete(query);
      throw error;
    }
  }
}

export const connectReadOnly = (file: string): Connection => new Connection(`${pathToFileURL(file)}?mode=ro`);

/** Quotes a path for the statements that take no parameters. */
export const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export const isLocked = (error: unknown): boolean => /^SQLITE_(BUSY|LOCKED)/.test(codeOf(error));

export const isOutage = (error: unknown): boolean =>
  /^SQLITE_(BUSY|LOCKED|FULL|IOERR|READONLY|CANTOPEN|NOMEM|PROTOCOL)/.test(codeOf(error));

export const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));

/** Makes an error for what SQLite reports as a result row, so that it is handled like the errors that SQLite throws. */
export const sqliteError = (code: string, message: string): Error => Object.assign(new Error(message), { code });

/** Waits for a lock without blocking the event loop, as SQLite's own timeout would. */
export async function retryWhileLocked<T>(work: () => Promise<T>, timeoutMs = QUERY_TIMEOUT_MS): Promise<T> {
  for (const began = performance.now(); ; ) {
    try {
      return await work();
    } catch (error) {
      const waitedMs = performance.now() - began;
      if (!isLocked(error) || waitedMs > timeoutMs) throw error;
      // A lock that has been held for long is tried less often.
      await sleep(LOCK_RETRY_MS + waitedMs / 20);
    }
  }
}

/** Reads every page of a database, and throws if one is damaged. */
export async function quickCheck(connection: Connection): Promise<void> {
  const [check] = await connection.all<{ quick_check: string }>('PRAGMA quick_check(1)');
  if (check?.quick_check !== 'ok') throw sqliteError('SQLITE_CORRUPT', 'it fails its check');
}

/** The systems for which libsql comes compiled. */
const SUPPORTED = ['linux x64', 'linux arm64', 'linux arm', 'darwin x64', 'darwin arm64', 'win32 x64'];

function loadLibsql(): typeof Libsql {
  try {
    return requireInstalled('libsql');
  } catch (error) {
    throw error instanceof SetupError ? error : explainLoadFailure(error, `${process.platform} ${process.arch}`);
  }
}

/** The loader's own error names a file that nobody has heard of, and no fix. */
export function explainLoadFailure(error: unknown, system: string): SetupError {
  const [cause] = messageOf(error).split(/\r?\n/);
  return new SetupError(
    `SQLite cannot be loaded (${cause}). ${fixFor(error, system)} Or set DATABASE_URL to a postgres:// URL.`,
  );
}

function fixFor(error: unknown, system: string): string {
  const isWindows = system.startsWith('win32');
  if (!SUPPORTED.includes(system)) {
    const instead = isWindows
      ? 'Install the x64 version of Node.js, and run npm install again.'
      : 'Use another system.';
    return `Its package, libsql, is not made for ${system}. ${instead}`;
  }
  if (codeOf(error) === 'MODULE_NOT_FOUND') {
    return 'Delete node_modules, and run npm install on this computer, without --omit=optional.';
  }
  return isWindows
    ? 'Install the Microsoft Visual C++ Redistributable from https://aka.ms/vs/17/release/vc_redist.x64.exe.'
    : "The system's C library may be too old for it, so upgrade the system.";
}
