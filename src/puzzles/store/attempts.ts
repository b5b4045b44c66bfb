// `forget` leaves attempts alone, since it would otherwise renew today's puzzle. So an attempt is found by a hash instead
// of the person's id, and expires with its day.
import { createHash } from 'node:crypto';
import { parseJson, type Sql } from '../../store/database.js';
import { MINUTE } from '../../support/time.js';
import { type Attempt, NEW_ATTEMPT, versionOf } from '../engine/attempt.js';
import { type Day, startOf } from '../engine/days.js';

/** A process whose clock is ahead must not delete attempts for a day that another process is still in. */
const CLOCK_SKEW_MS = 5 * MINUTE;

interface AttemptKey {
  readonly day: Day;
  readonly userId: string;
}

const hashOf = ({ day, userId }: AttemptKey): string =>
  createHash('sha256').update(`${day} ${userId}`).digest('base64url');

export const readAttempt = async (sql: Sql, key: AttemptKey): Promise<Attempt> =>
  parseJson(await sql.one('SELECT json FROM puzzle_attempts WHERE hash = $1', [hashOf(key)]), NEW_ATTEMPT);

/** A compare-and-set. Resolves to `false`, and writes nothing, if another click has changed the attempt since `before`. */
export async function writeAttempt(sql: Sql, key: AttemptKey, before: Attempt, next: Attempt): Promise<boolean> {
  const changed = await sql.run(
    `INSERT INTO puzzle_attempts (hash, version, json, expires_at) VALUES ($1, $2, $3, $4)
     ON CONFLICT (hash) DO UPDATE SET version = $2, json = $3 WHERE puzzle_attempts.version = $5`,
    [hashOf(key), versionOf(next), JSON.stringify(next), startOf(key.day + 1) + CLOCK_SKEW_MS, versionOf(before)],
  );
  return changed === 1;
}
