// Format 1 kept a channel's live games as one JSON list. Format 2 has a row for each game, and a table of jobs.
//
// This file uses none of the types of the games, so that it goes on reading and writing exactly these two formats
// however those types change. It reads in pages, so that a large database needs no more memory than a small one.

import { placeholders, type Sql, type SqlValue } from '../database.js';
import { convertRecords } from './format-2-records.js';

const TOURNAMENT_TABLES = [
  // The two channels are set only until the tournament ends, so a channel has at most one that has not ended.
  'CREATE TABLE tournaments (id TEXT PRIMARY KEY, channel_id TEXT UNIQUE, board_channel_id TEXT, json TEXT NOT NULL)',
  'CREATE INDEX tournaments_by_board_channel ON tournaments (board_channel_id)',
  // A tournament's JSON names people only by their numbers here, so deleting a row erases the person.
  `CREATE TABLE tournament_people (
    user_id TEXT, tournament_id TEXT, number INTEGER, name TEXT, PRIMARY KEY (user_id, tournament_id, number))`,
  'CREATE INDEX tournament_people_by_tournament ON tournament_people (tournament_id)',
  'CREATE TABLE tournament_titles (user_id TEXT, scope TEXT, count INTEGER NOT NULL, PRIMARY KEY (user_id, scope))',
  'CREATE INDEX tournament_titles_by_scope ON tournament_titles (scope)',
];

