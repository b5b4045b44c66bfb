// Deleting data: of a person, of a server, and whatever has expired.
//
// Erasing takes many transactions, so it is first noted in the table `erasures`. Its last transaction removes the note.
// If the process stops before that, the cleanup of any process finds the note and finishes the work.

import { createHash } from 'node:crypto';
import { FORGOTTEN } from '../games/game.js';
import { DAY, MINUTE } from '../support/time.js';
import {
  BATCH_ROWS,
  type Batch,
  type Database,
  deleting,
  inTurn,
  runInBatches,
  type Sql,
  someRows,
} from './database.js';
import { lapsingRanks, type Pair, renewLimits } from './results.js';
import { deleteStandings } from './standings.js';

/** Tells how a table's rows are erased and exported, and whether they expire. A feature lists its own tables. */
export interface Table {
  readonly name: string;
  /** The columns of its primary key, with commas between them. */
  readonly key: string;
  /**
   * The column with a person's id. Forgetting the person deletes their rows. Their export shows every column, so the
   * rows must hold no token, and nothing about anyone else.
   */
  readonly person?: string;
  /** Finds a person's rows for their export, in a table that has a hash or a number in place of their id. */
  readonly findRowsOf?: (sql: Sql, userId: string, now: number) => Promise<readonly object[]>;
  /** The column with a server's id. Forgetting the server deletes its rows. */
  readonly server?: string;
  /** The rows are a person's achievements in a server, which `clear-records` deletes too. */
  readonly isRecord?: boolean;
  /** The rows stay when their person is forgotten, because they would otherwise be a way around a rule. */
  readonly outlastsPerson?: boolean;
  /** A row is deleted once the time in its column `expires_at` has come. */
  readonly expires?: boolean;
}

/** The core's tables that need no special steps. */
const CORE_TABLES: readonly Table[] = [
  // Names come after all records, because a name is stored again for as long as its person has a record.
  { name: 'display_names', key: 'user_id, scope', person: 'user_id', server: 'scope', isRecord: true },
  { name: 'player_styles', key: 'user_id', person: 'user_id' },
  { name: 'guild_settings', key: 'guild_id', server: 'guild_id' },
  { name: 'finished_games', key: 'id', server: 'guild_id' },
  { name: 'quota_claims', key: 'user_id, topic, item', expires: true },
  { name: 'applied_commands', key: 'id', expires: true },
  { name: 'pair_limits', key: 'hash', expires: true },
];

/** Stands for every person, or for every server and all DMs. */
const ALL = '*';

/** In place of a person, this stands for all that is kept about the server, and not only for its people's records. */
const WHOLE_SERVER = 'server';

/** A person's record comes with a few rows in other tables, so fewer of them make a batch. */
const RECORDS_AT_ONCE = 25;

/** An interaction's token lasts this long, so Discord has no reason to deliver a command again after that. */
const COMMAND_LIFE_MS = 15 * MINUTE;

/** Whose data is erased, and where. One of the two may be `ALL`. */
interface Erasure {
  readonly userId: string;
  readonly scope: string;
}

interface CleanupOptions {
  /** Without this, finished games are kept for ever. */
  readonly keepGamesDays?: number;
  /** Stops the cleanup early. The next one does the rest. */
  readonly signal?: AbortSignal;
}

export class Eraser {
  /** The tables that are declared, by the features and by the core. */
  readonly tables: readonly Table[];
  readonly #database: Database;

  constructor(database: Database, featureTables: readonly Table[]) {
    this.#database = database;
    this.tables = [...featureTables, ...CORE_TABLES];
  }

  /** Erases a person's rows everywhere. `forgetPerson` first takes them out of all that is live. */
  erasePerson(userId: string): Promise<void> {
    return this.#erase({ userId, scope: ALL });
  }

  /** Erases a server's rows. `forgetServer` first ends all that is live there. */
  eraseServer(guildId: string): Promise<void> {
    return this.#erase({ userId: WHOLE_SERVER, scope: guildId });
  }

  /** Clears the records of a server, or of one person in it. Finished games stay. */
  clearRecords(guildId: string, userId = ALL): Promise<void> {
    return this.#erase({ userId, scope: guildId });
  }

  /** Finishes interrupted erasures, and deletes the rows that have served their purpose. */
  async cleanUp(now: number, { keepGamesDays, signal }: CleanupOptions = {}): Promise<void> {
    const erasures = await this.#database.all<Erasure>('SELECT user_id AS "userId", scope FROM erasures');
    for (const erasure of erasures) await this.#finish(erasure, signal);

    const expiring = this.tables.filter(({ expires }) => expires).map((table) => deletingExpired(table, now));
    const batches = [...expiring, datingCommands(now), expiringStandings(now), lapsingRanks(now)];
    if (keepGamesDays !== undefined) batches.push(deletingGames(now - keepGamesDays * DAY));
    await runInBatches(this.#database, inTurn(batches), signal);
    await this.#database.maintain(now);
  }

  async #erase(erasure: Erasure): Promise<void> {
    const note = 'INSERT INTO erasures (user_id, scope) VALUES ($1, $2) ON CONFLICT DO NOTHING';
    await this.#database.run(note, [erasure.userId, erasure.scope]);
    await this.#finish(erasure);
  }

