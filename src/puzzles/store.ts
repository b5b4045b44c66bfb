// The puzzle's tables: each day's puzzle, people's attempts at it, and the channels in which servers have it posted.
// streaks.ts has the rest.

import { createHash } from 'node:crypto';
import type { ChannelType } from 'discord-api-types/v10';
import { lockJson, parseJson, type Queryable, type Sql } from '../store/database.js';
import type { Table } from '../store/erasing.js';
import { HOUR, MINUTE } from '../support/time.js';
import { type Attempt, NEW_ATTEMPT, versionOf } from './engine/attempt.js';
import { type Day, dateOf, dayAt, type Puzzle, startOf } from './engine/generator.js';

export const TABLES: readonly Table[] = [
  { name: 'puzzle_members', key: 'user_id, scope', person: 'user_id', server: 'scope', isRecord: true },
  { name: 'puzzle_streaks', key: 'user_id', person: 'user_id' },
  { name: 'puzzle_channels', key: 'guild_id', server: 'guild_id' },
  // `forget` leaves attempts alone, since it would otherwise renew today's puzzle. So an attempt is found by a hash
  // instead of the person's id, and expires.
  { name: 'puzzle_attempts', key: 'hash', expires: true, findRowsOf: attemptsOf },
];

/** An attempt is kept for as long after its day as it can be finished, and a little longer for a process's slow clock. */
const KEEP_ATTEMPT_MS = HOUR + 5 * MINUTE;

/** Each day's puzzle is stored when it is first used, so that an upgrade cannot change it halfway through the day. */
export async function readPuzzle(database: Queryable, day: Day): Promise<Puzzle | undefined> {
  return parseJson(await database.one('SELECT json FROM puzzles WHERE day = $1', [day]), undefined);
}

/** Resolves to the day's stored puzzle, which is another one if a process of another version was first. */
export const addPuzzle = (database: Queryable, day: Day, puzzle: Puzzle): Promise<Puzzle> =>
  database.transaction((sql) => lockJson(sql, 'puzzles', { day }, puzzle));

/** Resolves to the next time at which the day's puzzle may be posted. All processes get their times from this one row. */
export async function reservePostTime(database: Queryable, day: Day, now: number, gapMs: number): Promise<number> {
  // The queue is never a minute long, so a later time than that is from a clock that has since been set back.
  const [row] = await database.transaction((sql) =>
    sql.all<{ next_post_at: number }>(
      `UPDATE puzzles SET next_post_at = CASE WHEN next_post_at BETWEEN $2 AND $4 THEN next_post_at ELSE $2 END + $3
       WHERE day = $1 RETURNING next_post_at`,
      [day, now, gapMs, now + MINUTE],
    ),
  );
  return row ? row.next_post_at - gapMs : now;
}

interface AttemptKey {
  readonly day: Day;
  readonly userId: string;
}

const hashOf = ({ day, userId }: AttemptKey): string =>
  createHash('sha256').update(`${day} ${userId}`).digest('base64url');

export const readAttempt = async (sql: Sql, key: AttemptKey): Promise<Attempt> =>
  parseJson(await sql.one('SELECT json FROM puzzle_attempts WHERE hash = $1', [hashOf(key)]), NEW_ATTEMPT);

/** A person's attempts that may still be stored, which are yesterday's and today's. */
async function attemptsOf(sql: Sql, userId: string, now: number): Promise<object[]> {
  const attempts: object[] = [];
  for (const day of [dayAt(now) - 1, dayAt(now)]) {
    const attempt = await readAttempt(sql, { day, userId });
    if (attempt !== NEW_ATTEMPT) attempts.push({ date: dateOf(day), ...attempt });
  }
  return attempts;
}

/** A compare-and-set. Resolves to `false`, and writes nothing, if another click has changed the attempt since `before`. */
export async function writeAttempt(sql: Sql, key: AttemptKey, before: Attempt, next: Attempt): Promise<boolean> {
  const changed = await sql.run(
    `INSERT INTO puzzle_attempts (hash, version, json, expires_at) VALUES ($1, $2, $3, $4)
     ON CONFLICT (hash) DO UPDATE SET version = $2, json = $3 WHERE puzzle_attempts.version = $5`,
    [hashOf(key), versionOf(next), JSON.stringify(next), startOf(key.day + 1) + KEEP_ATTEMPT_MS, versionOf(before)],
  );
  return changed === 1;
}

/** Why Discord refused a post. After `other` the bot tries again the next day, and after the rest it stops. */
export type PostProblem = 'cannotView' | 'cannotSend' | 'deleted' | 'locked' | 'other';

/** Where a server's daily puzzle is posted. */
export interface PuzzleChannel {
  readonly id: string;
  readonly type: ChannelType | undefined;
  /** The server's language in Discord when the channel was set, since no interaction tells it at midnight. */
  readonly locale: string;
  /** The day of the last post. */
  readonly postedDay?: Day;
  /** What went wrong with the last post, if anything did. */
  readonly problem?: PostProblem;
}

export const readChannel = async (sql: Sql, guildId: string): Promise<PuzzleChannel | undefined> =>
  parseJson(await sql.one('SELECT json FROM puzzle_channels WHERE guild_id = $1', [guildId]), undefined);

/** Without a channel, the server's row is deleted. */
export async function writeChannel(sql: Sql, guildId: string, channel: PuzzleChannel | undefined): Promise<void> {
  if (!channel) await sql.run('DELETE FROM puzzle_channels WHERE guild_id = $1', [guildId]);
  else {
    await sql.run(
      'INSERT INTO puzzle_channels (guild_id, json) VALUES ($1, $2) ON CONFLICT (guild_id) DO UPDATE SET json = $2',
      [guildId, JSON.stringify(channel)],
    );
  }
}

/** Notes how a day's post went. Does nothing if a manager has changed the setting since `channel` was read. */
export async function notePost(
  sql: Sql,
  guildId: string,
  channel: PuzzleChannel,
  outcome: Pick<PuzzleChannel, 'postedDay' | 'problem'>,
): Promise<void> {
  await sql.run('UPDATE puzzle_channels SET json = $3 WHERE guild_id = $1 AND json = $2', [
    guildId,
    JSON.stringify(channel),
    JSON.stringify({ ...channel, ...outcome }),
  ]);
}
