// Reading people's records, and keeping the names under which leaderboards show them.

import { cleanName, type Leaderboard, type MonthStanding, type RatingStanding } from '../records/leaderboards.js';
import {
  type Month,
  NO_RECORD,
  type PairRecord,
  type PlayerRecord,
  RATED_GAMES_A_DAY,
  type Rating,
} from '../records/records.js';
import { VARIANTS, type Variant } from '../rules/variants.js';
import { Outage } from '../support/errors.js';
import { DAY } from '../support/time.js';
import { type Database, parseJson, placeholders, type Queryable, type Transaction } from './database.js';
import type { Table } from './erasing.js';
import { countOpponents, ratingLeaderboard, readPair, scopeOf } from './results.js';
import { sqlLeaderboard } from './standings.js';

/** Totals are kept as games end, so that no query here reads the games themselves. A `guildId` of `null` means DMs. */
export class RecordStore {
  readonly names: NameStore;
  readonly #database: Database;

  constructor(database: Database, names: NameStore) {
    this.names = names;
    this.#database = database;
  }

  async player(guildId: string | null, userId: string): Promise<PlayerRecord> {
    const query = 'SELECT json FROM player_records WHERE user_id = $1 AND scope = $2';
    return parseJson(await this.#database.one(query, [userId, scopeOf(guildId)]), NO_RECORD);
  }

  /** The history of two people, with the first of them as X. */
  pair(guildId: string | null, userId: string, otherId: string): Promise<PairRecord> {
    return readPair(this.#database, scopeOf(guildId), { X: userId, O: otherId });
  }

  async isPastDailyLimit(guildId: string, userId: string, otherId: string, now: number): Promise<boolean> {
    const { ratedAt } = await this.pair(guildId, userId, otherId);
    return ratedAt.filter((time) => time > now - DAY).length >= RATED_GAMES_A_DAY;
  }

  async ratings(guildId: string, userId: string): Promise<Partial<Record<Variant, Rating>>> {
    const rows = await this.#database.all<{ board: string; json: string }>(
      'SELECT board, json FROM standings WHERE user_id = $1 AND scope = $2',
      [userId, guildId],
    );
    const ratings = rows.filter(({ board }) => VARIANTS.some((variant) => variant === board));
    return Object.fromEntries(ratings.map(({ board, json }) => [board, JSON.parse(json)]));
  }

  async xSurplus(guildId: string, userId: string, variant: Variant): Promise<number> {
    return (await this.ratings(guildId, userId))[variant]?.xSurplus ?? 0;
  }

  countOpponents(guildId: string, userId: string, variant: Variant): Promise<number> {
    return countOpponents(this.#database, { scope: guildId, board: variant }, userId);
  }

  ratingLeaderboard(guildId: string, variant: Variant): Leaderboard<RatingStanding> {
    return ratingLeaderboard(this.#database, { scope: guildId, board: variant });
  }

  /** The points of all variants together. Only this month and the last are kept. */
  monthLeaderboard(guildId: string, month: Month): Leaderboard<MonthStanding> {
    const key = { scope: guildId, board: month };
    return sqlLeaderboard(this.#database, key, ({ userId, score }, rank) => ({ userId, rank, points: score }));
  }
}

const NAMES_AT_ONCE = 50;

interface Sighting {
  readonly guildId: string;
  readonly userId: string;
  readonly name: string;
}

/** People's display names in each server. They are collected in memory and saved together, so no click waits for one. */
export class NameStore {
  readonly #sql: Queryable;
  readonly #unsaved = new Map<string, Sighting>();
  /**
   * A name is stored only for someone who may appear on one of the server's leaderboards. So a person who has been
   * forgotten stays so until they play again, whichever process has seen them.
   */
  readonly #reasonsToStore = [
    'player_records WHERE user_id = seen.user_id AND scope = seen.scope',
    'live_games WHERE x_id = seen.user_id AND guild_id = seen.scope',
    'live_games WHERE o_id = seen.user_id AND guild_id = seen.scope',
  ];

  constructor(sql: Queryable, tables: readonly Table[]) {
    this.#sql = sql;
    for (const { name, person, server } of tables.filter(({ isRecord }) => isRecord)) {
      this.#reasonsToStore.push(`${name} WHERE ${person} = seen.user_id AND ${server} = seen.scope`);
    }
  }

  /** Drops the unsaved names of a person, or of a server. */
  dropUnsaved(id: string): void {
    for (const [key, { guildId, userId }] of this.#unsaved)
      if (id === userId || id === guildId) this.#unsaved.delete(key);
  }

  see(guildId: string, userId: string, name: string): void {
    this.#unsaved.set(`${guildId} ${userId}`, { guildId, userId, name });
  }

  /** The name that the person was last seen with, or `null`. It is their own text, and must be escaped to be shown. */
  async get(guildId: string, userId: string): Promise<string | null> {
    const query = 'SELECT name FROM display_names WHERE user_id = $1 AND scope = $2';
    const known =
      this.#unsaved.get(`${guildId} ${userId}`) ?? (await this.#sql.one<{ name: string }>(query, [userId, guildId]));
    return cleanName(known?.name ?? '') ?? null;
  }

  /** Adds a `name` to each row, such as those of a leaderboard's page. */
  async addTo<Row extends { readonly userId: string }>(guildId: string, rows: readonly Row[]) {
    const named: (Row & { readonly name: string | null })[] = [];
    for (const row of rows) named.push({ ...row, name: await this.get(guildId, row.userId) });
    return named;
  }

  /** Stores the names that have been seen since the last time. In an outage they are kept for the next time. */
  async save(): Promise<void> {
    // All processes write in the same order, so that they cannot deadlock.
    const unsaved = [...this.#unsaved].sort(([a], [b]) => (a < b ? -1 : 1));
    try {
      for (let first = 0; first < unsaved.length; first += NAMES_AT_ONCE) {
        const page = unsaved.slice(first, first + NAMES_AT_ONCE);
        const sightings = page.map(([, sighting]) => sighting);
        await this.#sql.transaction((sql) => this.#write(sql, sightings));
        for (const [key, sighting] of page) if (this.#unsaved.get(key) === sighting) this.#unsaved.delete(key);
      }
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
    }
  }

  /** Most names are stored already, and those rows are left untouched. */
  async #write(sql: Transaction, page: readonly Sighting[]): Promise<void> {
    // An erasure's batches take this lock too. Without it, a name could be committed just after its person was erased.
    await sql.lock('batch');
    await sql.run(
      `WITH seen (user_id, scope, name) AS (VALUES ${page.map((_, index) => `(${placeholders(3, index * 3 + 1)})`)})
       INSERT INTO display_names (user_id, scope, name) SELECT user_id, scope, name FROM seen
       WHERE NOT EXISTS (SELECT 1 FROM display_names WHERE user_id = seen.user_id AND scope = seen.scope AND name = seen.name)
         AND (${this.#reasonsToStore.map((rows) => `EXISTS (SELECT 1 FROM ${rows})`).join(' OR ')})
       ON CONFLICT (user_id, scope) DO UPDATE SET name = excluded.name`,
      page.flatMap(({ userId, guildId, name }) => [userId, guildId, cleanName(name) ?? '']),
    );
  }
}
