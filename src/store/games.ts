// Games in SQL. A live game is one row of `live_games`, which moves to `finished_games` when the game ends.

import { type EndedGame, type Game, hasBegun, hasResult, type LiveGame, takesSeats } from '../games/game.js';
import { dueTimeOf } from '../games/lifecycle.js';
import type { CommandStore, GameStore, GameWrite } from '../games/service.js';
import { shardKeyOf } from '../scheduler/jobs.js';
import { countRows, type Queryable, type Sql, type Transaction } from './database.js';
import { countResult, scopeOf } from './results.js';
import { addJob, removeJob } from './schedule.js';

/** PostgreSQL reads every row to count them. With many more rows, that would time out and so stop each start. */
const MAX_COUNTED = 250_000;

/** A row has the game as JSON, and the columns by which it is found. */
export class SqlGames implements GameStore {
  readonly #database: Queryable;

  constructor(database: Queryable) {
    this.#database = database;
  }

  async get(id: string): Promise<Game | undefined> {
    // A game only ever moves from the first table to the second, so this order cannot miss one.
    const row = await this.#database.one<{ json: string }>('SELECT json FROM live_games WHERE id = $1', [id]);
    return row ? JSON.parse(row.json) : findFinishedGame(this.#database, 'id', id);
  }

  inChannel(channelId: string): Promise<LiveGame[]> {
    return findLiveGames(this.#database, 'channel_id = $1', channelId);
  }

  seatedIn(channelId: string): Promise<LiveGame[]> {
    return findLiveGames(this.#database, 'channel_id = $1 AND takes_seats = 1', channelId);
  }

  async newestSeatless(channelId: string): Promise<LiveGame | undefined> {
    const query = `SELECT json FROM live_games WHERE channel_id = $1 AND takes_seats = 0
      ORDER BY length(id) DESC, id DESC LIMIT 1`;
    const row = await this.#database.one<{ json: string }>(query, [channelId]);
    return row && JSON.parse(row.json);
  }

  ofPlayer(userId: string): Promise<LiveGame[]> {
    return liveGamesOf(this.#database, userId);
  }

  finishedRematchOf(id: string): Promise<Game | undefined> {
    return findFinishedGame(this.#database, 'rematch_of', id);
  }

  async save(write: GameWrite): Promise<Game | undefined> {
    const { game, jobs = [], completes, commandId } = write;
    // An ordinary click is a single statement, which on PostgreSQL saves the round trips of a transaction.
    if (game.state !== 'ended' && jobs.length === 0 && !completes && !commandId) {
      return (await writeRow(this.#database, game)) ? game : undefined;
    }
    return this.#database.transaction((sql) => saveGame(sql, write));
  }

  async moveFinishedBoard(id: string, messageId: string): Promise<void> {
    await this.#database.run('UPDATE finished_games SET message_id = $2 WHERE id = $1', [id, messageId]);
  }

  countLive(): Promise<number> {
    return countRows(this.#database, 'live_games');
  }

  async countFinished(): Promise<number> {
    const estimate = (await this.#database.estimateRows?.('finished_games')) ?? 0;
    return estimate > MAX_COUNTED ? estimate : countRows(this.#database, 'finished_games');
  }
}

/** `GameStore.save`, within a transaction that is already open. */
async function saveGame(sql: Transaction, write: GameWrite): Promise<Game | undefined> {
  const { game, jobs = [], completes, commandId } = write;
  if (!(await writeRow(sql, game))) return undefined;
  for (const job of jobs) await addJob(sql, job);
  if (completes) await removeJob(sql, completes);
  if (commandId) await addCommand(sql, commandId);
  return game.state === 'ended' ? insertFinishedGame(sql, game) : game;
}

/** The compare-and-set that settles every race. Resolves to whether the stored version was the one before `game`. */
async function writeRow(sql: Sql, game: Game): Promise<boolean> {
  const { id, version, players } = game;
  if (game.state === 'ended') {
    return (await sql.run('DELETE FROM live_games WHERE id = $1 AND version + 1 = $2', [id, version])) === 1;
  }
  const values = [id, version, JSON.stringify(game), dueTimeOf(game)];
  if (version === 1) {
    const insert = `INSERT INTO live_games
      (id, version, json, due_at, x_id, o_id, channel_id, guild_id, shard_key, takes_seats)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`;
    const where = [game.channelId, game.guildId, shardKeyOf(game.guildId), Number(takesSeats(game))];
    return (await sql.run(insert, [...values, players.X, players.O, ...where])) === 1;
  }
  // Only accepting a challenge changes the players, and that comes before any move. Moves leave their indexes alone.
  const mayHaveJoined = game.level === null && game.moves.length === 0;
  const update = `UPDATE live_games SET version = $2, json = $3, due_at = $4, attempts = 0, lease_id = NULL
    ${mayHaveJoined ? ', x_id = $5, o_id = $6' : ''} WHERE id = $1 AND version + 1 = $2`;
  return (await sql.run(update, mayHaveJoined ? [...values, players.X, players.O] : values)) === 1;
}

/** The update changes nothing, but locks the row, which SQLite has no other syntax for. */
export async function lockLiveGame(sql: Sql, id: string): Promise<LiveGame | undefined> {
  const query = 'UPDATE live_games SET version = version WHERE id = $1 RETURNING json';
  const [row] = await sql.all<{ json: string }>(query, [id]);
  return row && JSON.parse(row.json);
}

/** The live games that fit every part of the filter that is given. A `guildId` of `null` means DMs. */
export function searchLiveGames(
  sql: Sql,
  { guildId, channelId, userId }: { guildId?: string | null; channelId?: string; userId?: string },
): Promise<LiveGame[]> {
  const values: string[] = [];
  const bind = (value: string): string => `$${values.push(value)}`;
  const conditions = ['TRUE'];
  if (guildId !== undefined) conditions.push(guildId === null ? 'guild_id IS NULL' : `guild_id = ${bind(guildId)}`);
  if (channelId !== undefined) conditions.push(`channel_id = ${bind(channelId)}`);
  if (userId !== undefined) conditions.push(`(x_id = ${bind(userId)} OR o_id = ${bind(userId)})`);
  return findLiveGames(sql, conditions.join(' AND '), ...values);
}

const liveGamesOf = (sql: Sql, userId: string): Promise<LiveGame[]> =>
  findLiveGames(sql, 'x_id = $1 OR o_id = $1', userId);

async function findLiveGames(sql: Sql, condition: string, ...values: string[]): Promise<LiveGame[]> {
  // Ids are numbers that grow with time, stored as text, so a shorter id is an older one.
  const query = `SELECT json FROM live_games WHERE ${condition} ORDER BY length(id), id`;
  return (await sql.all<{ json: string }>(query, values)).map(({ json }) => JSON.parse(json));
}

/** Whatever can point at a person has a column of its own, outside `json`, so that one UPDATE erases it. */
export interface FinishedRow {
  readonly x_id: string | null;
  readonly o_id: string | null;
  readonly data: string | null;
  readonly message_id: string | null;
  readonly json: string;
}

/** Who sees a finished game in its players' histories. These numbers are stored. */
export const VISIBILITY = { none: 0, private: 1, public: 2 } as const;

/** A game without a result is worth a review once both sides have moved. */
function visibilityOf(game: EndedGame): number {
  if (!hasResult(game) && game.moves.length < 2) return VISIBILITY.none;
  return game.isPrivate ? VISIBILITY.private : VISIBILITY.public;
}

/** Stores a game that has ended, without its interaction tokens. Resolves to the game with its new ratings. */
async function insertFinishedGame(sql: Sql, ended: EndedGame): Promise<EndedGame> {
  const game = hasResult(ended) ? await countResult(sql, ended) : ended;
  const { players, data, message, ...rest } = game;
  // An offer that came to nothing, or a game that never reached the channel, does not use up the rematch.
  const wasPlayed = hasBegun(game) && (message.id !== null || game.ending.reason !== 'aborted');
  await sql.run(
    `INSERT INTO finished_games (id, x_id, o_id, data, message_id, rematch_of, ended_at, guild_id, visibility, json)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
    [
      game.id,
      players.X,
      players.O,
      data === null ? null : JSON.stringify(data),
      message.id,
      wasPlayed ? game.rematchOf : null,
      game.ending.at,
      scopeOf(game.guildId),
      visibilityOf(game),
      JSON.stringify(rest),
    ],
  );
  return game;
}

async function findFinishedGame(sql: Sql, by: 'id' | 'rematch_of', id: string): Promise<EndedGame | undefined> {
  const query = `SELECT x_id, o_id, data, message_id, json FROM finished_games WHERE ${by} = $1`;
  const row = await sql.one<FinishedRow>(query, [id]);
  return row && finishedGameIn(row);
}

export function finishedGameIn(row: FinishedRow): EndedGame {
  const data = JSON.parse(row.data ?? 'null');
  return { ...JSON.parse(row.json), players: { X: row.x_id, O: row.o_id }, data, message: { id: row.message_id } };
}

export const sqlCommands = (sql: Sql): CommandStore => ({
  has: async (id) => (await sql.one('SELECT id FROM applied_commands WHERE id = $1', [id])) !== undefined,
  add: (id) => addCommand(sql, id),
});

/** Resolves to whether the command was new. The cleanup sets `expires_at`, so that this needs no clock. */
const addCommand = async (sql: Sql, id: string): Promise<boolean> =>
  (await sql.run('INSERT INTO applied_commands (id) VALUES ($1) ON CONFLICT DO NOTHING', [id])) === 1;
