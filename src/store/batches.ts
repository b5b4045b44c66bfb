import { setTimeout as sleep } from 'node:timers/promises';
import type { Database, Sql, SqlValue } from './database.js';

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
