// A pair's record is in two tables. Their score is in `pair_records`, and is erased with either of them. What limits
// their rated games and points is in `pair_limits`, which `forget` leaves alone, since it would otherwise renew the
// limits. Those rows are found by a hash instead of the two ids, and expire when they no longer limit anything.
import { createHash } from 'node:crypto';
import { NO_SCORE, swapSides } from '../games/game.js';
import { startOfMonth } from '../records/months.js';
import { NO_PAIR_RECORD, type PairRecord } from '../records/records.js';
import type { Mark } from '../rules/board.js';
import { DAY } from '../support/time.js';
import { parseJson, type Sql } from './database.js';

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

export async function writePair(sql: Sql, scope: string, pair: Pair, record: PairRecord, now: number): Promise<void> {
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
