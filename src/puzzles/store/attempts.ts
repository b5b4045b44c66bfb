import { parseJson, type Sql } from '../../store/database.js';
import { type Attempt, NEW_ATTEMPT, versionOf } from '../attempt.js';
import type { Day } from '../days.js';

export async function readAttempt(sql: Sql, day: Day, userId: string): Promise<Attempt> {
  const query = 'SELECT json FROM puzzle_attempts WHERE day = $1 AND user_id = $2';
  return parseJson(await sql.one(query, [day, userId]), NEW_ATTEMPT);
}

/** A compare-and-set. Resolves to `false`, and writes nothing, if another click has changed the attempt since `before`. */
export async function writeAttempt(
  sql: Sql,
  day: Day,
  userId: string,
  before: Attempt,
  next: Attempt,
): Promise<boolean> {
  const changed = await sql.run(
    `INSERT INTO puzzle_attempts (day, user_id, version, json) VALUES ($1, $2, $3, $4)
     ON CONFLICT (day, user_id) DO UPDATE SET version = $3, json = $4 WHERE puzzle_attempts.version = $5`,
    [day, userId, versionOf(next), JSON.stringify(next), versionOf(before)],
  );
  return changed === 1;
}
