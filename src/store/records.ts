import type { Rating, Standing } from '../records/ratings.js';
import { NO_RECORD, type PairRecord, type PlayerRecord } from '../records/records.js';
import type { Variant } from '../rules/variants.js';
import { type Database, parseJson } from './database.js';
import { clearRecords, forget } from './erasing.js';
import { bucketAfter, bucketOfRating, countInBuckets } from './rating-buckets.js';
import { readPair, scopeOf } from './results.js';

/** Totals are kept as games end, so that no query here reads the games themselves. A `guildId` of `null` means DMs. */
export class RecordStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async player(guildId: string | null, userId: string): Promise<PlayerRecord> {
    const query = 'SELECT json FROM player_records WHERE user_id = $1 AND scope = $2';
    return parseJson(await this.#database.one(query, [userId, scopeOf(guildId)]), NO_RECORD);
  }

  /** The history of two people, with the first of them as X. */
  pair(guildId: string | null, userId: string, otherId: string): Promise<PairRecord> {
    return readPair(this.#database, scopeOf(guildId), userId, otherId);
  }

  async ratings(guildId: string, userId: string): Promise<Partial<Record<Variant, Rating>>> {
    const rows = await this.#database.all<{ variant: Variant; json: string }>(
      'SELECT variant, json FROM ratings WHERE user_id = $1 AND scope = $2',
      [userId, guildId],
    );
    return Object.fromEntries(rows.map(({ variant, json }) => [variant, JSON.parse(json)]));
  }

  countRated(guildId: string, variant: Variant): Promise<number> {
    return countInBuckets(this.#database, guildId, variant);
  }

  async leaders(guildId: string, variant: Variant, skip: number, limit: number): Promise<Standing[]> {
    const bucket = await bucketAfter(this.#database, guildId, variant, skip);
    if (!bucket) return [];
    // The inner query skips through the index alone; only the page itself is read from the table.
    const rows = await this.#database.all<{ user_id: string; json: string }>(
      `SELECT page.user_id, json
       FROM (SELECT user_id, rating FROM ratings WHERE scope = $1 AND variant = $2 AND rating < $3
             ORDER BY rating DESC, user_id LIMIT $4 OFFSET $5) AS page
       JOIN ratings ON ratings.user_id = page.user_id AND scope = $1 AND variant = $2
       ORDER BY page.rating DESC, page.user_id`,
      [guildId, variant, bucket.ceiling, limit, skip - bucket.ahead],
    );
    return rows.map((row, index) => ({ ...JSON.parse(row.json), userId: row.user_id, rank: skip + index + 1 }));
  }

  async standing(guildId: string, variant: Variant, userId: string): Promise<Standing | undefined> {
    const rating = (await this.ratings(guildId, userId))[variant];
    if (!rating) return undefined;
    const bucket = await bucketOfRating(this.#database, guildId, variant, rating.rating);
    const row = await this.#database.one<{ ahead: number }>(
      `SELECT (SELECT count(*) FROM ratings WHERE scope = $1 AND variant = $2 AND rating > $3 AND rating < $4)
            + (SELECT count(*) FROM ratings WHERE scope = $1 AND variant = $2 AND rating = $3 AND user_id < $5) AS ahead`,
      [guildId, variant, rating.rating, bucket.ceiling, userId],
    );
    return { ...rating, userId, rank: bucket.ahead + (row?.ahead ?? 0) + 1 };
  }

  /** Clears the records of a server, or of one person in it. */
  clear(guildId: string, userId?: string): Promise<void> {
    return clearRecords(this.#database, guildId, userId);
  }

  /** Erases a person everywhere, unless they have a seat in a live game. */
  forget(userId: string): Promise<'forgotten' | 'seated'> {
    return forget(this.#database, userId);
  }
}
