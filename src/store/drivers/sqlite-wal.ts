// SQLite appends each commit to a write-ahead log, and a checkpoint copies the log into the database's file. Once all
// of the log is copied, the next writer starts it anew.
//
// libsql's SQLite has the WAL-reset bug, which 3.51.3 fixes (https://sqlite.org/wal.html#walresetbug): if one process
// starts the log anew just as another begins a checkpoint, commits are lost and the file can be damaged. So automatic
// checkpoints are off, and every process follows two rules:
//
// 1. It checkpoints only while it holds a lock file, so no other process copies any of the log meanwhile.
// 2. With the lock held, it first commits a write. The log then has a part that is not copied, and so no process can
//    start it anew before this checkpoint is over.
//
// SQLite also checkpoints when a file's last connection closes. That is safe, since it first locks all others out.
import { chmodSync, chownSync, existsSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { type Logger, messageOf } from '../../support/errors.js';
import { APPLICATION_ID, Connection, isLocked, sqliteError } from './sqlite-connection.js';

/** This is about the size at which SQLite would checkpoint by itself. */
const LIMIT_BYTES = 4 * 2 ** 20;

/** Asking for the log's size costs a thirtieth of a move, so it is not done after every commit. */
const COMMITS_BETWEEN_CHECKS = 10;

export class WriteAheadLog {
  /** SQLite keeps the log beside the real file, also when the path is a symbolic link. */
  readonly #file: string;
  readonly #connection: Connection;
  readonly #log: Logger | undefined;
  #checkpointAtBytes = LIMIT_BYTES;
  #commits = 0;

  constructor(file: string, connection: Connection, log?: Logger) {
    this.#file = realpathSync(file);
    this.#connection = connection;
    this.#log = log;
  }

  /** Switches the database to a write-ahead log, which is cut back to the limit whenever it starts anew. */
  turnOn(): void {
    this.#connection.exec(
      `PRAGMA wal_autocheckpoint = 0; PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = ${LIMIT_BYTES}`,
    );
  }

  /** Must be called after each commit. It never fails, since the commit is safe in the log in any case. */
  async checkpointIfLarge(): Promise<void> {
    if (++this.#commits % COMMITS_BETWEEN_CHECKS !== 0) return;
    const bytes = this.#bytes();
    if (bytes <= LIMIT_BYTES) this.#checkpointAtBytes = LIMIT_BYTES;
    if (bytes <= this.#checkpointAtBytes) return;
    try {
      // A long read, such as a backup, holds the checkpoint up. Trying again at every commit would only slow play.
      this.#checkpointAtBytes = (await this.#checkpoint('RESTART')) ? LIMIT_BYTES : bytes + LIMIT_BYTES;
    } catch (error) {
      if (isLocked(error)) return;
      this.#checkpointAtBytes = bytes + LIMIT_BYTES;
      this.#log?.warn(`The write-ahead log of ${this.#file} could not be copied into it: ${messageOf(error)}.`);
    }
  }

  /** Copies all of the log into the file, and cuts it to no bytes. Fails as locked while another process is in the way. */
  async empty(): Promise<void> {
    if (this.#bytes() === 0 || (await this.#checkpoint('TRUNCATE'))) return;
    throw sqliteError('SQLITE_BUSY', 'another process is using its write-ahead log');
  }

  #bytes(): number {
    return statSync(`${this.#file}-wal`, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** Resolves to whether all of the log was copied. */
  async #checkpoint(mode: 'RESTART' | 'TRUNCATE'): Promise<boolean> {
    // The lock file is an empty database, because SQLite's locks work on every system and end with their process.
    const lock = new Connection(this.#lockFile());
    try {
      lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
      // This is the write of the second rule. It stores the value that is there already.
      this.#connection.exec(`PRAGMA application_id = ${APPLICATION_ID}`);
      const [result] = await this.#connection.all<{ busy: number }>(`PRAGMA wal_checkpoint(${mode})`);
      return result?.busy === 0;
    } finally {
      lock.close();
    }
  }

  /** Whoever may write to the database must be able to take the lock, also if root was the first to need it. */
  #lockFile(): string {
    const path = `${this.#file}-lock`;
    if (existsSync(path)) return path;
    const { mode, uid, gid } = statSync(this.#file);
    writeFileSync(path, '', { flag: 'a' });
    chmodSync(path, mode);
    if (process.getuid?.() === 0) chownSync(path, uid, gid);
    return path;
  }
}
