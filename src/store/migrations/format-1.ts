// The first released format. Databases of it exist, so nothing in this file may change.
import type { Sql } from '../database.js';

const STATEMENTS = [
  `CREATE TABLE channels (
      id TEXT PRIMARY KEY, revision BIGINT NOT NULL, games TEXT NOT NULL, applied TEXT NOT NULL,
      live INTEGER NOT NULL, due_at BIGINT, grace_ms INTEGER NOT NULL, shard_key BIGINT NOT NULL, seated TEXT NOT NULL)`,
  'CREATE INDEX live_channels ON channels (due_at, grace_ms, shard_key, live, seated) WHERE due_at IS NOT NULL',

  `CREATE TABLE finished_games (
      id TEXT PRIMARY KEY, x_id TEXT, o_id TEXT, data TEXT, message_id TEXT, rematch_of TEXT, json TEXT NOT NULL)`,
  'CREATE INDEX games_as_x ON finished_games (x_id) WHERE x_id IS NOT NULL',
  'CREATE INDEX games_as_o ON finished_games (o_id) WHERE o_id IS NOT NULL',
  'CREATE INDEX rematches ON finished_games (rematch_of) WHERE rematch_of IS NOT NULL',
  'CREATE TABLE unannounced (game_id TEXT PRIMARY KEY, ended_at BIGINT NOT NULL, json TEXT NOT NULL)',
  'CREATE INDEX unannounced_by_age ON unannounced (ended_at)',

  // A scope is a server's id, or '' for DMs.
  'CREATE TABLE players (user_id TEXT, scope TEXT, json TEXT NOT NULL, PRIMARY KEY (user_id, scope))',
  'CREATE INDEX players_by_scope ON players (scope)',
  `CREATE TABLE pairs (
      scope TEXT, low_id TEXT, high_id TEXT, json TEXT NOT NULL, PRIMARY KEY (low_id, high_id, scope))`,
  'CREATE INDEX pairs_by_high_id ON pairs (high_id)',
  `CREATE TABLE ratings (
      user_id TEXT, scope TEXT, variant TEXT, rating DOUBLE PRECISION NOT NULL, json TEXT NOT NULL,
      PRIMARY KEY (user_id, scope, variant))`,
  'CREATE INDEX leaderboards ON ratings (scope, variant, rating DESC, user_id)',
  `CREATE TABLE bands (
      scope TEXT, variant TEXT, ceiling INTEGER, people INTEGER NOT NULL, PRIMARY KEY (scope, variant, ceiling))`,

  'CREATE TABLE settings (guild_id TEXT PRIMARY KEY, json TEXT NOT NULL)',
  `CREATE TABLE quotas (
      user_id TEXT, topic TEXT, json TEXT NOT NULL, expires_at BIGINT NOT NULL DEFAULT 0, PRIMARY KEY (user_id, topic))`,
  'CREATE INDEX quotas_by_expiry ON quotas (expires_at)',
  'CREATE TABLE pings (id INTEGER PRIMARY KEY, count BIGINT NOT NULL)',
];

export async function toFormat1(sql: Sql): Promise<void> {
  for (const statement of STATEMENTS) await sql.run(statement);
}
