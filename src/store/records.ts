import type { Leaderboard, MonthStanding, RatingStanding } from '../records/leaderboards.js';
import type { Month } from '../records/months.js';
import type { Rating } from '../records/ratings.js';
import { NO_RECORD, type PairRecord, type PlayerRecord, RATED_GAMES_A_DAY } from '../records/records.js';
import { VARIANTS, type Variant } from '../rules/variants.js';
import { DAY } from '../support/time.js';
import { type Database, parseJson } from './database.js';
import { clearRecords, forget } from './erasing.js';
import { NameStore } from './names.js';
import { readPair } from './pairs.js';
import { ratingLeaderboard } from './ratings.js';
import { scopeOf } from './results.js';
import { sqlLeaderboard } from './standings.js';

/** Totals are kept as games end, so that no query here reads the games themselves. A `guildId` of `null` means DMs. */
export class RecordStore {
  readonly names: NameStore;
  readonly #database: Database;

  constructor(database: Database) {
    this.names = new NameStore(database);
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

  ratingLeaderboard(guildId: string, variant: Variant): Leaderboard<RatingStanding> {
    return ratingLeaderboard(this.#database, { scope: guildId, board: variant });
  }

  /** The points of all variants together. Only this month and the last are kept. */
  monthLeaderboard(guildId: string, month: Month): Leaderboard<MonthStanding> {
    const key = { scope: guildId, board: month };
    return sqlLeaderboard(this.#database, key, ({ userId, score }, rank) => ({ userId, rank, points: score }));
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
