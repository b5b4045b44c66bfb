// What the queries need from a database driver, and the helpers that they share.

import { setTimeout as sleep } from 'node:timers/promises';

/** Booleans are left out because libsql aborts the process on one. */
export type SqlValue = string | number | null;

/** Queries are written once, in what SQLite and PostgreSQL share, with parameters `$1`, `$2`, … */
export interface Sql {
  one<Row>(query: string, values?: readonly SqlValue[]): Promise<Row | undefined>;
  all<Row>(query: string, values?: readonly SqlValue[]): Promise<Row[]>;
  /** Resolves to the number of rows that changed. */
  run(query: string, values?: readonly SqlValue[]): Promise<number>;
}

export interface Transaction extends Sql {
  /** Waits until no other transaction holds the lock of this name, and then holds it until this transaction ends. */
  lock(name: string): Promise<void>;
}

export interface Queryable extends Sql {
  /** `work` may be run more than once, and must await nothing but its queries. */
  transaction<T>(work: (sql: Transaction) => Promise<T>): Promise<T>;
  /** About how many rows a table has, where the database knows that without counting. */
  estimateRows?(table: string): Promise<number>;
}

/** A driver, for SQLite or PostgreSQL. It throws a fault that may pass as an `Outage`. */
export interface Database extends Queryable {
  /** The database's path or address, without any password. */
  readonly name: string;
  /** Part of the file is known to be damaged. The rest may still work. */
  readonly isDamaged?: boolean;
  /** The time on which all processes of this database agree, in whole milliseconds since 1970. It asks no server. */
  now(): number;
  /** Resolves once nothing that has been deleted is left in the bytes of a SQLite file or of its write-ahead log. */
  purge(): Promise<void>;
  /** Does the driver's own housekeeping, such as deleting old backups. Call it every few minutes. */
  maintain(now: number): Promise<void>;
  close(): Promise<void>;
}

export const DEFAULT_DATABASE = 'data/tictactoe.db';

/** How long a query may wait. Discord allows three seconds, and the player must still be told. */
export const QUERY_TIMEOUT_MS = 1500;

/** A list of parameters for a query, such as `$1, $2, $3`. */
export const placeholders = (count: number, first = 1): string =>
  Array.from({ length: count }, (_, index) => `$${first + index}`).join(', ');

/** The parameters for a `VALUES` list of these rows, such as `($1, $2), ($3, $4)`. */
export const tuples = (rows: readonly (readonly SqlValue[])[]): string =>
  rows.map(({ length }, index) => `(${placeholders(length, index * length + 1)})`).join(', ');

export const countRows = async (sql: Sql, table: string): Promise<number> =>
  (await sql.one<{ count: number }>(`SELECT count(*) AS count FROM ${table}`))?.count ?? 0;

/** Reads a row's JSON, creating the row if need be, and keeps other writers off it until the transaction ends. */
export async function lockJson<T>(
  sql: Sql,
  table: string,
  key: Readonly<Record<string, SqlValue>>,
  initial: T,
): Promise<T> {
  const columns = Object.keys(key);
  const [row] = await sql.all<{ json: string }>(
    `INSERT INTO ${table} (${columns}, json) VALUES (${placeholders(columns.length + 1)})
     ON CONFLICT (${columns}) DO UPDATE SET json = ${table}.json RETURNING json`,
    [...Object.values(key), JSON.stringify(initial)],
  );
  return parseJson(row, initial);
}

export const parseJson = <T>(row: { json: string } | undefined, otherwise: T): T =>
  row ? JSON.parse(row.json) : otherwise;

/** SQLite works on the event loop and has one writer at a time, so a batch must be over within milliseconds. */
export const BATCH_ROWS = 200;

/** Does a bounded part of a long job, and resolves to how many rows that changed: 0 once nothing is left. */
export type Batch = (sql: Sql) => Promise<number>;

/** When each database's next batch may start. All jobs wait in this one line, so many burden it no more than one. */
const nextTurn = new WeakMap<Database, Promise<unknown>>();

/** Repeats a batch until it changes nothing, or until the signal. Games go on between its short transactions. */
export async function runInBatches(database: Database, batch: Batch, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const running = Promise.resolve(nextTurn.get(database)).then(() => runOnce(database, batch));
    nextTurn.set(database, Promise.allSettled([running]));
    if ((await running) === 0) return;
  }
}

async function runOnce(database: Database, batch: Batch): Promise<number> {
  const began = performance.now();
  const changed = await database.transaction(async (sql) => {
    // Two processes that changed the same rows in different orders would deadlock.
    await sql.lock('batch');
    return batch(sql);
  });
  // The pause leaves the database free for half of the time, so that other processes get its write lock too.
  if (changed > 0) await sleep(performance.now() - began);
  return changed;
}

/** A batch that works through several others in order. */
export const inTurn =
  (batches: readonly Batch[]): Batch =>
  async (sql) => {
    for (const batch of batches) {
      const changed = await batch(sql);
      if (changed > 0) return changed;
    }
    return 0;
  };

/** A condition for one batch of the rows that meet `condition`, as DELETE and UPDATE have no LIMIT of their own. */
export const someRows = (table: string, key: string, condition: string): string =>
  `(${key}) IN (SELECT ${key} FROM ${table} WHERE ${condition} LIMIT ${BATCH_ROWS})`;

/** A batch that deletes the rows that meet a condition. `key` lists the columns of the table's primary key. */
export const deleting =
  (table: string, key: string, condition: string, values: readonly SqlValue[]): Batch =>
  (sql) =>
    sql.run(`DELETE FROM ${table} WHERE ${someRows(table, key, condition)}`, values);
