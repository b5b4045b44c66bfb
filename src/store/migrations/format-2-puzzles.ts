/** The tables of the daily puzzle. A `day` is a UTC day, counted from 1 January 1970. */
export const PUZZLE_TABLES = [
  'CREATE TABLE puzzles (day INTEGER PRIMARY KEY, next_post_at BIGINT NOT NULL DEFAULT 0, json TEXT NOT NULL)',
  `CREATE TABLE puzzle_attempts (
    hash TEXT PRIMARY KEY, version INTEGER NOT NULL, json TEXT NOT NULL, expires_at BIGINT NOT NULL)`,
  'CREATE INDEX puzzle_attempts_by_expiry ON puzzle_attempts (expires_at)',
  `CREATE TABLE puzzle_streaks (
    user_id TEXT PRIMARY KEY, solved_day INTEGER NOT NULL, streak INTEGER NOT NULL,
    best INTEGER NOT NULL, solved INTEGER NOT NULL)`,
  // Each member's row has a copy of their streak, so that a leaderboard reads only the streaks that are still alive.
  `CREATE TABLE puzzle_members (
    user_id TEXT, scope TEXT, solved_day INTEGER NOT NULL, streak INTEGER NOT NULL, PRIMARY KEY (user_id, scope))`,
  'CREATE INDEX puzzle_members_by_streak ON puzzle_members (scope, solved_day, streak, user_id)',
  'CREATE TABLE puzzle_channels (guild_id TEXT PRIMARY KEY, json TEXT NOT NULL)',
];
