import type { Store } from '../games/store.js';
import { type CleanupOptions, cleanUp } from './cleanup.js';
import { sqlCommands } from './commands.js';
import type { Database, Queryable, Transaction } from './database.js';
import { SqlGames } from './games.js';
import { sqlQuotas } from './quotas.js';
import { RecordStore } from './records.js';
import { sqlSchedule } from './schedule.js';
import { sqlSettings } from './settings.js';
import { sqlStyles } from './styles.js';

/** Everything that outlives the process. */
export interface SqlStore extends Store {
  readonly database: Database;
  readonly records: RecordStore;
  /** Finishes interrupted erasures, and deletes what has expired. */
  dropExpired(now: number, options?: CleanupOptions): Promise<void>;
  /** Resolves if the database takes writes. */
  checkHealth(): Promise<void>;
  close(): Promise<void>;
}

export const storeOn = (database: Database): SqlStore => ({
  database,
  games: new SqlGames(database),
  commands: sqlCommands(database),
  records: new RecordStore(database),
  settings: sqlSettings(database),
  styles: sqlStyles(database),
  quotas: sqlQuotas(database),
  schedule: sqlSchedule(database),
  lockChannel: (channelId, work, userId) =>
    database.transaction(async (transaction) => {
      await transaction.lock(`channel ${channelId}`);
      if (userId) await transaction.lock(`user ${userId}`);
      const sql = inside(transaction);
      return work({ games: new SqlGames(sql), quotas: sqlQuotas(sql) });
    }),
  dropExpired: (now, options) => cleanUp(database, now, options),
  // The check is a real write, since a locked database or a full disk still answers reads.
  async checkHealth() {
    await database.run(
      'INSERT INTO health_checks (id, count) VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET count = health_checks.count + 1',
    );
  },
  close: () => database.close(),
});

/** Lets queries that would open a transaction of their own join one that is already open. */
export const inside = (transaction: Transaction): Queryable => ({
  one: (query, values) => transaction.one(query, values),
  all: (query, values) => transaction.all(query, values),
  run: (query, values) => transaction.run(query, values),
  transaction: (work) => work(transaction),
});