/** The tables of the daily puzzle. A `day` is a UTC day, counted from 1 January 1970. */
const PUZZLE_TABLES = [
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

const PAGE_SIZE = 500;
const TOKEN_LIFE_MS = 15 * 60_000 - 10_000;

const BEFORE_THE_DATA = [
  // A replica of the old version may still be running. On PostgreSQL this first statement makes it wait for the whole
  // migration. Afterwards every table that it would start a write with is gone, so it fails instead of writing.
  'ALTER TABLE channels RENAME TO old_channels',
  'ALTER TABLE players RENAME TO player_records',
  'ALTER TABLE pairs RENAME TO pair_records',
  'ALTER TABLE settings RENAME TO guild_settings',
  'ALTER TABLE pings RENAME TO health_checks',
  'ALTER TABLE finished_games ADD COLUMN ended_at BIGINT',

  // The columns from `shard_key` to `lease_id` are the scheduler's, and are the same in both tables.
  `CREATE TABLE live_games (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, channel_id TEXT NOT NULL, guild_id TEXT, x_id TEXT, o_id TEXT,
    takes_seats INTEGER NOT NULL DEFAULT 1,
    shard_key BIGINT NOT NULL, due_at BIGINT NOT NULL, attempts INTEGER NOT NULL DEFAULT 0, lease_id INTEGER,
    json TEXT NOT NULL)`,
  `CREATE TABLE jobs (
    kind TEXT, id TEXT,
    shard_key BIGINT NOT NULL, due_at BIGINT NOT NULL, attempts INTEGER NOT NULL DEFAULT 0, lease_id INTEGER,
    json TEXT NOT NULL, PRIMARY KEY (kind, id))`,
  `CREATE TABLE quota_claims (
    user_id TEXT, topic TEXT, item TEXT, game_id TEXT, expires_at BIGINT NOT NULL, PRIMARY KEY (user_id, topic, item))`,
  'CREATE TABLE player_styles (user_id TEXT PRIMARY KEY, style TEXT NOT NULL)',
  'CREATE TABLE shard_uptime (id INTEGER PRIMARY KEY, seen_at BIGINT NOT NULL, long_outage_ended_at BIGINT NOT NULL)',
  'CREATE TABLE applied_commands (id TEXT PRIMARY KEY, expires_at BIGINT)',
];

const AFTER_THE_DATA = [
  'DROP TABLE old_channels',
  'DROP TABLE unannounced',
  'DROP TABLE quotas',
  'CREATE INDEX live_games_by_channel ON live_games (channel_id, takes_seats)',
  'CREATE INDEX live_games_as_x ON live_games (x_id) WHERE x_id IS NOT NULL',
  'CREATE INDEX live_games_as_o ON live_games (o_id) WHERE o_id IS NOT NULL',
  'CREATE INDEX live_games_by_due_time ON live_games (due_at, shard_key)',
  'CREATE INDEX jobs_by_due_time ON jobs (kind, due_at, shard_key)',
  'CREATE INDEX finished_games_by_age ON finished_games (ended_at)',
  'CREATE INDEX quota_claims_by_expiry ON quota_claims (expires_at)',
];

interface OldToken {
  readonly value: string;
  readonly issuedAt: number;
  readonly isFollowUp?: boolean;
}

/** The fields of a format 1 game that the migration reads. All others are copied as they are. */
interface OldGame {
  readonly id: string;
  readonly channelId: string;
  readonly guildId: string | null;
  readonly players: { readonly X: string | null; readonly O: string | null };
  readonly level: string | null;
  readonly deadline: number;
  readonly watched: boolean;
  readonly unshown: boolean;
  readonly address: { readonly messageId: string | null; readonly tokens: readonly OldToken[] };
  readonly posting: { readonly token: OldToken; readonly checkAt: number } | null;
  readonly ending?: { readonly at: number };
}

export async function toFormat2(sql: Sql): Promise<void> {
  for (const statement of BEFORE_THE_DATA) await sql.run(statement);

  for await (const page of pagesOf(sql, 'old_channels', 'id', 'games')) {
    for (const game of page.flatMap(({ json }): OldGame[] => JSON.parse(json))) await insertLiveGame(sql, game);
  }
  for await (const page of pagesOf(sql, 'unannounced', 'game_id', 'json')) {
    for (const game of page.map(({ json }): OldGame => JSON.parse(json))) {
      const payload = { ...converted(game), message: { id: game.address.messageId } };
      await insertJob(sql, game, 'event:end', game.id, game.ending?.at ?? 0, payload);
    }
  }
  for await (const page of pagesOf(sql, 'finished_games', 'id', 'json')) await updateFinishedGames(sql, page);
  await copyQuotas(sql);
  await convertRecords(sql);

  for (const statement of AFTER_THE_DATA) await sql.run(statement);
  for (const statement of PUZZLE_TABLES) await sql.run(statement);
  for (const statement of TOURNAMENT_TABLES) await sql.run(statement);
}

interface Row {
  readonly id: string;
  readonly json: string;
}

async function* pagesOf(sql: Sql, table: string, idColumn: string, jsonColumn: string): AsyncGenerator<Row[]> {
  const query = `SELECT ${idColumn} AS id, ${jsonColumn} AS json FROM ${table}
    WHERE ${idColumn} > $1 ORDER BY ${idColumn} LIMIT ${PAGE_SIZE}`;
  let page = await sql.all<Row>(query, ['']);
  while (page.length > 0) {
    yield page;
    page = await sql.all<Row>(query, [page.at(-1)?.id ?? '']);
  }
}

const shardKeyOf = ({ guildId }: OldGame): number => (guildId === null ? 0 : Number(BigInt(guildId) >> 22n));

/** Format 1 did not store the bot's permissions. It tried to read and edit through the channel, and never posted. */
const accessOf = (tokens: readonly OldToken[]) => ({
  tokens: tokens.map(({ issuedAt, ...token }) => ({ ...token, expiresAt: issuedAt + TOKEN_LIFE_MS })),
  canRead: true,
  canEdit: true,
  canPost: false,
});

function converted({ watched, unshown, address, posting, ...rest }: OldGame) {
  // Format 1 did not store which interaction a pending post answers, so the game's own id stands for it.
  const lastInteractionId = posting ? rest.id : null;
  // Turns that began before the upgrade count as reminded, so that the upgrade itself pings nobody.
  return {
    ...rest,
    pace: 'normal',
    remindersDue: 1,
    version: 1,
    lastInteractionId,
    hasEndListener: watched,
    isUnshown: unshown,
  };
}

async function insertLiveGame(sql: Sql, old: OldGame): Promise<void> {
  const { id, players, posting } = old;
  const message = { id: old.address.messageId, access: accessOf(old.address.tokens) };
  const json = JSON.stringify({ ...converted(old), message });
  await sql.run(
    `INSERT INTO live_games (id, version, channel_id, guild_id, x_id, o_id, shard_key, due_at, json)
     VALUES ($1, 1, $2, $3, $4, $5, $6, $7, $8)`,
    [id, old.channelId, old.guildId, players.X, players.O, shardKeyOf(old), old.deadline, json],
  );
  if (posting) {
    // Version 0 differs from the game's, so the board is drawn again once it is found.
    const post = { interactionId: id, gameId: id, version: 0, hasNewTurn: true, mayBePrivate: old.level !== null };
    const payload = { ...post, access: accessOf([posting.token]), previous: message };
    await insertJob(sql, old, 'post', id, posting.checkAt, payload);
  }
  if (old.unshown && message.id !== null) await insertJob(sql, old, 'sync', message.id, 0, { gameId: id, message });
}

async function insertJob(sql: Sql, game: OldGame, kind: string, id: string, dueAt: number, payload: object) {
  const values = [kind, id, shardKeyOf(game), dueAt, JSON.stringify(payload)];
  await sql.run('INSERT INTO jobs (kind, id, shard_key, due_at, json) VALUES ($1, $2, $3, $4, $5)', values);
}

/** There may be millions of finished games, so a whole page is written by one statement. */
async function updateFinishedGames(sql: Sql, page: readonly Row[]): Promise<void> {
  const values = page.flatMap(({ id, json }): SqlValue[] => {
    const game: OldGame = JSON.parse(json);
    return [id, game.ending?.at ?? 0, JSON.stringify(converted(game))];
  });
  await sql.run(
    `WITH page (id, ended_at, json) AS (VALUES ${page.map((_, index) => `(${placeholders(3, index * 3 + 1)})`)})
     UPDATE finished_games SET ended_at = CAST(page.ended_at AS BIGINT), json = page.json
     FROM page WHERE finished_games.id = page.id`,
    values,
  );
}

/** Claims expire within a day, so there are few enough to read at once. */
async function copyQuotas(sql: Sql): Promise<void> {
  const rows = await sql.all<{ user_id: string; topic: string; json: string }>('SELECT * FROM quotas');
  for (const { user_id, topic, json } of rows) {
    for (const [item, expiresAt] of Object.entries<number>(JSON.parse(json))) {
      // The item of a cooldown is the game that began it. The item of a ping is a person, and its game is not known.
      await sql.run(
        'INSERT INTO quota_claims (user_id, topic, item, game_id, expires_at) VALUES ($1, $2, $3, $4, $5)',
        [user_id, topic, item, topic === 'ping' ? null : item, expiresAt],
      );
    }
  }
}
