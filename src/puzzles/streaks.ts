// A person has one streak, in `puzzle_streaks`. `puzzle_members` has a copy of it for each server in which they have
// opened a puzzle. A streak is stored as it stood on the last day that was solved, so no job has to end it: it is alive
// until its person misses a day on which the bot was up. `puzzle_days` lists those days.

import type { Leaderboard, Standing } from '../records/leaderboards.js';
import type { Sql, SqlValue, Transaction } from '../store/database.js';
import type { SqlTransaction } from '../store/store.js';
import type { Day } from './engine/generator.js';

interface PuzzleRecord {
  /** How many days in a row were solved, or 0 if the streak has ended. */
  readonly streak: number;
  readonly best: number;
  readonly solved: number;
}

export interface PuzzleStanding extends Standing {
  readonly streak: number;
}

interface StreakRow extends PuzzleRecord {
  readonly solvedDay: Day;
  /** The day and the streak as they were before the last solution. */
  readonly previousDay: Day;
  readonly previousStreak: number;
}

/** In place of a day, this keeps a member's copy of their streak off the server's leaderboard. */
const HIDDEN = -1;

const NEVER_SOLVED: StreakRow = { solvedDay: 0, streak: 0, best: 0, solved: 0, previousDay: 0, previousStreak: 0 };

export async function noteDayInService(sql: Sql, day: Day): Promise<void> {
  if (await sql.one('SELECT 1 FROM puzzle_days WHERE day = $1', [day])) return;
  await sql.run('INSERT INTO puzzle_days (day) VALUES ($1) ON CONFLICT DO NOTHING', [day]);
}

/** The last day before this one on which the bot was up. That is usually yesterday. */
async function dayUpBefore(sql: Sql, day: Day): Promise<Day> {
  const row = await sql.one<{ day: Day | null }>('SELECT max(day) AS day FROM puzzle_days WHERE day < $1', [day]);
  return row?.day ?? day - 1;
}

async function readRow(sql: Sql, userId: string): Promise<StreakRow> {
  const query = `SELECT solved_day AS "solvedDay", streak, best, solved, previous_day AS "previousDay",
    previous_streak AS "previousStreak" FROM puzzle_streaks WHERE user_id = $1`;
  return (await sql.one<StreakRow>(query, [userId])) ?? NEVER_SOLVED;
}

export async function readRecord(sql: Sql, userId: string, today: Day): Promise<PuzzleRecord> {
  const { solvedDay, streak, best, solved } = await readRow(sql, userId);
  return { streak: solvedDay >= (await dayUpBefore(sql, today)) ? streak : 0, best, solved };
}

/** Counts a solved day in the person's streak and in all its copies, and resolves to the new streak. */
export async function countSolved(sql: Transaction, userId: string, day: Day): Promise<number> {
  await sql.lock(`user ${userId}`);
  await noteDayInService(sql, day);
  const before = await readRow(sql, userId);

  // After midnight, yesterday's puzzle may be finished after today's. It then joins today's to the streak that it broke.
  const isOutOfOrder = before.solvedDay === day + 1;
  const earlier = isOutOfOrder ? { solvedDay: before.previousDay, streak: before.previousStreak } : before;
  const continues = earlier.solvedDay >= (await dayUpBefore(sql, day));
  const streak = (continues ? earlier.streak : 0) + (isOutOfOrder ? 2 : 1);
  const solvedDay = isOutOfOrder ? day + 1 : day;

  await sql.run(
    `INSERT INTO puzzle_streaks (user_id, solved_day, streak, best, solved, previous_day, previous_streak)
     VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (user_id) DO UPDATE
     SET solved_day = $2, streak = $3, best = $4, solved = $5, previous_day = $6, previous_streak = $7`,
    [userId, solvedDay, streak, Math.max(streak, before.best), before.solved + 1, before.solvedDay, before.streak],
  );
  await sql.run('UPDATE puzzle_members SET solved_day = $2, streak = $3 WHERE user_id = $1 AND solved_day <> $4', [
    userId,
    solvedDay,
    streak,
    HIDDEN,
  ]);
  return streak;
}

export const isMember = async (sql: Sql, guildId: string, userId: string): Promise<boolean> =>
  Boolean(await sql.one('SELECT 1 FROM puzzle_members WHERE user_id = $1 AND scope = $2', [userId, guildId]));

/** Makes the person's streak count in this server from now on, unless they may not play there. */
export async function addMember(sql: SqlTransaction, guildId: string, userId: string): Promise<void> {
  // This also locks the person. Without that, the copy could miss a day that is being solved elsewhere at this moment.
  if (await sql.guard(guildId, userId)) return;
  const { solvedDay, streak } = await readRow(sql, userId);
  await sql.run(
    'INSERT INTO puzzle_members (user_id, scope, solved_day, streak) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING',
    [userId, guildId, solvedDay, streak],
  );
}

/** Takes a member's streak off the server's leaderboard, or puts it back. */
export async function hideMember(sql: Transaction, guildId: string, userId: string, isHidden: boolean): Promise<void> {
  await sql.lock(`user ${userId}`);
  const { solvedDay, streak } = await readRow(sql, userId);
  const update = 'UPDATE puzzle_members SET solved_day = $3, streak = $4 WHERE user_id = $1 AND scope = $2';
  await sql.run(update, [userId, guildId, isHidden ? HIDDEN : solvedDay, streak]);
}

/** The members of the server `$1` whose streaks are alive, if the bot was last up on the day `$2`. */
const ALIVE = 'puzzle_members WHERE scope = $1 AND solved_day >= $2';

async function countAlive(sql: Sql, condition: string, values: readonly SqlValue[]): Promise<number> {
  const query = `SELECT count(*) AS count FROM ${ALIVE} AND ${condition}`;
  return (await sql.one<{ count: number }>(query, values))?.count ?? 0;
}

/** Whoever has already solved today's puzzle solved yesterday's too if their streak is longer than one day. */
export const countYesterdaysSolvers = (sql: Sql, guildId: string, today: Day): Promise<number> =>
  countAlive(sql, '(solved_day = $2 OR streak > 1)', [guildId, today - 1]);

export async function streakLeaderboard(
  database: Sql,
  guildId: string,
  today: Day,
): Promise<Leaderboard<PuzzleStanding>> {
  const key = [guildId, await dayUpBefore(database, today)];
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
