// Counting a result: in its players' records, their score against each other, their ratings and the month's points.

import { createHash } from 'node:crypto';
import { type EndedGame, NO_SCORE, swapSides } from '../games/game.js';
import { type Leaderboard, RANK_LIFE_DAYS, type RatingStanding, TO_BE_RANKED } from '../records/leaderboards.js';
import {
  monthOf,
  NO_PAIR_RECORD,
  NO_RECORD,
  type PairRecord,
  type Rating,
  recordAfter,
  settle,
  startOfMonth,
  UNRATED,
} from '../records/records.js';
import { MARKS, type Mark, otherMark } from '../rules/board.js';
import { DAY } from '../support/time.js';
import { type Batch, lockJson, parseJson, type Sql } from './database.js';
import {
  type BoardKey,
  type BucketChange,
  readStanding,
  resizeBuckets,
  type StandingRow,
  sqlLeaderboard,
  writeStanding,
} from './standings.js';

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

/** Takes the lock that `countResult` takes on a person's row. */
const lockRecord = (sql: Sql, scope: string, userId: string): Promise<number> =>
  sql.run('UPDATE player_records SET json = json WHERE user_id = $1 AND scope = $2', [userId, scope]);

/**
 * Takes a person off a server's leaderboards, or puts them back. Meanwhile their rows wait on boards whose names begin
 * with a dash, which nothing lists, and where they lapse, expire and are erased as before.
 */
export async function hideStandings(sql: Sql, scope: string, userId: string, isHidden: boolean): Promise<void> {
  await lockRecord(sql, scope, userId);
  const rows = await sql.all<{ board: string; score: number }>(
    'SELECT board, score FROM standings WHERE user_id = $1 AND scope = $2',
    [userId, scope],
  );
  const changes: BucketChange[] = [];
  for (const { board, score } of rows.filter((row) => row.board.startsWith('-') !== isHidden)) {
    const renamed = isHidden ? `-${board}` : board.slice(1);
    const update = 'UPDATE standings SET board = $4 WHERE user_id = $1 AND scope = $2 AND board = $3';
    await sql.run(update, [userId, scope, board, renamed]);
    changes.push({ scope, board, score, by: -1 }, { scope, board: renamed, score, by: 1 });
  }
  await resizeBuckets(sql, changes);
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
  return writeStanding(sql, key, before, after, { expiresAt: startOfMonth(at, 2) });
}

/** A person's score is their rating, plus this once they are ranked. One index then lists the ranked before all others. */
const RANKED_BONUS = 65_536;

/** Each lapsing rank takes several statements, so fewer of them make a batch. */
const RANKS_AT_ONCE = 25;

const isRanked = ({ score }: StandingRow): boolean => score > RANKED_BONUS / 2;

export const ratingLeaderboard = (sql: Sql, key: BoardKey): Leaderboard<RatingStanding> =>
  sqlLeaderboard(sql, key, ({ userId, json }, rank) => ({ userId, rank, ...JSON.parse(json) }), isRanked);

/** A person's side of a rated game. */
interface RatedResult {
  readonly userId: string;
  readonly opponentId: string;
  readonly before: StandingRow | undefined;
  readonly rating: Rating;
}

async function writeRating(sql: Sql, key: BoardKey, result: RatedResult): Promise<BucketChange[]> {
  const { userId, before, rating } = result;
  const hadRank = before && (isRanked(before) || parseJson(before, UNRATED).hasLapsed);
  const hasRank = hadRank || (await earnsRank(sql, key, result));
  const score = rating.rating + (hasRank ? RANKED_BONUS : 0);
  return writeStanding(
    sql,
    key,
    before,
    { userId, score, json: JSON.stringify(rating) },
    { lapsesAt: hasRank ? lapseTimeOf(rating) : null },
  );
}

const lapseTimeOf = ({ playedAt }: Rating): number => playedAt + RANK_LIFE_DAYS * DAY;

