// The part of format 2 that concerns people's records.
import type { Sql } from '../database.js';

const STATEMENTS = [
  'CREATE TABLE erasures (user_id TEXT, scope TEXT, PRIMARY KEY (user_id, scope))',
  // Erasing and the cleanup work in batches, and each batch must find its rows without passing over others.
  'DROP INDEX pairs_by_high_id',
  'CREATE INDEX pairs_by_high_id ON pair_records (high_id, scope)',
  'CREATE INDEX pairs_by_scope ON pair_records (scope, low_id)',
  'CREATE INDEX applied_commands_by_expiry ON applied_commands (expires_at)',
];

export async function convertRecords(sql: Sql): Promise<void> {
  for (const statement of STATEMENTS) await sql.run(statement);
}
