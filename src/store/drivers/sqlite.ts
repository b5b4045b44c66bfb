import { type ChildProcess, fork } from 'node:child_process';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { Damage, type Logger, messageOf, Outage } from '../../support/errors.js';
import { builtFile } from '../../support/package.js';
import { MINUTE } from '../../support/time.js';
import { type Database, QUERY_TIMEOUT_MS, type SqlValue, type Transaction } from '../database.js';
import { deleteOldBackups } from './sqlite-backups.js';
import { type Connection, isDamage, isLocked, isOutage, LOCK_RETRY_MS, retryWhileLocked } from './sqlite-connection.js';
import { Purger } from './sqlite-purge.js';
import type { WriteAheadLog } from './sqlite-wal.js';

/** The exit code by which `sqlite-check.ts` reports damage. */
export const DAMAGED_EXIT_CODE = 3;

/** A purge must wait for others' reads to end, and a backup's is long. */
const EMPTY_LOG_TIMEOUT_MS = MINUTE;

interface Write {
  /** Runs the queries. Resolves to a function that hands the result to the caller, which must wait for the commit. */
  readonly run: (sql: Transaction) => Promise<() => void>;
  readonly fail: (error: unknown) => void;
  readonly giveUpAt: number;
}

/**
 * The writes of one turn of the event loop share a commit, which is most of what a write costs. A batch runs from
 * start to end within one turn, so no read can see it half done.
 */
export class Sqlite implements Database {
  readonly name: string;
  isDamaged = false;
  readonly #connection: Connection;
  /** A database in memory has no write-ahead log, and nothing to purge. */
  readonly #wal: WriteAheadLog | undefined;
  readonly #purger: Purger | undefined;
  readonly #log: Logger | undefined;
  #waiting: Write[] = [];
  #writing: Promise<void> | undefined;
  #check: ChildProcess | undefined;
  #isClosed = false;

  constructor(name: string, connection: Connection, wal?: WriteAheadLog, log?: Logger) {
    this.name = name;
    this.#connection = connection;
    this.#wal = wal;
    this.#purger = wal && new Purger(this, () => this.#outsideTransaction(() => wal.empty(), EMPTY_LOG_TIMEOUT_MS));
    this.#log = log;
  }

  one<Row>(query: string, values?: readonly SqlValue[]): Promise<Row | undefined> {
    return this.#outsideTransaction(() => this.#connection.one<Row>(query, values));
  }

  all<Row>(query: string, values?: readonly SqlValue[]): Promise<Row[]> {
    return this.#outsideTransaction(() => this.#connection.all<Row>(query, values));
  }

  run(query: string, values?: readonly SqlValue[]): Promise<number> {
    return this.transaction((sql) => sql.run(query, values));
  }

  transaction<T>(work: (sql: Transaction) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#refuseIfClosed();
      this.#waiting.push({
        run: (sql) => work(sql).then((result) => () => resolve(result)),
        fail: (error) => reject(this.#explain(error)),
        giveUpAt: performance.now() + QUERY_TIMEOUT_MS,
      });
      this.#writing ??= this.#writeAll();
    });
  }

  now(): number {
    return Date.now();
  }

  async purge(): Promise<void> {
    await this.#purger?.purge();
  }

  async maintain(now: number): Promise<void> {
    if (!this.#purger) return;
    deleteOldBackups(this.name, now, this.#log);
    await this.#purger.resume();
  }

  /** Looks for damage in the parts of the file that no query has read yet, in a child process, while play goes on. */
  checkInBackground(): void {
    // The host's flags and preloads are not meant for the child. If it cannot start, queries still notice the damage.
    const child = fork(builtFile('src/store/drivers/sqlite-check.js'), [this.name], {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.on('error', () => undefined).on('exit', (code) => code === DAMAGED_EXIT_CODE && this.#reportDamage());
    child.disconnect();
    child.unref();
    this.#check = child;
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#check?.kill();
    this.#isClosed = true;
    await this.#writing;
    try {
      // libsql closes the file only when its statements are collected, so the write-ahead log is merged into it here.
      await this.#wal?.empty();
    } catch (error) {
      if (!isOutage(error)) throw error;
    } finally {
      this.#connection.close();
    }
  }

  async #outsideTransaction<T>(query: () => Promise<T>, timeoutMs?: number): Promise<T> {
    try {
      return await retryWhileLocked(() => {
        this.#refuseIfClosed();
        return query();
      }, timeoutMs);
    } catch (error) {
      throw this.#explain(error);
    }
  }

  async #writeAll(): Promise<void> {
    while (this.#waiting.length > 0) {
      await setImmediate();
      const outcome = await this.#write(this.#waiting.splice(0));
      if (outcome === 'locked') await sleep(LOCK_RETRY_MS);
      else await this.#wal?.checkpointIfLarge();
    }
    this.#writing = undefined;
  }

  async #write(batch: readonly Write[]): Promise<'locked' | 'done'> {
    const successes: (() => void)[] = [];
    try {
      this.#connection.exec('BEGIN IMMEDIATE');
      for (const write of batch) successes.push(await write.run(this.#connection));
      this.#connection.exec('COMMIT');
    } catch (error) {
      if (this.#connection.inTransaction) this.#connection.exec('ROLLBACK');
      const culprit = batch[successes.length];
      const isLost = (write: Write): boolean =>
        isLocked(error) ? performance.now() > write.giveUpAt : write === culprit || !culprit;
      for (const write of batch) {
        if (isLost(write)) write.fail(error);
        else this.#waiting.push(write);
      }
      return isLocked(error) ? 'locked' : 'done';
    }
    for (const succeed of successes) succeed();
    return 'done';
  }

  #refuseIfClosed(): void {
    if (this.#isClosed) throw new Outage(`The database ${this.name} has been closed.`);
  }

  #reportDamage(): Damage {
    const damage = new Damage(
      `The database ${this.name} is damaged. Games that need the damaged part fail, and the others go on. ` +
        'Stop the bot and restore a backup.',
    );
    if (!this.isDamaged) this.#log?.error(damage.message);
    this.isDamaged = true;
    return damage;
  }

  #explain(error: unknown): unknown {
    if (isDamage(error)) return this.#reportDamage();
    return isOutage(error) ? new Outage(`The database ${this.name} is unavailable: ${messageOf(error)}.`) : error;
  }
}
