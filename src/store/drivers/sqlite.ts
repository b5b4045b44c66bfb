import type { ChildProcess } from 'node:child_process';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { codeOf, Damage, messageOf, Outage } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import { type Database, QUERY_TIMEOUT_MS, type SqlValue, type Transaction } from '../database.js';
import { deleteOldBackups } from './sqlite-backups.js';
import type { Connection } from './sqlite-connection.js';
import { checkInBackground, isDamage } from './sqlite-damage.js';

const RETRY_MS = 10;

export const isLocked = (error: unknown): boolean => /^SQLITE_(BUSY|LOCKED)/.test(codeOf(error));

const isOutage = (error: unknown): boolean =>
  /^SQLITE_(BUSY|LOCKED|FULL|IOERR|READONLY|CANTOPEN|NOMEM|PROTOCOL)/.test(codeOf(error));

/** Waits for a lock without blocking the event loop, as SQLite's own timeout would. */
export async function retryWhileLocked<T>(work: () => Promise<T>, timeoutMs = QUERY_TIMEOUT_MS): Promise<T> {
  for (const giveUpAt = performance.now() + timeoutMs; ; await sleep(RETRY_MS)) {
    try {
      return await work();
    } catch (error) {
      if (!isLocked(error) || performance.now() > giveUpAt) throw error;
    }
  }
}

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
  readonly #connection: Connection;
  #waiting: Write[] = [];
  #writing: Promise<void> | undefined;
  #isClosed = false;
  isDamaged = false;
  readonly #log: Logger | undefined;
  #check: ChildProcess | undefined;

  constructor(name: string, connection: Connection, log?: Logger) {
    this.#log = log;
    this.name = name;
    this.#connection = connection;
  }

  one<Row>(query: string, values?: readonly SqlValue[]): Promise<Row | undefined> {
    return this.#read(() => this.#connection.one<Row>(query, values));
  }

  all<Row>(query: string, values?: readonly SqlValue[]): Promise<Row[]> {
    return this.#read(() => this.#connection.all<Row>(query, values));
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
    await this.#read(async () => {
      const result = await this.#connection.one<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)');
      if (result?.busy) throw Object.assign(new Error('database is locked'), { code: 'SQLITE_BUSY' });
    });
  }

  async maintain(now: number): Promise<void> {
    deleteOldBackups(this.name, now, this.#log);
  }

  /** Looks for damage in the parts of the file that no query has read yet. */
  checkInBackground(): void {
    this.#check = checkInBackground(this.name, () => this.#reportDamage());
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#check?.kill();
    this.#isClosed = true;
    await this.#writing;
    try {
      // libsql closes the file only when its statements are collected, so the write-ahead log is merged into it here.
      this.#connection.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    } catch (error) {
      if (!isOutage(error)) throw error;
    } finally {
      this.#connection.close();
    }
  }

  async #read<T>(query: () => Promise<T>): Promise<T> {
    this.#refuseIfClosed();
    try {
      return await retryWhileLocked(query);
    } catch (error) {
      throw this.#explain(error);
    }
  }

  async #writeAll(): Promise<void> {
    while (this.#waiting.length > 0) {
      await setImmediate();
      if ((await this.#write(this.#waiting.splice(0))) === 'locked') await sleep(RETRY_MS);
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
