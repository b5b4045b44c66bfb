import { MINUTE } from '../support/time.js';
import type { Sql } from './database.js';

/** An interaction's token lasts this long, so Discord has no reason to deliver a command again after that. */
const COMMAND_LIFE_MS = 15 * MINUTE;

/** Deletes the rows that have served their purpose. */
export async function dropExpired(sql: Sql, now: number): Promise<void> {
  await sql.run('DELETE FROM quota_claims WHERE expires_at <= $1', [now]);
  await sql.run('DELETE FROM applied_commands WHERE expires_at <= $1', [now]);
  await sql.run('UPDATE applied_commands SET expires_at = $1 WHERE expires_at IS NULL', [now + COMMAND_LIFE_MS]);
}
