// A person's finished games in one server, newest first. The command and the library both read them from here.

import { type EndedGame, hasResult, markOf } from '../games/game.js';
import type { GameResult } from '../records/records.js';
import type { Sql, SqlValue } from '../store/database.js';
import { type FinishedRow, finishedGameIn, VISIBILITY } from '../store/games.js';
import { scopeOf } from '../store/results.js';

/** A game's place in a history. The id settles the order of games that ended in the same millisecond. */
export interface Cursor {
  readonly endedAt: number;
  readonly id: string;
}

export interface HistoryQuery {
  /** `null` means all DMs. */
  readonly guildId: string | null;
  readonly userId: string;
  readonly publicOnly: boolean;
  readonly limit: number;
  /** The database must walk past this many games, whereas it finds a cursor at once. */
  readonly offset?: number;
  /** Reads the games next to a cursor, on one side of it. */
  readonly from?: Cursor & { readonly side: 'older' | 'newer' };
}

export async function readHistory(sql: Sql, query: HistoryQuery): Promise<EndedGame[]> {
  const { guildId, userId, publicOnly, limit, offset = 0, from } = query;
  const values: SqlValue[] = [userId, scopeOf(guildId), limit, offset, ...(from ? [from.endedAt, from.id] : [])];
  const [comparison, direction] = from?.side === 'newer' ? ['>', 'ASC'] : ['<', 'DESC'];
  const isPastCursor = from ? `AND (ended_at, id) ${comparison} ($5, $6)` : '';

  // The person's games as X and as O are each one range of an index, already in order, so the database only merges them.
  // PostgreSQL does that only if the conditions stand outside the UNION. Otherwise it sorts all of the person's games.
  const sides = ['x_id', 'o_id'].map(
    (side) => `SELECT ${side} AS user_id, guild_id, visibility, ended_at, id FROM finished_games`,
  );
  const page = `SELECT ended_at, id FROM (${sides.join(' UNION ALL ')}) AS sides
    WHERE user_id = $1 AND guild_id = $2 AND visibility >= ${VISIBILITY[publicOnly ? 'public' : 'private']} ${isPastCursor}
    ORDER BY ended_at ${direction}, id ${direction} LIMIT $3 OFFSET $4`;
  const rows = await sql.all<FinishedRow>(
    `SELECT x_id, o_id, data, message_id, json FROM (${page}) AS page
     JOIN finished_games ON finished_games.id = page.id ORDER BY page.ended_at DESC, page.id DESC`,
    values,
  );
  return rows.map(finishedGameIn);
}

/** What a game meant for one of its players. */
export interface OwnOutcome {
  /** `null` if the game was aborted or stopped, or never began. */
  readonly result: Exclude<GameResult, 'hinted'> | null;
  /** Their rating in the game's variant, if the game changed it. */
  readonly rating: { readonly before: number; readonly after: number; readonly isProvisional: boolean } | null;
}

export function outcomeFor(userId: string, game: EndedGame): OwnOutcome {
  const mark = markOf(game, userId);
  const { winner, ratings } = game.ending;
  const change = mark && typeof ratings === 'object' ? ratings[mark] : undefined;
  const result = winner === null ? 'draw' : winner === mark ? 'win' : 'loss';
  return {
    result: hasResult(game) ? result : null,
    rating: change ? { ...change, before: Math.round(change.before), after: Math.round(change.after) } : null,
  };
}
