import { randomInt } from 'node:crypto';
import { GAME_CLOCK, type Job, type JobKey, type ScheduleStore, shardKeyOf } from '../scheduler/jobs.js';
import { MINUTE } from '../support/time.js';
import { BATCH_ROWS, placeholders, type Queryable, type Sql } from './database.js';

/**
 * Jobs are rows of `jobs`, except that a game's clock is in the game's own row, where a move resets it at no extra
 * cost. Both tables have the same columns for scheduling, so the queries differ only in this part. Kinds are
 * constants of the program, never anyone's input.
 */
const rowsOf = (kind: string): { table: string; isKind: string } =>
  kind === GAME_CLOCK ? { table: 'live_games', isKind: 'TRUE' } : { table: 'jobs', isKind: `kind = '${kind}'` };

export async function addJob(sql: Sql, { kind, id, guildId, dueAt, payload }: Job): Promise<void> {
  await sql.run(
    `INSERT INTO jobs (kind, id, shard_key, due_at, json, guild_id) VALUES ($1, $2, $3, $4, $5, $6)
     ON CONFLICT (kind, id) DO UPDATE SET due_at = $4, json = $5, attempts = 0, lease_id = NULL`,
    [kind, id, shardKeyOf(guildId), dueAt, JSON.stringify(payload), guildId],
  );
}

export async function removeJob(sql: Sql, { kind, id }: JobKey): Promise<void> {
  await sql.run('DELETE FROM jobs WHERE kind = $1 AND id = $2', [kind, id]);
}

export const sqlSchedule = (sql: Queryable): ScheduleStore => ({
  add: (job) => addJob(sql, job),
  cancel: (key) => removeJob(sql, key),

  upcoming(kinds, shards, until, limit) {
    const selects = kinds.map((kind, index) => {
      const { table, isKind } = rowsOf(kind);
      return `SELECT * FROM (
        SELECT '${kind}' AS kind, id, due_at AS "dueAt" FROM ${table}
        WHERE ${isKind} AND due_at <= $1 AND shard_key % $2 IN (${placeholders(shards.ids.length, 4)})
        ORDER BY due_at LIMIT $3) AS page${index}`;
    });
    return sql.all(selects.join(' UNION ALL '), [until, shards.count, limit, ...shards.ids]);
  },

  async makeDue(kinds, shards, now) {
    for (const { table, isKind } of kinds.map(rowsOf)) {
      const nextPage = `SELECT max(id) AS last FROM (
        SELECT id FROM ${table} WHERE ${isKind} AND id > $1 ORDER BY id LIMIT ${BATCH_ROWS}) AS page`;
      const update = `UPDATE ${table} SET due_at = $3 WHERE ${isKind} AND id > $1 AND id <= $2
        AND due_at > $4 AND shard_key % $5 IN (${placeholders(shards.ids.length, 6)})`;
      for (let after = ''; ; ) {
        const last = (await sql.one<{ last: string | null }>(nextPage, [after]))?.last;
        if (!last) break;
        // A job that is due within a minute may be leased, and must not be started twice.
        await sql.run(update, [after, last, now, now + MINUTE, shards.count, ...shards.ids]);
        after = last;
      }
    }
  },

  async noteInService(shardId, upSince, now, gapMs) {
    const query = 'SELECT seen_at, long_outage_ended_at AS ended_at FROM shard_uptime WHERE id = $1';
    const last = await sql.one<{ seen_at: number; ended_at: number }>(query, [shardId]);
    // A shard with no note may have been away for any time. An outage that ended in the future was only a clock that had
    // jumped ahead.
    const longOutageEndedAt = !last || last.seen_at < upSince - gapMs ? upSince : Math.min(last.ended_at, now);
    await sql.run(
      `INSERT INTO shard_uptime (id, seen_at, long_outage_ended_at) VALUES ($1, $2, $3)
       ON CONFLICT (id) DO UPDATE SET seen_at = $2, long_outage_ended_at = $3`,
      [shardId, now, longOutageEndedAt],
    );
    return { lastSeenAt: last?.seen_at, longOutageEndedAt };
  },

  async lease({ kind, id }, now, until) {
    const { table, isKind } = rowsOf(kind);
    const leaseId = randomInt(2 ** 31);
    const [row] = await sql.transaction((transaction) =>
      transaction.all<{ attempts: number; json: string }>(
        `UPDATE ${table} SET due_at = $3, lease_id = $4, attempts = attempts + 1
         WHERE ${isKind} AND id = $1 AND due_at <= $2 RETURNING attempts, json`,
        [id, now, until, leaseId],
      ),
    );
    if (!row) return undefined;
    return {
      ...{ kind, id, leaseId, attempts: row.attempts },
      // The JSON is parsed when the handler asks for it, so that a damaged row fails its own job and not the scheduler.
      get payload() {
        return JSON.parse(row.json);
      },
    };
  },

  async extendLease({ kind, id, leaseId }, until) {
    const { table, isKind } = rowsOf(kind);
    await sql.run(`UPDATE ${table} SET due_at = $3 WHERE ${isKind} AND id = $1 AND lease_id = $2`, [
      id,
      leaseId,
      until,
    ]);
  },

  async reschedule({ kind, id, leaseId }, dueAt, attempts) {
    const { table, isKind } = rowsOf(kind);
    await sql.run(
      `UPDATE ${table} SET due_at = $3, attempts = $4, lease_id = NULL WHERE ${isKind} AND id = $1 AND lease_id = $2`,
      [id, leaseId, dueAt, attempts],
    );
  },

  async remove({ kind, id, leaseId }) {
    // A game's clock has no row of its own to remove. Its handler has saved the game, which set the next due time.
    if (kind === GAME_CLOCK) return;
    await sql.run('DELETE FROM jobs WHERE kind = $1 AND id = $2 AND lease_id = $3', [kind, id, leaseId]);
  },
});
