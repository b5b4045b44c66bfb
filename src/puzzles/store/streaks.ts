// A person has one streak, in `puzzle_streaks`. `puzzle_members` has a copy of it for each server in which they have
// opened a puzzle. A streak is stored as it stood on the last day that was solved, so no job has to end it: it is alive
// for as long as that day is today or yesterday.
import type { Leaderboard, Standing } from '../../records/leaderboards.js';
import type { Sql, SqlValue, Transaction } from '../../store/database.js';
import type { Day } from '../engine/days.js';

interface PuzzleRecord {
  /** How many days in a row were solved, up to today or yesterday. */
  readonly streak: number;
  readonly best: number;
  readonly solved: number;
}

export interface PuzzleStanding extends Standing {
  readonly streak: number;
}

interface StreakRow extends PuzzleRecord {
  readonly solvedDay: Day;
}

const NEVER_SOLVED: StreakRow = { solvedDay: 0, streak: 0, best: 0, solved: 0 };

async function readRow(sql: Sql, userId: string): Promise<StreakRow> {
  const query = 'SELECT solved_day AS "solvedDay", streak, best, solved FROM puzzle_streaks WHERE user_id = $1';
  return (await sql.one<StreakRow>(query, [userId])) ?? NEVER_SOLVED;
}

export async function readRecord(sql: Sql, userId: string, today: Day): Promise<PuzzleRecord> {
  const { solvedDay, streak, best, solved } = await readRow(sql, userId);
  return { streak: solvedDay >= today - 1 ? streak : 0, best, solved };
}

/** Counts a solved day in the person's streak and in all its copies, and resolves to the new streak. */
export async function countSolved(sql: Transaction, userId: string, day: Day): Promise<number> {
  await sql.lock(`user ${userId}`);
  const before = await readRecord(sql, userId, day);
  const streak = before.streak + 1;
  await sql.run(
    `INSERT INTO puzzle_streaks (user_id, solved_day, streak, best, solved) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (user_id) DO UPDATE SET solved_day = $2, streak = $3, best = $4, solved = $5`,
    [userId, day, streak, Math.max(streak, before.best), before.solved + 1],
  );
  await sql.run('UPDATE puzzle_members SET solved_day = $2, streak = $3 WHERE user_id = $1', [userId, day, streak]);
  return streak;
}

export const isMember = async (sql: Sql, guildId: string, userId: string): Promise<boolean> =>
  Boolean(await sql.one('SELECT 1 FROM puzzle_members WHERE user_id = $1 AND scope = $2', [userId, guildId]));

/** Makes the person's streak count in this server from now on. */
export async function addMember(sql: Transaction, guildId: string, userId: string): Promise<void> {
  // Without the lock, the copy could miss a day that is being solved elsewhere at this moment.
  await sql.lock(`user ${userId}`);
  const { solvedDay, streak } = await readRow(sql, userId);
  await sql.run(
    'INSERT INTO puzzle_members (user_id, scope, solved_day, streak) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING',
    [userId, guildId, solvedDay, streak],
  );
}

/** The members of the server `$1` whose streaks are alive, if yesterday is `$2`. */
const ALIVE = 'puzzle_members WHERE scope = $1 AND solved_day >= $2';

async function countAlive(sql: Sql, condition: string, values: readonly SqlValue[]): Promise<number> {
  const query = `SELECT count(*) AS count FROM ${ALIVE} AND ${condition}`;
  return (await sql.one<{ count: number }>(query, values))?.count ?? 0;
}

/** Whoever has already solved today's puzzle solved yesterday's too if their streak is longer than one day. */
export const countYesterdaysSolvers = (sql: Sql, guildId: string, today: Day): Promise<number> =>
  countAlive(sql, '(solved_day = $2 OR streak > 1)', [guildId, today - 1]);

export function streakLeaderboard(database: Sql, guildId: string, today: Day): Leaderboard<PuzzleStanding> {
  const key = [guildId, today - 1];
  const rankOf = async (streak: number): Promise<number> =>
    (await countAlive(database, 'streak > $3', [...key, streak])) + 1;
  return {
    count: () => countAlive(database, 'TRUE', key),

    async page(offset, limit) {
      const rows = await database.all<Omit<PuzzleStanding, 'rank'>>(
        `SELECT user_id AS "userId", streak FROM ${ALIVE} ORDER BY streak DESC, user_id LIMIT $3 OFFSET $4`,
        [...key, limit, offset],
      );
      // People who are level share a rank, and those level with the first row may begin on an earlier page.
      const firstRank = rows[0] ? await rankOf(rows[0].streak) : 0;
      return rows.map((row) => {
        const index = rows.findIndex(({ streak }) => streak === row.streak);
        return { ...row, rank: index === 0 ? firstRank : offset + index + 1 };
      });
    },

    async standingOf(userId) {
      const row = await database.one<{ streak: number }>(`SELECT streak FROM ${ALIVE} AND user_id = $3`, [
        ...key,
        userId,
      ]);
      return row && { userId, streak: row.streak, rank: await rankOf(row.streak) };
    },
  };
}
