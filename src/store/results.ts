import type { EndedGame } from '../games/game.js';
import { monthOf, startOfMonth } from '../records/months.js';
import { UNRATED } from '../records/ratings.js';
import { NO_RECORD, recordAfter, settle } from '../records/records.js';
import { MARKS, otherMark } from '../rules/board.js';
import { type BucketChange, resizeBuckets } from './buckets.js';
import { lockJson, parseJson, type Sql } from './database.js';
import { type Pair, readPair, writePair } from './pairs.js';
import { writeRating } from './ratings.js';
import { readStanding, writeStanding } from './standings.js';

/** Records are kept for each scope: a server's id, or the empty string for all DMs. */
export const scopeOf = (guildId: string | null): string => guildId ?? '';

/** Adds a result to its players' records, and returns the game with what that changed. */
export async function countResult(sql: Sql, game: EndedGame): Promise<EndedGame> {
  const scope = scopeOf(game.guildId);
  // The lock on a person's row also protects their standings and pairs. Locking in the order of ids rules out a deadlock.
  const { X, O } = game.players;
  for (const mark of (X ?? '') < (O ?? '') ? MARKS : MARKS.toReversed()) {
    const userId = game.players[mark];
    if (userId === null) continue;
    const record = await lockJson(sql, 'player_records', { user_id: userId, scope }, NO_RECORD);
    const json = JSON.stringify(recordAfter(record, game, mark));
    await sql.run('UPDATE player_records SET json = $3 WHERE user_id = $1 AND scope = $2', [userId, scope, json]);
  }
  return X !== null && O !== null ? countDuel(sql, game, { X, O }) : game;
}

async function countDuel(sql: Sql, ended: EndedGame, players: Pair): Promise<EndedGame> {
  const { at } = ended.ending;
  const scope = scopeOf(ended.guildId);
  const key = { scope, board: ended.variant };
  const rows = { X: await readStanding(sql, key, players.X), O: await readStanding(sql, key, players.O) };
  const before = ended.rated ? { X: parseJson(rows.X, UNRATED), O: parseJson(rows.O, UNRATED) } : undefined;
  const { game, pair, ratings, pointsWon } = settle(ended, await readPair(sql, scope, players), before);
  await writePair(sql, scope, players, pair, at);

  const changes: BucketChange[] = [];
  for (const mark of MARKS) {
    const userId = players[mark];
    const result = { userId, opponentId: players[otherMark(mark)], before: rows[mark] };
    if (ratings) changes.push(...(await writeRating(sql, key, { ...result, rating: ratings[mark] })));
    if (pointsWon[mark] > 0) changes.push(...(await addPoints(sql, scope, userId, pointsWon[mark], at)));
  }
  await resizeBuckets(sql, changes);
  return game;
}

/** A month's points are kept through the following month, whose leaderboard names their leader. */
async function addPoints(sql: Sql, scope: string, userId: string, points: number, at: number): Promise<BucketChange[]> {
  const key = { scope, board: monthOf(at) };
  const before = await readStanding(sql, key, userId);
  const after = { userId, score: (before?.score ?? 0) + points, json: '{}' };
  return writeStanding(sql, key, before, after, startOfMonth(at, 2));
}
