import { DAY, MINUTE } from '../support/time.js';
import { type Batch, deleting, inTurn, runInBatches, someRows } from './batches.js';
import type { Database } from './database.js';
import { finishErasures } from './erasing.js';
import { deleteStandings } from './standings.js';

/** An interaction's token lasts this long, so Discord has no reason to deliver a command again after that. */
const COMMAND_LIFE_MS = 15 * MINUTE;

export interface CleanupOptions {
  /** Without this, finished games are kept for ever. */
  readonly keepGamesDays?: number;
  /** Stops the cleanup early. The next one does the rest. */
  readonly signal?: AbortSignal;
}

/** Finishes interrupted erasures, and deletes the rows that have served their purpose. */
export async function cleanUp(database: Database, now: number, options: CleanupOptions = {}): Promise<void> {
  const { keepGamesDays, signal } = options;
  await finishErasures(database, signal);
  const batches = [
    expiring('quota_claims', 'user_id, topic, item', now),
    expiring('applied_commands', 'id', now),
    datingCommands(now),
    expiring('pair_limits', 'hash', now),
    expiring('puzzle_attempts', 'hash', now),
    expiringStandings(now),
  ];
  if (keepGamesDays !== undefined) batches.push(deletingGames(now - keepGamesDays * DAY));
  await runInBatches(database, inTurn(batches), signal);
}

/**
 * The time is tested twice, because PostgreSQL lets another process renew a row after the subquery has picked it.
 * Adding 0 makes the outer query find its rows by their keys, and not by reading through all that have expired.
 */
const expiring =
  (table: string, key: string, now: number): Batch =>
  (sql) =>
    sql.run(`DELETE FROM ${table} WHERE ${someRows(table, key, 'expires_at <= $1')} AND expires_at + 0 <= $1`, [now]);

const expiringStandings =
  (now: number): Batch =>
  (sql) =>
    deleteStandings(sql, someRows('standings', 'user_id, scope, board', 'expires_at <= $1'), [now]);

const datingCommands =
  (now: number): Batch =>
  (sql) =>
    sql.run(
      `UPDATE applied_commands SET expires_at = $1 WHERE ${someRows('applied_commands', 'id', 'expires_at IS NULL')}`,
      [now + COMMAND_LIFE_MS],
    );

/** The oldest go first. A game that outlived its rematch could be given a second one, with the host's `data` again. */
const deletingGames = (endedBefore: number): Batch =>
  deleting('finished_games', 'id', 'ended_at < $1 ORDER BY ended_at', [endedBefore]);
