// A leaderboard is cut into buckets of scores, and the number of people in each bucket is stored. Finding a rank or a
// page then adds up a few buckets and counts people within one, instead of counting through the whole leaderboard.
import { VARIANTS } from '../rules/variants.js';
import type { Sql } from './database.js';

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

export interface Bucket {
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

export async function countInBuckets(sql: Sql, { scope, board }: BoardKey): Promise<number> {
  const query = 'SELECT sum(people) AS count FROM buckets WHERE scope = $1 AND board = $2';
  return (await sql.one<{ count: number | null }>(query, [scope, board]))?.count ?? 0;
}

export async function bucketOfScore(sql: Sql, { scope, board }: BoardKey, score: number): Promise<Bucket> {
  const ceiling = ceilingOf(board, score);
  const query = 'SELECT sum(people) AS ahead FROM buckets WHERE scope = $1 AND board = $2 AND ceiling > $3';
  return { ceiling, ahead: (await sql.one<{ ahead: number | null }>(query, [scope, board, ceiling]))?.ahead ?? 0 };
}

/** The bucket of the person who comes after `offset` others. */
export async function bucketAfter(sql: Sql, { scope, board }: BoardKey, offset: number): Promise<Bucket | undefined> {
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
