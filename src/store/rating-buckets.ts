import type { Variant } from '../rules/variants.js';
import type { Sql } from './database.js';

/**
 * A leaderboard is cut into bands of ratings, and their sizes are kept. Finding a place or a page then counts people
 * within one band only. The width is a power of two, so that no rounding moves a rating across an edge.
 */
const BAND_WIDTH = 16;

/** A rating that joins (1) or leaves (-1) its leaderboard. */
export interface Movement {
  readonly scope: string;
  readonly variant: Variant;
  readonly rating: number;
  readonly by: 1 | -1;
}

export interface Band {
  /** Its ratings are all below this. */
  readonly ceiling: number;
  /** How many people are in higher bands. */
  readonly ahead: number;
}

const ceilingOf = (rating: number): number => (Math.floor(rating / BAND_WIDTH) + 1) * BAND_WIDTH;

/** Must come after all locks on people's rows. With that, taking the bands in one order rules out a deadlock. */
export async function resizeBands(sql: Sql, movements: readonly Movement[]): Promise<void> {
  const growth = new Map<string, number>();
  for (const { scope, variant, rating, by } of movements) {
    const key = JSON.stringify([scope, variant, ceilingOf(rating)]);
    growth.set(key, (growth.get(key) ?? 0) + by);
  }
  for (const key of [...growth.keys()].sort()) {
    const people = growth.get(key);
    if (!people) continue;
    await sql.run(
      `INSERT INTO bands (scope, variant, ceiling, people) VALUES ($1, $2, $3, $4)
       ON CONFLICT (scope, variant, ceiling) DO UPDATE SET people = bands.people + $4`,
      [...JSON.parse(key), people],
    );
  }
}

export async function countInBands(sql: Sql, scope: string, variant: Variant): Promise<number> {
  const query = 'SELECT sum(people) AS count FROM bands WHERE scope = $1 AND variant = $2';
  return (await sql.one<{ count: number | null }>(query, [scope, variant]))?.count ?? 0;
}

export async function bandOfRating(sql: Sql, scope: string, variant: Variant, rating: number): Promise<Band> {
  const ceiling = ceilingOf(rating);
  const query = 'SELECT sum(people) AS ahead FROM bands WHERE scope = $1 AND variant = $2 AND ceiling > $3';
  return { ceiling, ahead: (await sql.one<{ ahead: number | null }>(query, [scope, variant, ceiling]))?.ahead ?? 0 };
}

/** The band of the person who comes after `skip` others. */
export async function bandAfter(sql: Sql, scope: string, variant: Variant, skip: number): Promise<Band | undefined> {
  const bands = await sql.all<{ ceiling: number; people: number }>(
    'SELECT ceiling, people FROM bands WHERE scope = $1 AND variant = $2 ORDER BY ceiling DESC',
    [scope, variant],
  );
  let ahead = 0;
  for (const { ceiling, people } of bands) {
    if (ahead + people > skip) return { ceiling, ahead };
    ahead += people;
  }
  return undefined;
}