/** Takes the rank from those who have not played for long. Format 3's migration leaves it to this to set their times. */
export const lapsingRanks =
  (now: number): Batch =>
  async (sql) => {
    const due = await sql.all<BoardKey & { userId: string }>(
      `SELECT user_id AS "userId", scope, board FROM standings WHERE lapses_at <= $1 ORDER BY lapses_at LIMIT ${RANKS_AT_ONCE}`,
      [now],
    );
    const changes: BucketChange[] = [];
    for (const { userId, scope, board } of due.sort((a, b) => (a.userId < b.userId ? -1 : 1))) {
      await lockRecord(sql, scope, userId);
      const before = await readStanding(sql, { scope, board }, userId);
      if (!before) continue;
      const rating = parseJson(before, UNRATED);
      const hasLapsed = lapseTimeOf(rating) <= now;
      const after = hasLapsed
        ? { userId, score: rating.rating, json: JSON.stringify({ ...rating, hasLapsed }) }
        : before;
      changes.push(
        ...(await writeStanding(sql, { scope, board }, before, after, {
          lapsesAt: hasLapsed ? null : lapseTimeOf(rating),
        })),
      );
    }
    await resizeBuckets(sql, changes);
    return due.length;
  };

/** How many different people someone without a rank has played in rated games. */
export async function countOpponents(sql: Sql, { scope, board }: BoardKey, userId: string): Promise<number> {
  const query = 'SELECT opponent_id FROM rated_opponents WHERE user_id = $1 AND scope = $2 AND variant = $3';
  return (await sql.all(query, [userId, scope, board])).length;
}

/**
 * Notes an opponent of someone who has no rank yet. Opponents are kept by id and not as a count, because one who asks
 * to be forgotten and then plays again would otherwise count twice.
 */
async function earnsRank(sql: Sql, key: BoardKey, { userId, opponentId, rating }: RatedResult): Promise<boolean> {
  const values = [userId, key.scope, key.board];
  await sql.run(
    'INSERT INTO rated_opponents (user_id, scope, variant, opponent_id) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING',
    [...values, opponentId],
  );
  if (rating.games < TO_BE_RANKED.games) return false;
  if ((await countOpponents(sql, key, userId)) < TO_BE_RANKED.opponents) return false;
  await sql.run('DELETE FROM rated_opponents WHERE user_id = $1 AND scope = $2 AND variant = $3', values);
  return true;
}

// A pair's record is in two tables. Their score is in `pair_records`, and is erased with either of them. What limits
// their rated games and points is in `pair_limits`, which `forget` leaves alone, since it would otherwise renew the
// limits. Those rows are found by a hash instead of the two ids, and expire when they no longer limit anything.

export type Pair = Readonly<Record<Mark, string>>;

type Limits = Omit<PairRecord, 'score'>;

const keyOf = (scope: string, { X, O }: Pair): string[] => [...[X, O].sort(), scope];

const hashOf = (scope: string, pair: Pair): string =>
  createHash('sha256').update(keyOf(scope, pair).join(' ')).digest('base64url');

export async function readPair(sql: Sql, scope: string, pair: Pair): Promise<PairRecord> {
  const query = 'SELECT json FROM pair_records WHERE low_id = $1 AND high_id = $2 AND scope = $3';
  const { score } = parseJson(await sql.one(query, keyOf(scope, pair)), { score: NO_SCORE });
  const limitsRow = await sql.one<{ json: string }>('SELECT json FROM pair_limits WHERE hash = $1', [
    hashOf(scope, pair),
  ]);
  return inOrder({ ...parseJson<Limits>(limitsRow, NO_PAIR_RECORD), score }, pair);
}

async function writePair(sql: Sql, scope: string, pair: Pair, record: PairRecord, now: number): Promise<void> {
  const { score, ...limits } = inOrder(record, pair);
  await sql.run(
    `INSERT INTO pair_records (low_id, high_id, scope, json) VALUES ($1, $2, $3, $4)
     ON CONFLICT (low_id, high_id, scope) DO UPDATE SET json = $4`,
    [...keyOf(scope, pair), JSON.stringify({ score })],
  );
  if (limits.points === null) return;
  await sql.run(
    `INSERT INTO pair_limits (hash, json, expires_at) VALUES ($1, $2, $3)
     ON CONFLICT (hash) DO UPDATE SET json = $2, expires_at = $3`,
    [hashOf(scope, pair), JSON.stringify(limits), Math.max(now + DAY, startOfMonth(now, 1))],
  );
}

export async function renewLimits(sql: Sql, scope: string, pair: Pair): Promise<void> {
  await sql.run('DELETE FROM pair_limits WHERE hash = $1', [hashOf(scope, pair)]);
}

/** A pair's record is stored with the lower id as X. This converts it to or from the given order of the two. */
function inOrder(record: PairRecord, pair: Pair): PairRecord {
  if (pair.X < pair.O) return record;
  const { score, ratedAt, points } = record;
  return { score: swapSides(score), ratedAt, points: points && { ...points, X: points.O, O: points.X } };
}