  async #finish(erasure: Erasure, signal?: AbortSignal): Promise<void> {
    const { userId, scope } = erasure;
    const eraseSome = inTurn(batchesOf(erasure, this.tables));
    const note = 'erasures WHERE user_id = $1 AND scope = $2';
    const batch: Batch = async (sql) => {
      // Another process may have finished this erasure, and what has been played since then must stay.
      if (!(await sql.one(`SELECT 1 FROM ${note}`, [userId, scope]))) return 0;
      const changed = await eraseSome(sql);
      if (changed === 0) await sql.run(`DELETE FROM ${note}`, [userId, scope]);
      return changed;
    };
    await runInBatches(this.#database, batch, signal);
    // Clearing records leaves their people's ids in the games, so it is not worth a purge of the whole file.
    const isForgetting = userId === WHOLE_SERVER || scope === ALL;
    if (isForgetting && !signal?.aborted) await this.#database.purge();
  }
}

function batchesOf({ userId, scope }: Erasure, tables: readonly Table[]): Batch[] {
  const erasure = { userId: userId === WHOLE_SERVER ? ALL : userId, scope };
  const from = (chosen: readonly Table[]): Batch[] =>
    chosen.map(({ name, key, person, server }) => deleting(name, key, ...rowsOf(erasure, person, server)));

  const records = [deletingRecords(erasure), deletingPairs(erasure, 'low_id'), deletingPairs(erasure, 'high_id')];
  // In a whole server, these rows have gone with the records of the people who played the opponents.
  if (erasure.userId !== ALL) {
    records.push(
      deleting('rated_opponents', 'user_id, scope, variant, opponent_id', ...rowsOf(erasure, 'opponent_id')),
    );
  }
  if (userId === WHOLE_SERVER)
    return [...records, ...from(tables.filter(({ server }) => server)), ...serverBatches(scope)];
  if (scope === ALL)
    return [
      ...records,
      ...from(tables.filter(({ person, outlastsPerson }) => person && !outlastsPerson)),
      ...personBatches(userId),
    ];
  return [...records, ...from(tables.filter(({ isRecord }) => isRecord))];
}

/** The condition, with its values, for an erasure's rows in a table that has these columns. */
function rowsOf({ userId, scope }: Erasure, person = 'user_id', server = 'scope'): [string, string[]] {
  if (userId === ALL) return [`${server} = $1`, [scope]];
  return scope === ALL ? [`${person} = $1`, [userId]] : [`${person} = $1 AND ${server} = $2`, [userId, scope]];
}

const personBatches = (userId: string): Batch[] => [
  leavingGames(userId, 'x_id', 'o_id'),
  leavingGames(userId, 'o_id', 'x_id'),
  hashingClaims(userId, 'user_id', 'topic, item'),
  hashingClaims(userId, 'item', 'user_id, topic'),
  // Such a job names whom its board pings. The person's games have ended, so it has nothing left to post.
  deleting('jobs', 'kind, id', "kind = 'send' AND json LIKE $1", [`%"${userId}"%`]),
];

const serverBatches = (guildId: string): Batch[] => [
  // The host must still hear of the games that were stopped, since it may hold stakes for them.
  deleting('jobs', 'kind, id', "(guild_id = $1 OR id = $1) AND kind NOT LIKE 'event:%'", [guildId]),
  deleting('quota_claims', 'user_id, topic, item', 'topic LIKE $1', [`% in ${guildId}%`]),
];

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

export const hashOfId = (id: string): string => createHash('sha256').update(id).digest('base64url');

/** Being forgotten must not lift a cooldown, so a person's claims stay until they expire, under a hash of the id. */
const hashingClaims =
  (userId: string, column: string, restOfKey: string): Batch =>
  async (sql) => {
    const values = [userId, hashOfId(userId)];
    // An expired claim from an earlier erasure may have the same key.
    await sql.run(
      `DELETE FROM quota_claims
       WHERE ${column} = $2 AND (${restOfKey}) IN (SELECT ${restOfKey} FROM quota_claims WHERE ${column} = $1)`,
      values,
    );
    return sql.run(`UPDATE quota_claims SET ${column} = $2 WHERE ${column} = $1`, values);
  };

/**
 * The time is tested twice, because PostgreSQL lets another process renew a row after the subquery has picked it.
 * Adding 0 makes the outer query find its rows by their keys, and not by reading through all that have expired.
 */
const deletingExpired =
  ({ name, key }: Table, now: number): Batch =>
  (sql) =>
    sql.run(`DELETE FROM ${name} WHERE ${someRows(name, key, 'expires_at <= $1')} AND expires_at + 0 <= $1`, [now]);

const expiringStandings =
  (now: number): Batch =>
  (sql) =>
    deleteStandings(sql, someRows('standings', 'user_id, scope, board', 'expires_at <= $1'), [now]);

const datingCommands =
  (now: number): Batch =>
  (sql) =>
    sql.run(
      `UPDATE applied_commands SET expires_at = $1 WHERE ${someRows('applied_commands', 'id', 'expires_at IS NULL')}`,
      [now + COMMAND_LIFE_MS],
    );

/** The oldest go first. A game that outlived its rematch could be given a second one, with the host's `data` again. */
const deletingGames = (endedBefore: number): Batch =>
  deleting('finished_games', 'id', 'ended_at < $1 ORDER BY ended_at', [endedBefore]);
