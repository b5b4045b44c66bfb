import { type EndedGame, hasBegun, hasResult } from '../games/game.js';
import type { Sql } from './database.js';
import { countResult } from './results.js';

/** Whatever can point at a person has a column of its own, outside `json`, so that one UPDATE erases it. */
interface FinishedRow {
  readonly x_id: string | null;
  readonly o_id: string | null;
  readonly data: string | null;
  readonly message_id: string | null;
  readonly json: string;
}

/** Stores a game that has ended, without its interaction tokens. Resolves to the game with its new ratings. */
export async function insertFinishedGame(sql: Sql, ended: EndedGame): Promise<EndedGame> {
  const game = hasResult(ended) ? await countResult(sql, ended) : ended;
  const { players, data, message, ...rest } = game;
  // An offer that came to nothing, or a game that never reached the channel, does not use up the rematch.
  const wasPlayed = hasBegun(game) && (message.id !== null || game.ending.reason !== 'aborted');
  await sql.run(
    `INSERT INTO finished_games (id, x_id, o_id, data, message_id, rematch_of, ended_at, json)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
    [
      game.id,
      players.X,
      players.O,
      data === null ? null : JSON.stringify(data),
      message.id,
      wasPlayed ? game.rematchOf : null,
      game.ending.at,
      JSON.stringify(rest),
    ],
  );
  return game;
}

export async function findFinishedGame(sql: Sql, by: 'id' | 'rematch_of', id: string): Promise<EndedGame | undefined> {
  const query = `SELECT x_id, o_id, data, message_id, json FROM finished_games WHERE ${by} = $1`;
  const row = await sql.one<FinishedRow>(query, [id]);
  if (!row) return undefined;
  const data = JSON.parse(row.data ?? 'null');
  return { ...JSON.parse(row.json), players: { X: row.x_id, O: row.o_id }, data, message: { id: row.message_id } };
}
