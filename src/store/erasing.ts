// Erasing takes many transactions, so it is first noted in the table `erasures`. Its last transaction removes the note.
// If the process stops before that, the cleanup of any process finds the note and finishes the work.
import { FORGOTTEN, gameOf } from '../games/game.js';
import { BATCH_ROWS, type Batch, deleting, inTurn, runInBatches, someRows } from './batches.js';
import type { Database } from './database.js';
import { liveGamesOf } from './games.js';
import { type Pair, renewLimits } from './pairs.js';
import { deleteStandings } from './standings.js';

/** Stands for every person, or for every server and all DMs. */
const ALL = '*';

/** A person's record comes with a few rows in other tables, so fewer of them make a batch. */
const RECORDS_AT_ONCE = 25;

/** Whose data is erased, and where. One of the two may be `ALL`. */
interface Erasure {
  readonly userId: string;
  readonly scope: string;
}

/** Erases a person everywhere, unless they have a seat in a live game. */
export async function forget(database: Database, userId: string): Promise<'forgotten' | 'seated'> {
  if (gameOf(await liveGamesOf(database, userId), userId)) return 'seated';
  await erase(database, { userId, scope: ALL });
  return 'forgotten';
}

/** Clears the records of a server, or of one person in it. Finished games stay. */
export const clearRecords = (database: Database, guildId: string, userId = ALL): Promise<void> =>
  erase(database, { userId, scope: guildId });

export async function finishErasures(database: Database, signal?: AbortSignal): Promise<void> {
  const erasures = await database.all<Erasure>('SELECT user_id AS "userId", scope FROM erasures');
  for (const erasure of erasures) await runInBatches(database, erasing(erasure), signal);
}

async function erase(database: Database, erasure: Erasure): Promise<void> {
  const note = 'INSERT INTO erasures (user_id, scope) VALUES ($1, $2) ON CONFLICT DO NOTHING';
  await database.run(note, [erasure.userId, erasure.scope]);
  await runInBatches(database, erasing(erasure));
}

function erasing(erasure: Erasure): Batch {
  const { userId, scope } = erasure;
  const eraseSome = inTurn([...recordBatches(erasure), ...(scope === ALL ? personBatches(userId) : [])]);
  const note = 'erasures WHERE user_id = $1 AND scope = $2';
  return async (sql) => {
    // Another process may have finished this erasure, and what has been played since then must stay.
    if (!(await sql.one(`SELECT 1 FROM ${note}`, [userId, scope]))) return 0;
    const changed = await eraseSome(sql);
    if (changed === 0) await sql.run(`DELETE FROM ${note}`, [userId, scope]);
    return changed;
  };
}

/** What both `forget` and `clear` erase. A table of people's data in servers needs a line here. */
const recordBatches = (erasure: Erasure): Batch[] => [
  deletingRecords(erasure),
  deletingPairs(erasure, 'low_id'),
  deletingPairs(erasure, 'high_id'),
  // In a whole server, these rows have gone with the records of the people who played the opponents.
  ...(erasure.userId === ALL
    ? []
    : [deleting('rated_opponents', 'user_id, scope, variant, opponent_id', ...rowsOf(erasure, 'opponent_id'))]),
  deleting('puzzle_members', 'user_id, scope', ...rowsOf(erasure)),
  deleting('tournament_titles', 'user_id, scope', ...rowsOf(erasure)),
  // Names come after records, because a name is stored again for as long as its person has a record.
  deleting('display_names', 'user_id, scope', ...rowsOf(erasure)),
];

/** What only `forget` erases. Any other table of people's data needs a line here. */
const personBatches = (userId: string): Batch[] => [
  deleting('puzzle_streaks', 'user_id', 'user_id = $1', [userId]),
  deleting('tournament_people', 'user_id, tournament_id, number', 'user_id = $1', [userId]),
  leavingGames(userId, 'x_id', 'o_id'),
  leavingGames(userId, 'o_id', 'x_id'),
  deleting('player_styles', 'user_id', 'user_id = $1', [userId]),
];

/** The condition, with its values, for an erasure's rows in a table that has a `scope` and a column for the person. */
function rowsOf({ userId, scope }: Erasure, person = 'user_id'): [string, string[]] {
  if (userId === ALL) return ['scope = $1', [scope]];
  return scope === ALL ? [`${person} = $1`, [userId]] : [`${person} = $1 AND scope = $2`, [userId, scope]];
}

const deletingRecords =
  (erasure: Erasure): Batch =>
  async (sql) => {
    const [condition, values] = rowsOf(erasure);
    const records = await sql.all<Erasure>(
      `SELECT user_id AS "userId", scope FROM player_records WHERE ${condition} LIMIT ${RECORDS_AT_ONCE}`,
      values,
    );
    if (records.length === 0) return 0;
    // Rows are locked in the same order as when a game ends, people by id and then buckets, so the two cannot deadlock.
    const keys = records.sort((a, b) => (a.userId < b.userId ? -1 : 1)).map(({ userId, scope }) => [userId, scope]);
    for (const key of keys) {
      await sql.run('DELETE FROM player_records WHERE user_id = $1 AND scope = $2', key);
      await sql.run('DELETE FROM rated_opponents WHERE user_id = $1 AND scope = $2', key);
    }
    const isTheirs = keys.map((_, index) => `(user_id = $${2 * index + 1} AND scope = $${2 * index + 2})`);
    await deleteStandings(sql, isTheirs.join(' OR '), keys.flat());
    return records.length;
  };

/** Clearing gives a pair a fresh start. Being forgotten does not, or anyone could lift their own limits. */
const deletingPairs =
  (erasure: Erasure, person: 'low_id' | 'high_id'): Batch =>
  async (sql) => {
    const [condition, values] = rowsOf(erasure, person);
    const pairs = await sql.all<Pair>(
      `DELETE FROM pair_records WHERE ${someRows('pair_records', 'low_id, high_id, scope', condition)}
       RETURNING low_id AS "X", high_id AS "O"`,
      values,
    );
    if (erasure.scope !== ALL) for (const pair of pairs) await renewLimits(sql, erasure.scope, pair);
    return pairs.length;
  };

/** Takes a person out of their finished games on one side. A game stays only while another person has a part in it. */
function leavingGames(userId: string, side: string, otherSide: string): Batch {
  const gamesWhereOther = (comparison: '=' | '<>'): string =>
    `id IN (SELECT id FROM (SELECT id, ${otherSide} FROM finished_games WHERE ${side} = $1 LIMIT ${BATCH_ROWS}) AS page
            WHERE coalesce(${otherSide}, $2) ${comparison} $2)`;
  const values = [userId, FORGOTTEN];
  return async (sql) =>
    (await sql.run(`DELETE FROM finished_games WHERE ${gamesWhereOther('=')}`, values)) +
    (await sql.run(`UPDATE finished_games SET ${side} = $2, data = NULL WHERE ${gamesWhereOther('<>')}`, values));
}
