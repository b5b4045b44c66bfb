import { FORGOTTEN } from '../games/game.js';
import type { Rating } from '../games/ratings.js';
import { NO_RECORD, type Pairing, type PlayerRecord } from '../games/records.js';
import type { RecordStore, Standing } from '../games/store.js';
import type { Variant } from '../rules/variants.js';
import { type Database, parseJson } from './database.js';
import { readPairing, scopeOf } from './results.js';

/** Totals are kept as games end, so that no question here reads the games themselves. */
export class SqlRecords implements RecordStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async player(guildId: string | null, userId: string): Promise<PlayerRecord> {
    const query = 'SELECT json FROM players WHERE user_id = $1 AND scope = $2';
    return parseJson(await this.#database.one(query, [userId, scopeOf(guildId)]), NO_RECORD);
  }

  pairing(guildId: string | null, userId: string, otherId: string): Promise<Pairing> {
    return readPairing(this.#database, scopeOf(guildId), userId, otherId);
  }

  async ratings(guildId: string, userId: string): Promise<Partial<Record<Variant, Rating>>> {
    const rows = await this.#database.all<{ variant: Variant; json: string }>(
      'SELECT variant, json FROM ratings WHERE user_id = $1 AND scope = $2',
      [userId, guildId],
    );
    return Object.fromEntries(rows.map(({ variant, json }) => [variant, JSON.parse(json)]));
  }

  async countRated(guildId: string, variant: Variant): Promise<number> {
    const query = 'SELECT count(*) AS count FROM ratings WHERE scope = $1 AND variant = $2';
    return (await this.#database.one<{ count: number }>(query, [guildId, variant]))?.count ?? 0;
  }

  async leaders(guildId: string, variant: Variant, skip: number, limit: number): Promise<Standing[]> {
    // The inner query skips through the index alone; only the page itself is read from the table.
    const rows = await this.#database.all<{ user_id: string; json: string }>(
      `SELECT page.user_id, json
       FROM (SELECT user_id, rating FROM ratings WHERE scope = $1 AND variant = $2
             ORDER BY rating DESC, user_id LIMIT $3 OFFSET $4) AS page
       JOIN ratings ON ratings.user_id = page.user_id AND scope = $1 AND variant = $2
       ORDER BY page.rating DESC, page.user_id`,
      [guildId, variant, limit, skip],
    );
    return rows.map((row, index) => ({ ...JSON.parse(row.json), userId: row.user_id, place: skip + index + 1 }));
  }

  async standing(guildId: string, variant: Variant, userId: string): Promise<Standing | undefined> {
    const rating = (await this.ratings(guildId, userId))[variant];
    if (!rating) return undefined;
    const row = await this.#database.one<{ ahead: number }>(
      `SELECT (SELECT count(*) FROM ratings WHERE scope = $1 AND variant = $2 AND rating > $3)
            + (SELECT count(*) FROM ratings WHERE scope = $1 AND variant = $2 AND rating = $3 AND user_id < $4) AS ahead`,
      [guildId, variant, rating.rating, userId],
    );
    return { ...rating, userId, place: (row?.ahead ?? 0) + 1 };
  }

  clear(guildId: string, userId?: string): Promise<void> {
    const values = userId ? [guildId, userId] : [guildId];
    const whose = (test: string): string => (userId ? `scope = $1 AND (${test})` : 'scope = $1');
    return this.#database.transaction(async (sql) => {
      await sql.run(`DELETE FROM players WHERE ${whose('user_id = $2')}`, values);
      await sql.run(`DELETE FROM ratings WHERE ${whose('user_id = $2')}`, values);
      await sql.run(`DELETE FROM pairs WHERE ${whose('low_id = $2 OR high_id = $2')}`, values);
    });
  }

  forget(userId: string): Promise<'forgotten' | 'seated'> {
    return this.#database.transaction(async (sql) => {
      const seats = 'SELECT live FROM channels WHERE due_at IS NOT NULL AND seated LIKE $1 LIMIT 1';
      if (await sql.one(seats, [`% ${userId} %`])) return 'seated';
      await sql.run('DELETE FROM players WHERE user_id = $1', [userId]);
      await sql.run('DELETE FROM ratings WHERE user_id = $1', [userId]);
      await sql.run('DELETE FROM pairs WHERE low_id = $1 OR high_id = $1', [userId]);
      for (const [seat, otherSeat] of [
        ['x_id', 'o_id'],
        ['o_id', 'x_id'],
      ]) {
        // A game stays only while another person has a part in it.
        const values = [userId, FORGOTTEN];
        await sql.run(`DELETE FROM finished_games WHERE ${seat} = $1 AND coalesce(${otherSeat}, $2) = $2`, values);
        await sql.run(`UPDATE finished_games SET ${seat} = $2, data = NULL WHERE ${seat} = $1`, values);
      }
      return 'forgotten';
    });
  }
}
