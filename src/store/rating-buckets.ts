// A leaderboard is cut into buckets of ratings, and the number of people in each bucket is stored. Finding a rank or a
// page then adds up a few buckets and counts people within one, instead of counting through the whole leaderboard.
import type { Variant } from '../rules/variants.js';
import type { Sql } from './database.js';

/** The width is a power of two, so that no rounding moves a rating across the edge of a bucket. */
const BUCKET_WIDTH = 16;

/** A rating that joins (1) or leaves (-1) its leaderboard. */
export interface BucketChange {
  readonly scope: string;
  readonly variant: Variant;
  readonly rating: number;
  readonly by: 1 | -1;
}

export interface Bucket {
  /** All ratings in the bucket are below this. */
  readonly ceiling: number;
  /** How many people are in higher buckets. */
  readonly ahead: number;
}

const ceilingOf = (rating: number): number => (Math.floor(rating / BUCKET_WIDTH) + 1) * BUCKET_WIDTH;

/** Must be called after all locks on people's rows are taken. The buckets are locked in one order, so none deadlock. */
export async function resizeBuckets(sql: Sql, changes: readonly BucketChange[]): Promise<void> {
  const growth = new Map<string, number>();
  for (const { scope, variant, rating, by } of changes) {
    const key = JSON.stringify([scope, variant, ceilingOf(rating)]);
    growth.set(key, (growth.get(key) ?? 0) + by);
  }
  for (const key of [...growth.keys()].sort()) {
    const people = growth.get(key);
    if (!people) continue;
    await sql.run(
      `INSERT INTO rating_buckets (scope, variant, ceiling, people) VALUES ($1, $2, $3, $4)
       ON CONFLICT (scope, variant, ceiling) DO UPDATE SET people = rating_buckets.people + $4`,
      [...JSON.parse(key), people],
    );
  }
}

export async function countInBuckets(sql: Sql, scope: string, variant: Variant): Promise<number> {
  const query = 'SELECT sum(people) AS count FROM rating_buckets WHERE scope = $1 AND variant = $2';
  return (await sql.one<{ count: number | null }>(query, [scope, variant]))?.count ?? 0;
}

export async function bucketOfRating(sql: Sql, scope: string, variant: Variant, rating: number): Promise<Bucket> {
  const ceiling = ceilingOf(rating);
  const query = 'SELECT sum(people) AS ahead FROM rating_buckets WHERE scope = $1 AND variant = $2 AND ceiling > $3';
  return { ceiling, ahead: (await sql.one<{ ahead: number | null }>(query, [scope, variant, ceiling]))?.ahead ?? 0 };
}

/** The bucket of the person who comes after `skip` others. */
export async function bucketAfter(
  sql: Sql,
  scope: string,
  variant: Variant,
  skip: number,
): Promise<Bucket | undefined> {
  const buckets = await sql.all<{ ceiling: number; people: number }>(
    'SELECT ceiling, people FROM rating_buckets WHERE scope = $1 AND variant = $2 ORDER BY ceiling DESC',
    [scope, variant],
  );
  let ahead = 0;
  for (const { ceiling, people } of buckets) {
    if (ahead + people > skip) return { ceiling, ahead };
    ahead += people;
  }
  return undefined;
}
