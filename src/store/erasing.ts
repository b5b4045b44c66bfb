import { FORGOTTEN, gameOf } from '../games/game.js';
import type { Database, Sql } from './database.js';
import { liveGamesOf } from './games.js';
import { type BucketChange, resizeBuckets } from './rating-buckets.js';

/** A large server in one transaction would hold up every game for seconds, or exceed PostgreSQL's time limit. */
const PEOPLE_AT_ONCE = 25;

export async function clearServer(database: Database, scope: string): Promise<void> {
  const clearSome = async (sql: Sql): Promise<number> => {
    const query = `SELECT user_id FROM player_records WHERE scope = $1 LIMIT ${PEOPLE_AT_ONCE}`;
    const userIds = (await sql.all<{ user_id: string }>(query, [scope])).map((row) => row.user_id);
    await eraseRecords(sql, userIds, scope);
    return userIds.length;
  };
  while ((await database.transaction(clearSome)) === PEOPLE_AT_ONCE);
}

/** Erases these people's records in one server or, without a scope, everywhere. */
export async function eraseRecords(sql: Sql, userIds: readonly string[], scope?: string): Promise<void> {
  const inScope = scope === undefined ? '' : 'AND scope = $2';
  const changes: BucketChange[] = [];
  // Rows are locked in the same order as when a game ends, people by id and then buckets, so the two cannot deadlock.
  for (const userId of userIds.toSorted()) {
    const values = scope === undefined ? [userId] : [userId, scope];
    await sql.run(`DELETE FROM player_records WHERE user_id = $1 ${inScope}`, values);
    await sql.run(`DELETE FROM pair_records WHERE (low_id = $1 OR high_id = $1) ${inScope}`, values);
    const query = `DELETE FROM ratings WHERE user_id = $1 ${inScope} RETURNING scope, variant, rating`;
    for (const row of await sql.all<Omit<BucketChange, 'by'>>(query, values)) changes.push({ ...row, by: -1 });
  }
  await resizeBuckets(sql, changes);
}

export async function forget(sql: Sql, userId: string): Promise<'forgotten' | 'seated'> {
  if (gameOf(await liveGamesOf(sql, userId), userId)) return 'seated';
  await eraseRecords(sql, [userId]);
  await sql.run('DELETE FROM player_styles WHERE user_id = $1', [userId]);
  for (const [seat, otherSeat] of [
    ['x_id', 'o_id'],
    ['o_id', 'x_id'],
  ]) {
    // A game stays only while another person has a part in it.
    const values = [userId, FORGOTTEN];
    await sql.run(`DELETE FROM finished_games WHERE ${seat} = $1 AND coalesce(${otherSeat}, $2) = $2`, values);
    await sql.run(`UPDATE finished_games SET ${seat} = $2, data = NULL WHERE ${seat} = $1`, values);
  }
  return 'forgotten';
}
