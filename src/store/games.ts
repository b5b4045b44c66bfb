import { type EndedGame, type Game, hasResult, type LiveGame } from '../games/game.js';
import type { Channel, GameStore, SaveOptions, Shift } from '../games/store.js';
import { countRows, type Database, placeholders, type Sql } from './database.js';
import { type FinishedRow, finishedColumns, finishedGameOf, summaryOf, withoutTokens } from './game-rows.js';
import { countResult } from './results.js';

const INTERACTIONS_KEPT = 8;

/** PostgreSQL reads every row to count them. With many more, that would time out and so stop each start. */
const MAX_COUNTED = 250_000;

export class SqlGames implements GameStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async channel(id: string): Promise<Channel> {
    const row = await this.#database.one<{ revision: number; games: string; applied: string }>(
      'SELECT revision, games, applied FROM channels WHERE id = $1',
      [id],
    );
    if (!row) return { id, revision: 0, games: [], applied: [] };
    return { id, revision: row.revision, games: JSON.parse(row.games), applied: JSON.parse(row.applied) };
  }

  async save(channel: Channel, game: Game, { interactionId, announce }: SaveOptions = {}): Promise<Game | undefined> {
    if (game.state !== 'ended') {
      const index = channel.games.findIndex(({ id }) => id === game.id);
      const games = index < 0 ? [...channel.games, game] : channel.games.with(index, game);
      return (await swap(this.#database, channel, games, interactionId)) ? game : undefined;
    }
    const others = channel.games.filter(({ id }) => id !== game.id);
    return this.#database.transaction(async (sql) =>
      (await swap(sql, channel, others, interactionId)) ? finish(sql, game, announce) : undefined,
    );
  }

  finished(id: string): Promise<EndedGame | undefined> {
    return this.#finishedBy('id', id);
  }

  finishedRematchOf(id: string): Promise<EndedGame | undefined> {
    return this.#finishedBy('rematch_of', id);
  }

  async moveFinishedBoard(id: string, messageId: string): Promise<void> {
    await this.#database.run('UPDATE finished_games SET message_id = $2 WHERE id = $1', [id, messageId]);
  }

  async dueChannels(now: number, { upMs, shardCount, shardIds }: Shift, limit: number): Promise<string[]> {
    if (shardIds.length === 0) return [];
    const rows = await this.#database.all<{ id: string }>(
      `SELECT id FROM channels
       WHERE due_at <= $1 AND grace_ms <= $2 AND shard_key % $3 IN (${placeholders(shardIds.length, 5)})
       ORDER BY due_at LIMIT $4`,
      [now, upMs, shardCount, limit, ...shardIds],
    );
    return rows.map(({ id }) => id);
  }

  async unannounced(before: number, limit: number): Promise<EndedGame[]> {
    const rows = await this.#database.all<{ json: string }>(
      'SELECT json FROM unannounced WHERE ended_at < $1 ORDER BY ended_at LIMIT $2',
      [before, limit],
    );
    return rows.map(({ json }) => JSON.parse(json));
  }

  async markAnnounced(id: string): Promise<void> {
    await this.#database.run('DELETE FROM unannounced WHERE game_id = $1', [id]);
  }

  async countLive(): Promise<number> {
    const query = 'SELECT sum(live) AS count FROM channels WHERE due_at IS NOT NULL';
    return (await this.#database.one<{ count: number | null }>(query))?.count ?? 0;
  }

  async countFinished(): Promise<number> {
    const estimate = (await this.#database.estimateRows?.('finished_games')) ?? 0;
    return estimate > MAX_COUNTED ? estimate : countRows(this.#database, 'finished_games');
  }

  async #finishedBy(column: 'id' | 'rematch_of', id: string): Promise<EndedGame | undefined> {
    const row = await this.#database.one<FinishedRow>(
      `SELECT x_id, o_id, data, message_id, json FROM finished_games WHERE ${column} = $1`,
      [id],
    );
    return row && finishedGameOf(row);
  }
}

/** The compare-and-set on which every promise about races rests. */
async function swap(sql: Sql, channel: Channel, games: readonly LiveGame[], interactionId?: string): Promise<boolean> {
  const applied = interactionId ? [...channel.applied, interactionId].slice(-INTERACTIONS_KEPT) : channel.applied;
  const changed = await sql.run(
    `INSERT INTO channels (id, revision, games, applied, live, due_at, grace_ms, shard_key, seated)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
     ON CONFLICT (id) DO UPDATE
     SET revision = $2, games = $3, applied = $4, live = $5, due_at = $6, grace_ms = $7, shard_key = $8, seated = $9
     WHERE channels.revision + 1 = $2`,
    [channel.id, channel.revision + 1, JSON.stringify(games), JSON.stringify(applied), ...summaryOf(games)],
  );
  return changed === 1;
}

async function finish(sql: Sql, ended: EndedGame, announce = false): Promise<EndedGame> {
  const game = hasResult(ended) ? await countResult(sql, ended) : ended;
  await sql.run(
    `INSERT INTO finished_games (id, x_id, o_id, data, message_id, rematch_of, json)
     VALUES ($1, $2, $3, $4, $5, $6, $7)`,
    finishedColumns(game),
  );
  if (announce) {
    // A copy, so that the host hears who played even if one of them asks to be forgotten in the meantime.
    const values = [game.id, game.ending.at, JSON.stringify(withoutTokens(game))];
    await sql.run('INSERT INTO unannounced (game_id, ended_at, json) VALUES ($1, $2, $3)', values);
  }
  return game;
}
