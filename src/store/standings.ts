// The table `standings` has a row for each person on each leaderboard, with the score by which they are sorted.
import type { Leaderboard, Standing } from '../records/leaderboards.js';
import {
  type BoardKey,
  type BucketChange,
  bucketAfter,
  bucketOfScore,
  countInBuckets,
  resizeBuckets,
} from './buckets.js';
import type { Sql, SqlValue } from './database.js';

export interface StandingRow {
  readonly userId: string;
  readonly score: number;
  /** Whatever else this kind of leaderboard keeps about the person. */
  readonly json: string;
}

export const readStanding = (sql: Sql, { scope, board }: BoardKey, userId: string): Promise<StandingRow | undefined> =>
  sql.one('SELECT user_id AS "userId", score, json FROM standings WHERE user_id = $1 AND scope = $2 AND board = $3', [
    userId,
    scope,
    board,
  ]);

/** Replaces the row `before`, if there is one. The caller must pass the result on to `resizeBuckets`. */
export async function writeStanding(
  sql: Sql,
  key: BoardKey,
  before: StandingRow | undefined,
  { userId, score, json }: StandingRow,
  expiresAt: number | null = null,
): Promise<BucketChange[]> {
  await sql.run(
    `INSERT INTO standings (user_id, scope, board, score, json, expires_at) VALUES ($1, $2, $3, $4, $5, $6)
     ON CONFLICT (user_id, scope, board) DO UPDATE SET score = $4, json = $5`,
    [userId, key.scope, key.board, score, json, expiresAt],
  );
  const joining: BucketChange = { ...key, score, by: 1 };
  return before ? [{ ...key, score: before.score, by: -1 }, joining] : [joining];
}

/** Deletes the rows that meet a condition, and resolves to their number. */
export async function deleteStandings(sql: Sql, condition: string, values: readonly SqlValue[]): Promise<number> {
  const query = `DELETE FROM standings WHERE ${condition} RETURNING scope, board, score, -1 AS "by"`;
  const changes = await sql.all<BucketChange>(query, values);
  await resizeBuckets(sql, changes);
  return changes.length;
}

/** `standingFrom` turns a stored row and its rank into what this kind of leaderboard hands out. */
export function sqlLeaderboard<Row extends Standing>(
  sql: Sql,
  key: BoardKey,
  standingFrom: (row: StandingRow, rank: number | null) => Row,
  isRanked: (row: StandingRow) => boolean = () => true,
): Leaderboard<Row> {
  return {
    count: () => countInBuckets(sql, key),

    async page(offset, limit) {
      const rows = await readPage(sql, key, offset, limit);
      const standings: Row[] = [];
      let rank = rows[0] && isRanked(rows[0]) ? await rankOf(sql, key, rows[0].score) : 0;
      for (const [index, row] of rows.entries()) {
        if (index > 0 && row.score !== rows[index - 1]?.score) rank = offset + index + 1;
        standings.push(standingFrom(row, isRanked(row) ? rank : null));
      }
      return standings;
    },

    async standingOf(userId) {
      const row = await readStanding(sql, key, userId);
      return row && standingFrom(row, isRanked(row) ? await rankOf(sql, key, row.score) : null);
    },
  };
}

async function readPage(sql: Sql, key: BoardKey, offset: number, limit: number): Promise<StandingRow[]> {
  const bucket = await bucketAfter(sql, key, offset);
  if (!bucket) return [];
  // The inner query skips through the index alone; only the page itself is read from the table.
  return sql.all(
    `SELECT page.user_id AS "userId", page.score, json
     FROM (SELECT user_id, score FROM standings WHERE scope = $1 AND board = $2 AND score < $3
           ORDER BY score DESC, user_id LIMIT $4 OFFSET $5) AS page
     JOIN standings ON standings.user_id = page.user_id AND scope = $1 AND board = $2
     ORDER BY page.score DESC, page.user_id`,
    [key.scope, key.board, bucket.ceiling, limit, offset - bucket.ahead],
  );
}

async function rankOf(sql: Sql, key: BoardKey, score: number): Promise<number> {
  const { ceiling, ahead } = await bucketOfScore(sql, key, score);
  const query = 'SELECT count(*) AS count FROM standings WHERE scope = $1 AND board = $2 AND score > $3 AND score < $4';
  return ahead + ((await sql.one<{ count: number }>(query, [key.scope, key.board, score, ceiling]))?.count ?? 0) + 1;
}
