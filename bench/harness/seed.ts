// Gives one server a long history. Playing a million games would take hours, so the bot plays a few, and the rows that
// it stored for them are copied with other ids, times and scores.

import pg from 'pg';
import { TO_BE_RANKED } from '../../src/records/leaderboards.js';
import { type Database, type Sql, type SqlValue, tuples } from '../../src/store/database.js';
import { isPostgres } from '../../src/store/open.js';
import { resizeBuckets } from '../../src/store/standings.js';
import { size } from './options.js';
import { type Testbed, withTestbed } from './testbed.js';

export const GAMES = size(1_000_000, 10_000);
export const PLAYERS = size(100_000, 1000);

/** Player 0 is first on every leaderboard, and has played one game in this many. The others share the rest evenly. */
const VETERANS_SHARE = 20;

const ROWS_AT_ONCE = 500;

type TableRow = Record<string, SqlValue>;

/** These ids are older than any that the fake Discord gives out, and as long. */
const idOf = (kind: number, index: number): string => `10${kind}${String(index).padStart(16, '0')}`;
const gameId = (index: number): string => idOf(1, index);

/** Players are numbered from 0, in the order of the leaderboards. */
export const playerId = (index: number): string => idOf(2, index);
export const playerName = (index: number): string => `Player ${index}`;

/** Fills the testbed's database, for its first server. */
export async function seedHistory(testbed: Testbed): Promise<void> {
  const sample = await playSample();
  await testbed.withStore(async ({ database }) => {
    await seedGames(database, sample.game);
    await seedPlayers(database, sample);
  });
  if (isPostgres(testbed.database)) await vacuum(testbed.database);
}

/** Does what autovacuum would have done on a server that had gathered these rows over time. */
async function vacuum(url: string): Promise<void> {
  // The store puts each statement in a transaction, where VACUUM cannot run.
  const client = new pg.Client(url);
  await client.connect();
  await client.query('VACUUM ANALYZE').finally(() => client.end());
}

/** Ann wins enough rated games to be ranked. Resolves to her rows. Every testbed's first server has the same id. */
function playSample() {
  return withTestbed({}, async (testbed) => {
    const bot = await testbed.launch();
    const { ann, channel } = testbed.discord.table();
    for (let game = 0; game < TO_BE_RANKED.games; game++) {
      const opponent = testbed.discord.person('opponent', channel);
      const board = await opponent.press(await ann.type('tictactoe start', { opponent, first: 'me' }), 'Accept');
      for (const [ply, cell] of [0, 3, 1, 4, 2].entries()) await [ann, opponent][ply % 2].press(board, cell);
    }
    await bot.stop('SIGTERM');

    return testbed.withStore(async ({ database }) => {
      const rowOf = async (source: string): Promise<TableRow> => {
        const [row] = await database.all<TableRow>(`SELECT * FROM ${source}`, [ann.id]);
        if (!row) throw new Error(`The sample games left no row in ${source}.`);
        return row;
      };
      return {
        game: await rowOf('finished_games WHERE x_id = $1'),
        record: await rowOf('player_records WHERE user_id = $1'),
        rating: await rowOf("standings WHERE user_id = $1 AND board = 'classic'"),
        points: await rowOf("standings WHERE user_id = $1 AND board <> 'classic'"),
      };
    });
  });
}

/** The games ended a second apart, and the last of them just now. */
function seedGames(database: Database, sample: TableRow): Promise<void> {
  const game = JSON.parse(String(sample.json));
  const someone = (index: number): string => playerId(1 + (index % (PLAYERS - 1)));
  return insertRows(database, 'finished_games', GAMES, (index) => {
    const pair = [index % VETERANS_SHARE === 0 ? playerId(0) : someone(index), someone(index + 1)];
    const [x_id, o_id] = index % 3 === 0 ? pair.toReversed() : pair;
    const id = gameId(index);
    const at = game.ending.at - (GAMES - index) * 1000;
    const json = JSON.stringify({ ...game, id, ending: { ...game.ending, at } });
    return { ...sample, id, x_id, o_id, ended_at: at, json };
  });
}

async function seedPlayers(database: Database, { record, rating, points }: Record<string, TableRow>): Promise<void> {
  await insertRows(database, 'player_records', PLAYERS, (index) => ({ ...record, user_id: playerId(index) }));
  await insertRows(database, 'display_names', PLAYERS, (index) => ({
    user_id: playerId(index),
    scope: record.scope,
    name: playerName(index),
  }));

  const shareAhead = (index: number): number => (index + 0.5) / PLAYERS;
  // The ratings form a bell curve around the sample's.
  const glicko = JSON.parse(String(rating.json));
  await seedStandings(database, (index) => {
    const lead = 80 * Math.log(1 / shareAhead(index) - 1);
    const json = JSON.stringify({ ...glicko, rating: glicko.rating + lead });
    return { ...rating, score: Number(rating.score) + lead, json };
  });
  // Half of all players are level on one point, which is a leaderboard's worst case.
  await seedStandings(database, (index) => ({ ...points, score: Math.ceil(-Math.log2(shareAhead(index))) }));
}

async function seedStandings(database: Database, rowAt: (index: number) => TableRow): Promise<void> {
  const rows = Array.from({ length: PLAYERS }, (_, index) => ({ ...rowAt(index), user_id: playerId(index) }));
  await insertRows(database, 'standings', PLAYERS, (index) => rows[index]);
  const changes = rows.map((row) => ({ ...row, by: 1 }));
  await database.transaction((sql) => resizeBuckets(sql, changes));
}

async function insertRows(sql: Sql, table: string, count: number, rowAt: (index: number) => TableRow): Promise<void> {
  const columns = Object.keys(rowAt(0));
  for (let first = 0; first < count; first += ROWS_AT_ONCE) {
    const length = Math.min(ROWS_AT_ONCE, count - first);
    const rows = Array.from({ length }, (_, index) => Object.values(rowAt(first + index)));
    await sql.run(`INSERT INTO ${table} (${columns}) VALUES ${tuples(rows)}`, rows.flat());
  }
}
