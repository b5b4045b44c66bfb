// The store that games need, in SQL. The small tables are here, and the larger subjects have files of their own.

import type { QuotaStore, Role, Store, StoreTransaction, StyleStore } from '../games/service.js';
import type { ChosenSettings, SettingStore, Style } from '../games/settings.js';
import type { TextKey } from '../language/translator.js';
import { MINUTE } from '../support/time.js';
import { type Database, lockJson, parseJson, type Queryable, type Sql, type Transaction } from './database.js';
import { Eraser, hashOfId, type Table } from './erasing.js';
import { lockLiveGame, SqlGames, sqlCommands } from './games.js';
import { NameStore, RecordStore } from './records.js';
import { addJob, sqlSchedule } from './schedule.js';

/** A transaction in which a feature can query its own tables, beside the core's writes. */
export interface SqlTransaction extends StoreTransaction, Transaction {}

/** Everything that outlives the process. */
export interface SqlStore extends Store<SqlTransaction> {
  readonly database: Database;
  readonly records: RecordStore;
  readonly eraser: Eraser;
  /** Resolves if the database takes writes. */
  checkHealth(): Promise<void>;
  close(): Promise<void>;
}

/** Resolves to the text that says why, if a person may not play in a server. */
export type Guard = (sql: Sql, guildId: string, userId: string, role: Role) => Promise<TextKey | undefined>;

/** `tables` and `guards` are those of the features. */
export const storeOn = (
  database: Database,
  tables: readonly Table[] = [],
  guards: readonly Guard[] = [],
): SqlStore => ({
  database,
  guard: guardOn(database, guards),
  games: new SqlGames(database),
  commands: sqlCommands(database),
  records: new RecordStore(database, new NameStore(database, tables)),
  eraser: new Eraser(database, tables),
  settings: sqlSettings(database),
  styles: sqlStyles(database),
  quotas: sqlQuotas(database),
  schedule: sqlSchedule(database),
  transaction: (work) => database.transaction((transaction) => work(storeWithin(transaction, guards))),
  // The check is a real write, since a locked database or a full disk still answers reads.
  async checkHealth() {
    await database.run(
      'INSERT INTO health_checks (id, count) VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET count = health_checks.count + 1',
    );
  },
  close: () => database.close(),
});

const guardOn =
  (sql: Sql, guards: readonly Guard[]): Store['guard'] =>
  async (guildId, userId, role = 'self') => {
    if (guildId === null) return undefined;
    for (const guard of guards) {
      const text = await guard(sql, guildId, userId, role);
      if (text) return { refused: 'byFeature', text };
    }
    return undefined;
  };

function storeWithin(transaction: Transaction, guards: readonly Guard[]): SqlTransaction {
  // Queries that would open a transaction of their own join this one.
  const sql: Queryable = {
    one: (query, values) => transaction.one(query, values),
    all: (query, values) => transaction.all(query, values),
    run: (query, values) => transaction.run(query, values),
    transaction: (work) => work(transaction),
  };
  return {
    games: new SqlGames(sql),
    quotas: sqlQuotas(sql),
    async guard(guildId, userId, role) {
      await transaction.lock(`user ${userId}`);
      return guardOn(sql, guards)(guildId, userId, role);
    },
    lock: (name) => transaction.lock(name),
    lockGame: (id) => lockLiveGame(sql, id),
    addJob: (job) => addJob(sql, job),
    ...sql,
  };
}

const sqlSettings = (database: Database): SettingStore => ({
  read: async (guildId) =>
    parseJson(await database.one('SELECT json FROM guild_settings WHERE guild_id = $1', [guildId]), {}),

  update: (guildId, change) =>
    database.transaction(async (sql) => {
      const chosen = change(await lockJson<ChosenSettings>(sql, 'guild_settings', { guild_id: guildId }, {}));
      await sql.run('UPDATE guild_settings SET json = $2 WHERE guild_id = $1', [guildId, JSON.stringify(chosen)]);
      return chosen;
    }),
});

const sqlStyles = (sql: Sql): StyleStore => ({
  get: async (userId) =>
    (await sql.one<{ style: Style }>('SELECT style FROM player_styles WHERE user_id = $1', [userId]))?.style,

  async set(userId, style) {
    await sql.run(
      'INSERT INTO player_styles (user_id, style) VALUES ($1, $2) ON CONFLICT (user_id) DO UPDATE SET style = $2',
      [userId, style],
    );
  },
});

const sqlQuotas = (database: Queryable): QuotaStore => ({
  claim: ({ userId, topic, item, gameId, limit, now, until }) =>
    database.transaction(async (sql) => {
      await sql.lock(`user ${userId}`);
      // The claims of a forgotten person still hold, under a hash of their id. A claim that would outlast a new one was
      // made by a clock that has since been set back, and does not count.
      const held = await sql.all<{ item: string; expires_at: number }>(
        `SELECT item, expires_at FROM quota_claims
         WHERE user_id IN ($1, $2) AND topic = $3 AND expires_at > $4 AND expires_at <= $5 ORDER BY expires_at`,
        [userId, hashOfId(userId), topic, now, until + MINUTE],
      );
      const obstacle =
        held.find((claim) => claim.item === item || claim.item === hashOfId(item)) ??
        (held.length >= limit ? held[0] : undefined);
      if (obstacle) return obstacle.expires_at;
      await sql.run(
        `INSERT INTO quota_claims (user_id, topic, item, game_id, expires_at) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (user_id, topic, item) DO UPDATE SET game_id = $4, expires_at = $5`,
        [userId, topic, item, gameId, until],
      );
      return 'granted';
    }),

  async release(userId, gameId) {
    await database.run('DELETE FROM quota_claims WHERE user_id = $1 AND game_id = $2', [userId, gameId]);
  },
});
