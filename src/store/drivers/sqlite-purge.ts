// With `secure_delete`, SQLite overwrites a row when it is deleted. Two kinds of copy are left even so: older versions
// of its page in the write-ahead log, and the bytes that stayed behind in other pages when SQLite moved the row from
// one page to another. A purge removes both. VACUUM would too, but would stop all games until it was done.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database, Sql } from '../database.js';

/** A batch holds the write lock and the event loop, so it must be over within milliseconds. */
const PAGES_AT_ONCE = 100;

export class Purger {
  readonly #database: Database;
  readonly #emptyLog: () => Promise<void>;
  /** This file exists while a purge is unfinished, so that one which was cut short is not forgotten. */
  readonly #marker: string;
  #running: Promise<unknown> = Promise.resolve();
  #next: Promise<void> | undefined;

  constructor(database: Database, emptyLog: () => Promise<void>) {
    this.#database = database;
    this.#emptyLog = emptyLog;
    this.#marker = `${database.name}-purge`;
  }

  /** A purge that is under way may have passed the pages in question. So all who ask meanwhile share the next one. */
  purge(): Promise<void> {
    this.#next ??= this.#running.then(() => {
      this.#next = undefined;
      return this.#purgeNow();
    });
    this.#running = Promise.allSettled([this.#next]);
    return this.#next;
  }

  /** Repeats a purge that failed, or whose process stopped. */
  async resume(): Promise<void> {
    await this.#running;
    if (existsSync(this.#marker)) await this.purge();
  }

  async #purgeNow(): Promise<void> {
    if (!existsSync(this.#marker)) writeFileSync(this.#marker, '', { mode: 0o600 });
    await clearUnusedBytes(this.#database);
    await this.#emptyLog();
    rmSync(this.#marker, { force: true });
  }
}

async function clearUnusedBytes(database: Database): Promise<void> {
  const file = await database.one<{ pages: number; autoVacuum: number }>(
    'SELECT page_count AS pages, auto_vacuum AS autoVacuum FROM pragma_page_count, pragma_auto_vacuum',
  );
  if (!file || !canTellPagesApart(file)) return;
  // Page 1 holds only the schema.
  for (let first = 2; first <= file.pages; first += PAGES_AT_ONCE) {
    const began = performance.now();
    await database.transaction((sql) => clearPages(sql, first, Math.min(first + PAGES_AT_ONCE - 1, file.pages)));
    // The pause leaves the database free for half of the time, so that other processes get its write lock too.
    await sleep(performance.now() - began);
  }
}

/**
 * A page of rows is known by its first byte. Other pages begin with the number of a page, whose first byte is 0 or 1
 * in a file of under 128 GB. Auto-vacuum, which the bot never turns on, would add pages that begin with any byte.
 */
const canTellPagesApart = ({ pages, autoVacuum }: { pages: number; autoVacuum: number }): boolean =>
  pages < 2 ** 25 && autoVacuum === 0;

/** The table `sqlite_dbpage` has a row for each page. A write to it is as atomic as any other. */
async function clearPages(sql: Sql, first: number, last: number): Promise<void> {
  for (let number = first; number <= last; number++) {
    const row = await sql.one<{ data: Buffer }>('SELECT data FROM sqlite_dbpage WHERE pgno = $1', [number]);
    const unused = row && unusedPartOf(row.data);
    if (!unused || unused.equals(Buffer.alloc(unused.length))) continue;
    unused.fill(0);
    await sql.run('UPDATE sqlite_dbpage SET data = unhex($2) WHERE pgno = $1', [number, row.data.toString('hex')]);
  }
}

/** The size of a B-tree page's header, by the page's first byte. Interior pages have the longer one. */
const HEADER_BYTES = new Map([
  [2, 12],
  [5, 12],
  [10, 8],
  [13, 8],
]);

/**
 * A B-tree page holds a header, a pointer of two bytes for each row, unused space, and then the rows. The layout is
 * part of SQLite's stable file format: https://sqlite.org/fileformat2.html#b_tree_pages
 */
function unusedPartOf(page: Buffer): Buffer | undefined {
  const headerBytes = HEADER_BYTES.get(page.readUInt8(0));
  if (!headerBytes) return undefined;
  const [rowCount, startOfRows] = [page.readUInt16BE(3), page.readUInt16BE(5)];
  return page.subarray(headerBytes + 2 * rowCount, startOfRows);
}
