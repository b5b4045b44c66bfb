import { type Leaderboard, type RatingStanding, TO_BE_RANKED } from '../records/leaderboards.js';
import type { Rating } from '../records/ratings.js';
import type { BoardKey, BucketChange } from './buckets.js';
import type { Sql } from './database.js';
import { type StandingRow, sqlLeaderboard, writeStanding } from './standings.js';

/** A person's score is their rating, plus this once they are ranked. One index then lists the ranked before all others. */
const RANKED_BONUS = 65_536;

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

export async function writeRating(sql: Sql, key: BoardKey, result: RatedResult): Promise<BucketChange[]> {
  const { userId, before, rating } = result;
  const hasRank = (before && isRanked(before)) || (await earnsRank(sql, key, result));
  const score = rating.rating + (hasRank ? RANKED_BONUS : 0);
  return writeStanding(sql, key, before, { userId, score, json: JSON.stringify(rating) });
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
  const opponents = 'rated_opponents WHERE user_id = $1 AND scope = $2 AND variant = $3';
  if ((await sql.all(`SELECT opponent_id FROM ${opponents}`, values)).length < TO_BE_RANKED.opponents) return false;
  await sql.run(`DELETE FROM ${opponents}`, values);
  return true;
}
