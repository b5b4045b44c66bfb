// The part of format 2 that concerns people's records. Like the rest of the migration, it has its own copy of every
// rule and constant that it uses.
import { createHash } from 'node:crypto';
import { placeholders, type Sql, tuples } from '../database.js';

const PAGE_SIZE = 500;
const DAY_MS = 86_400_000;

const TABLES = [
  'ALTER TABLE ratings RENAME TO standings',
  'ALTER TABLE standings RENAME COLUMN variant TO board',
  'ALTER TABLE standings RENAME COLUMN rating TO score',
  'ALTER TABLE standings ADD COLUMN expires_at BIGINT',
  'DROP TABLE bands',
  `CREATE TABLE buckets (
    scope TEXT, board TEXT, ceiling INTEGER, people INTEGER NOT NULL, PRIMARY KEY (scope, board, ceiling))`,
  `CREATE TABLE rated_opponents (
    user_id TEXT, scope TEXT, variant TEXT, opponent_id TEXT, PRIMARY KEY (user_id, scope, variant, opponent_id))`,
  'CREATE TABLE pair_limits (hash TEXT PRIMARY KEY, json TEXT NOT NULL, expires_at BIGINT NOT NULL)',
  'CREATE TABLE display_names (user_id TEXT, scope TEXT, name TEXT NOT NULL, PRIMARY KEY (user_id, scope))',
  'CREATE TABLE erasures (user_id TEXT, scope TEXT, PRIMARY KEY (user_id, scope))',
];

const RANKS = [
  // Format 1's pairs have no variant, so each counts for all the ratings of its two people. Three are enough.
  `INSERT INTO rated_opponents (user_id, scope, variant, opponent_id)
   SELECT standings.user_id, standings.scope, board, opponent_id FROM standings JOIN (
     SELECT *, row_number() OVER (PARTITION BY user_id, scope ORDER BY opponent_id) AS number FROM (
       SELECT low_id AS user_id, scope, high_id AS opponent_id FROM pair_records
       UNION ALL SELECT high_id, scope, low_id FROM pair_records) AS sides) AS opponents
   ON opponents.user_id = standings.user_id AND opponents.scope = standings.scope AND number <= 3`,
  // Five games and three opponents earn a rank. The two databases share no function that reads JSON.
  `UPDATE standings SET score = score + 65536
   WHERE ${[1, 2, 3, 4].map((games) => `json NOT LIKE '%"games":${games},%'`).join(' AND ')}
   AND (user_id, scope, board) IN (
     SELECT user_id, scope, variant FROM rated_opponents GROUP BY user_id, scope, variant HAVING count(*) = 3)`,
  `DELETE FROM rated_opponents
   WHERE (user_id, scope, variant) IN (SELECT user_id, scope, board FROM standings WHERE score > 32768)`,
  // A cast rounds on PostgreSQL and truncates on SQLite. On both, `whole` is the floor or the number above it.
  `INSERT INTO buckets (scope, board, ceiling, people)
   SELECT scope, board, 16 * CASE WHEN whole > score / 16 THEN whole ELSE whole + 1 END, count(*)
   FROM (SELECT scope, board, score, CAST(score / 16 AS INTEGER) AS whole FROM standings) AS scores GROUP BY 1, 2, 3`,
];

/** Erasing and the cleanup work in batches, and each batch must find its rows without passing over others. */
const INDEXES = [
  'DROP INDEX pairs_by_high_id',
  'CREATE INDEX pairs_by_high_id ON pair_records (high_id, scope)',
  'CREATE INDEX pairs_by_scope ON pair_records (scope, low_id)',
  'CREATE INDEX pair_limits_by_expiry ON pair_limits (expires_at)',
  'CREATE INDEX standings_by_expiry ON standings (expires_at) WHERE expires_at IS NOT NULL',
  'CREATE INDEX rated_opponents_by_opponent ON rated_opponents (opponent_id, scope)',
  'CREATE INDEX display_names_by_scope ON display_names (scope, user_id)',
  'CREATE INDEX applied_commands_by_expiry ON applied_commands (expires_at)',
];

export async function convertRecords(sql: Sql): Promise<void> {
  for (const statement of TABLES) await sql.run(statement);
  await rewrite(sql, 'player_records', ['user_id', 'scope'], async (page) => page.map(convertedRecord));
  await rewrite(sql, 'pair_records', ['low_id', 'high_id', 'scope'], (page) => moveLimits(sql, page));
  for (const statement of [...RANKS, ...INDEXES]) await sql.run(statement);
}

interface Row {
  readonly key: readonly string[];
  readonly json: string;
}

/** Replaces the JSON of every row of a table, a page at a time. */
async function rewrite(sql: Sql, table: string, key: string[], convert: (page: Row[]) => Promise<object[]>) {
  const query = `SELECT ${key}, json FROM ${table} WHERE (${key}) > (${placeholders(key.length)})
    ORDER BY ${key} LIMIT ${PAGE_SIZE}`;
  for (let last: readonly string[] = key.map(() => ''); ; ) {
    const rows = await sql.all<Record<string, string> & { json: string }>(query, last);
    const page = rows.map((row) => ({ key: key.map((column) => row[column] ?? ''), json: row.json }));
    if (page.length === 0) return;
    const converted = await convert(page);
    const values = page.map((row, index) => [...row.key, JSON.stringify(converted[index])]);
    await sql.run(
      `WITH page (${key}, json) AS (VALUES ${tuples(values)}) UPDATE ${table} SET json = page.json
       FROM page WHERE ${key.map((column) => `${table}.${column} = page.${column}`).join(' AND ')}`,
      values.flat(),
    );
    last = page.at(-1)?.key ?? last;
  }
}

/** Format 1's totals have no variant, and its streaks count wins over the bot as well as over people. */
function convertedRecord({ json }: Row): object {
  const { against, streak, bestStreak, lastResults } = JSON.parse(json);
  const hasPlayedBot = Object.keys(against).some((opponent) => opponent !== 'people');
  const streaks = hasPlayedBot ? { streak: 0, bestStreak: 0 } : { streak, bestStreak };
  return { variants: {}, earlier: { against, bestStreak }, ...streaks, lastResults };
}

/** Moves the times of rated games from the pairs to their limits. The first cleanup deletes those that are over. */
async function moveLimits(sql: Sql, page: readonly Row[]): Promise<object[]> {
  const pairs = page.map(({ key, json }): { key: Row['key']; score: object; ratedAt: number[] } => ({
    key,
    ...JSON.parse(json),
  }));
  const limits = pairs
    .filter(({ ratedAt }) => ratedAt.length > 0)
    .map(({ key, ratedAt }) => [
      createHash('sha256').update(key.join(' ')).digest('base64url'),
      JSON.stringify({ ratedAt, points: null }),
      Math.max(...ratedAt) + DAY_MS,
    ]);
  if (limits.length > 0) {
    await sql.run(`INSERT INTO pair_limits (hash, json, expires_at) VALUES ${tuples(limits)}`, limits.flat());
  }
  return pairs.map(({ score }) => ({ score }));
}
