// The table `standings` has a row for each person on each leaderboard, with the score by which they are sorted.

import type { Leaderboard, Standing } from '../records/leaderboards.js';
import { VARIANTS } from '../rules/variants.js';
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
  { expiresAt = null, lapsesAt = null }: { expiresAt?: number | null; lapsesAt?: number | null },
): Promise<BucketChange[]> {
  await sql.run(
    `INSERT INTO standings (user_id, scope, board, score, json, expires_at, lapses_at) VALUES ($1, $2, $3, $4, $5, $6, $7)
     ON CONFLICT (user_id, scope, board) DO UPDATE SET score = $4, json = $5, lapses_at = $7`,
    [userId, key.scope, key.board, score, json, expiresAt, lapsesAt],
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

// A leaderboard is cut into buckets of scores, and the number of people in each bucket is stored. Finding a rank or a
// page then adds up a few buckets and counts people within one. Among 100,000 people, counting through the whole
// leaderboard takes 9 ms on SQLite and 24 ms on PostgreSQL, and this takes under 2 ms.

/** Names a leaderboard: its server, and a variant for ratings or a month for points. */
export interface BoardKey {
  readonly scope: string;
  readonly board: string;
}

/** A score that joins (1) or leaves (-1) its leaderboard. */
export interface BucketChange extends BoardKey {
  readonly score: number;
  readonly by: 1 | -1;
}

interface Bucket {
  /** All scores in the bucket are below this. */
  readonly ceiling: number;
  /** How many people are in higher buckets. */
  readonly ahead: number;
}

/**
 * Ratings are spread over a wide range, while thousands of people may have the same few points. Each width is a power
 * of two, so that no rounding moves a score across the edge of a bucket.
 */
function ceilingOf(board: string, score: number): number {
  const width = VARIANTS.some((variant) => variant === board) ? 16 : 1;
  return (Math.floor(score / width) + 1) * width;
}

/** Must be called after all locks on people's rows are taken. The buckets are locked in one order, so none deadlock. */
export async function resizeBuckets(sql: Sql, changes: readonly BucketChange[]): Promise<void> {
  const growth = new Map<string, number>();
  for (const { scope, board, score, by } of changes) {
    const key = JSON.stringify([scope, board, ceilingOf(board, score)]);
    growth.set(key, (growth.get(key) ?? 0) + by);
  }
  for (const key of [...growth.keys()].sort()) {
    const people = growth.get(key);
    if (!people) continue;
    const bucket = JSON.parse(key);
    await sql.run(
      `INSERT INTO buckets (scope, board, ceiling, people) VALUES ($1, $2, $3, $4)
       ON CONFLICT (scope, board, ceiling) DO UPDATE SET people = buckets.people + $4`,
      [...bucket, people],
    );
    if (people > 0) continue;
    await sql.run('DELETE FROM buckets WHERE scope = $1 AND board = $2 AND ceiling = $3 AND people = 0', bucket);
  }
}

async function countInBuckets(sql: Sql, { scope, board }: BoardKey): Promise<number> {
  const query = 'SELECT sum(people) AS count FROM buckets WHERE scope = $1 AND board = $2';
  return (await sql.one<{ count: number | null }>(query, [scope, board]))?.count ?? 0;
}

async function bucketOfScore(sql: Sql, { scope, board }: BoardKey, score: number): Promise<Bucket> {
  const ceiling = ceilingOf(board, score);
  const query = 'SELECT sum(people) AS ahead FROM buckets WHERE scope = $1 AND board = $2 AND ceiling > $3';
  return { ceiling, ahead: (await sql.one<{ ahead: number | null }>(query, [scope, board, ceiling]))?.ahead ?? 0 };
}

/** The bucket of the person who comes after `offset` others. */
async function bucketAfter(sql: Sql, { scope, board }: BoardKey, offset: number): Promise<Bucket | undefined> {
  const buckets = await sql.all<{ ceiling: number; people: number }>(
    'SELECT ceiling, people FROM buckets WHERE scope = $1 AND board = $2 ORDER BY ceiling DESC',
    [scope, board],
  );
  let ahead = 0;
  for (const { ceiling, people } of buckets) {
    if (ahead + people > offset) return { ceiling, ahead };
    ahead += people;
  }
  return undefined;
}
