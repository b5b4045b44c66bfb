// Format 3 gives games and jobs a column for their server, so that one server's data can be found and erased. It also
// stores the days on which the bot was up, and each puzzle streak as it was before its latest day. It adds bans,
// weekly tournaments, and what a person's history needs.
//
// Like every migration, it has its own copy of each rule and constant that it uses.

import { type Sql, tuples } from '../database.js';

const PAGE_SIZE = 500;
const DAY_MS = 86_400_000;
const REMIND_BEFORE_MS = 600_000;

const BEFORE_THE_DATA = [
  'ALTER TABLE jobs ADD COLUMN guild_id TEXT',
  // A finished game's `guild_id` is '' in DMs, like the `scope` of its players' records.
  'ALTER TABLE finished_games ADD COLUMN guild_id TEXT',
  'ALTER TABLE standings ADD COLUMN lapses_at BIGINT',
  // A score this high has a rank. The first cleanup works out when each of them lapses.
  'UPDATE standings SET lapses_at = 0 WHERE score > 32768',
  'CREATE INDEX standings_by_lapse ON standings (lapses_at) WHERE lapses_at IS NOT NULL',
  'CREATE TABLE bans (guild_id TEXT, user_id TEXT, PRIMARY KEY (guild_id, user_id))',
  'CREATE INDEX bans_by_user ON bans (user_id)',
  // The games are rewritten faster without these. `FOR_HISTORY` makes them anew.
  'DROP INDEX games_as_x',
  'DROP INDEX games_as_o',

  'ALTER TABLE puzzle_streaks ADD COLUMN previous_day INTEGER NOT NULL DEFAULT 0',
  'ALTER TABLE puzzle_streaks ADD COLUMN previous_streak INTEGER NOT NULL DEFAULT 0',
  // These are the UTC days on which the bot was up, counted from 1 January 1970.
  'CREATE TABLE puzzle_days (day INTEGER PRIMARY KEY)',
  `INSERT INTO puzzle_days (day) SELECT seen_at / ${DAY_MS} FROM shard_uptime ORDER BY seen_at DESC LIMIT 1`,

  `CREATE TABLE weekly_tournaments (
    channel_id TEXT PRIMARY KEY, guild_id TEXT NOT NULL, expires_at BIGINT, json TEXT NOT NULL)`,
  'CREATE INDEX weekly_tournaments_by_guild ON weekly_tournaments (guild_id)',
  'CREATE INDEX weekly_tournaments_by_expiry ON weekly_tournaments (expires_at)',
  // Its one row holds the time from which the next tournament may open or start.
  'CREATE TABLE tournament_pacing (id INTEGER PRIMARY KEY, free_at BIGINT NOT NULL)',
  // An open tournament's wait for its start is now a kind of job of its own, which first runs in time for the reminder.
  `UPDATE jobs SET kind = 'tournament-timer', due_at = due_at - ${REMIND_BEFORE_MS}
   WHERE kind = 'tournament-work' AND id IN (SELECT id FROM tournaments WHERE json LIKE '%"state":"open"%')`,
];

const AFTER_THE_DATA = [
  'CREATE INDEX finished_games_by_guild ON finished_games (guild_id)',
  'CREATE INDEX jobs_by_guild ON jobs (guild_id)',
  'CREATE INDEX quota_claims_by_item ON quota_claims (item)',
];

/**
 * Each finished game says who may see it, and the two indexes by player list their games in order. A `visibility` of 2
 * means everyone, 1 only the player, and 0 nobody.
 */
export const FOR_HISTORY = [
  'ALTER TABLE finished_games ADD COLUMN visibility INTEGER NOT NULL DEFAULT 2',
  // The two databases share no function that reads JSON. Most games are public, and so need no write.
  `UPDATE finished_games SET visibility = 1 WHERE json LIKE '%"isPrivate":true%'`,
  // These have no result, and fewer than two moves. A cell has one or two digits.
  `UPDATE finished_games SET visibility = 0 WHERE json LIKE '%"winner":null%' AND json NOT LIKE '%"reason":"draw"%'
   AND (json LIKE '%"moves":[]%' OR json LIKE '%"moves":[_]%' OR json LIKE '%"moves":[__]%')`,
  'CREATE INDEX games_as_x ON finished_games (x_id, guild_id, ended_at, id, visibility) WHERE x_id IS NOT NULL',
  'CREATE INDEX games_as_o ON finished_games (o_id, guild_id, ended_at, id, visibility) WHERE o_id IS NOT NULL',
];

export async function toFormat3(sql: Sql): Promise<void> {
  for (const statement of BEFORE_THE_DATA) await sql.run(statement);
  await fillGuildIds(sql);
  for (const statement of [...AFTER_THE_DATA, ...FOR_HISTORY]) await sql.run(statement);
}

/** There may be millions of finished games, so they are read and written a page at a time. */
async function fillGuildIds(sql: Sql): Promise<void> {
  const nextPage = `SELECT id, json FROM finished_games WHERE id > $1 ORDER BY id LIMIT ${PAGE_SIZE}`;
  for (let lastId = ''; ; ) {
    const page = await sql.all<{ id: string; json: string }>(nextPage, [lastId]);
    if (page.length === 0) return;
    const rows = page.map(({ id, json }): string[] => [id, JSON.parse(json).guildId ?? '']);
    await sql.run(
      `WITH page (id, guild_id) AS (VALUES ${tuples(rows)})
       UPDATE finished_games SET guild_id = page.guild_id FROM page WHERE finished_games.id = page.id`,
      rows.flat(),
    );
    lastId = page.at(-1)?.id ?? lastId;
  }
}
