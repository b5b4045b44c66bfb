import { cleanName } from '../records/names.js';
import { Outage } from '../support/errors.js';
import { placeholders, type Sql } from './database.js';

const NAMES_AT_ONCE = 50;

/**
 * A name is stored only for someone who may appear on one of the server's leaderboards. So a person who has been
 * forgotten stays so until they play again, whichever process has seen them.
 */
const REASONS_TO_STORE = [
  'SELECT 1 FROM player_records WHERE user_id = seen.user_id AND scope = seen.scope',
  'SELECT 1 FROM puzzle_members WHERE user_id = seen.user_id AND scope = seen.scope',
  'SELECT 1 FROM live_games WHERE x_id = seen.user_id AND guild_id = seen.scope',
  'SELECT 1 FROM live_games WHERE o_id = seen.user_id AND guild_id = seen.scope',
];

interface Sighting {
  readonly guildId: string;
  readonly userId: string;
  readonly name: string;
}

/** People's display names in each server. They are collected in memory and saved together, so no click waits for one. */
export class NameStore {
  readonly #sql: Sql;
  readonly #unsaved = new Map<string, Sighting>();

  constructor(sql: Sql) {
    this.#sql = sql;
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
        await this.#write(page.map(([, sighting]) => sighting));
        for (const [key, sighting] of page) if (this.#unsaved.get(key) === sighting) this.#unsaved.delete(key);
      }
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
    }
  }

  /** Most names are stored already, and those rows are left untouched. */
  async #write(page: readonly Sighting[]): Promise<void> {
    await this.#sql.run(
      `WITH seen (user_id, scope, name) AS (VALUES ${page.map((_, index) => `(${placeholders(3, index * 3 + 1)})`)})
       INSERT INTO display_names (user_id, scope, name) SELECT user_id, scope, name FROM seen
       WHERE NOT EXISTS (SELECT 1 FROM display_names WHERE user_id = seen.user_id AND scope = seen.scope AND name = seen.name)
         AND (${REASONS_TO_STORE.map((reason) => `EXISTS (${reason})`).join(' OR ')})
       ON CONFLICT (user_id, scope) DO UPDATE SET name = excluded.name`,
      page.flatMap(({ userId, guildId, name }) => [userId, guildId, cleanName(name) ?? '']),
    );
  }
}
