// A tournament is one row of JSON, plus a row for each person in it. Only those rows hold user ids and names, so
// `forget` erases a person by deleting theirs.
import type { Queryable, Sql } from '../store/database.js';
import { MINUTE } from '../support/time.js';
import { hasStarted, type Pairing, type Player, type Tournament } from './tournament.js';

/** Players are numbered from 1. The organiser has a row under this number, and a second one if they play. */
const ORGANISER = 0;

interface PersonRow {
  readonly number: number;
  readonly userId: string;
  readonly name: string | null;
}

export async function readTournament(sql: Sql, id: string): Promise<Tournament | undefined> {
  const row = await sql.one<{ json: string }>('SELECT json FROM tournaments WHERE id = $1', [id]);
  if (!row) return undefined;
  const people = await sql.all<PersonRow>(
    'SELECT number, user_id AS "userId", name FROM tournament_people WHERE tournament_id = $1',
    [id],
  );
  const byNumber = new Map(people.map((person) => [person.number, person]));
  const stored = parseTournament(row.json);
  const players = stored.players.flatMap((player): Player[] => {
    const person = byNumber.get(player.id);
    if (person) return [{ ...player, userId: person.userId, name: person.name }];
    if (!hasStarted(stored)) return [];
    // Someone who has been forgotten counts as having left, unless the title has already been given.
    return [stored.state === 'ended' ? player : { ...player, exit: player.exit ?? 'left' }];
  });
  return { ...stored, players, barred: stored.barred ?? [], organiserId: byNumber.get(ORGANISER)?.userId ?? null };
}

function parseTournament(json: string): Tournament {
  const { isAttended, ...tournament }: Tournament & { isAttended?: boolean } = JSON.parse(json);
  if (isAttended === undefined) return tournament;
  // Format 2 stored only whether anyone had moved. If so, both players of a pairing that gave points count as movers.
  const withMovers = (pairing: Pairing): Pairing => ({
    ...pairing,
    movers: isAttended && pairing.results.some((result) => result !== 'void') ? pairing.players : [],
  });
  return {
    ...tournament,
    rounds: tournament.rounds.map((round) => ({ ...round, pairings: round.pairings.map(withMovers) })),
  };
}

/** Stores `after`, which is new if there is no `before`. The caller holds the tournament's lock, or its channel's. */
export async function writeTournament(sql: Sql, before: Tournament | undefined, after: Tournament): Promise<void> {
  const players = after.players.map((player) => ({ ...player, userId: null, name: null }));
  // A tournament that has ended names no channels, which frees them for the next one.
  const channels = after.state === 'ended' ? [null, null] : [after.channelId, after.boardChannelId];
  await sql.run(
    `INSERT INTO tournaments (id, channel_id, board_channel_id, json) VALUES ($1, $2, $3, $4)
     ON CONFLICT (id) DO UPDATE SET channel_id = $2, board_channel_id = $3, json = $4`,
    [after.id, ...channels, JSON.stringify({ ...after, players, organiserId: null })],
  );

  // Only rows that change are written, so a person who is being erased meanwhile is not put back.
  const [had, has] = [peopleIn(before), peopleIn(after)];
  for (const { number, userId } of without(had, has)) {
    const remove = 'DELETE FROM tournament_people WHERE tournament_id = $1 AND number = $2 AND user_id = $3';
    await sql.run(remove, [after.id, number, userId]);
  }
  for (const { number, userId, name } of without(has, had)) {
    const insert = 'INSERT INTO tournament_people (tournament_id, number, user_id, name) VALUES ($1, $2, $3, $4)';
    await sql.run(insert, [after.id, number, userId, name]);
  }
}

function peopleIn(tournament: Tournament | undefined): PersonRow[] {
  if (!tournament) return [];
  const people = [
    { id: ORGANISER, userId: tournament.organiserId, name: null },

    ...tournament.players,
  ];
  return people.flatMap(({ id, userId, name }) => (userId === null ? [] : [{ number: id, userId, name }]));
}

const without = (people: readonly PersonRow[], others: readonly PersonRow[]): PersonRow[] =>
  people.filter(({ number, userId }) => !others.some((other) => other.number === number && other.userId === userId));

export async function deleteTournament(sql: Sql, id: string): Promise<void> {
  await sql.run('DELETE FROM tournament_people WHERE tournament_id = $1', [id]);
  await sql.run('DELETE FROM tournaments WHERE id = $1', [id]);
}

const idsOf = (rows: readonly { id: string }[]): string[] => rows.map(({ id }) => id);

/** The id of the tournament that was opened in this channel and has not ended. */
export const tournamentIdIn = async (sql: Sql, channelId: string): Promise<string | undefined> =>
  (await sql.one<{ id: string }>('SELECT id FROM tournaments WHERE channel_id = $1', [channelId]))?.id;

/** The tournaments that have not ended, and that were opened in this channel or post their boards in it. */
export const tournamentIdsUsing = async (sql: Sql, channelId: string): Promise<string[]> =>
  idsOf(await sql.all('SELECT id FROM tournaments WHERE channel_id = $1 OR board_channel_id = $1', [channelId]));

export const tournamentIdsOf = async (sql: Sql, userId: string): Promise<string[]> =>
  idsOf(await sql.all('SELECT DISTINCT tournament_id AS id FROM tournament_people WHERE user_id = $1', [userId]));

/** Few tournaments are stored at any time, so this rare question needs no column of its own. */
export const tournamentIdsInServer = async (sql: Sql, guildId: string): Promise<string[]> =>
  idsOf(await sql.all('SELECT id FROM tournaments WHERE json LIKE $1', [`%"guildId":"${guildId}"%`]));

/** Reserves the first free stretch of time on a timeline that all processes share, and resolves to its beginning. */
export async function reserveTime(database: Queryable, now: number, durationMs: number): Promise<number> {
  // The queue is never a minute long, so a later time than that is from a clock that has since been set back.
  const [row] = await database.transaction((sql) =>
    sql.all<{ free_at: number }>(
      `INSERT INTO tournament_pacing AS pacing (id, free_at) VALUES (1, $1) ON CONFLICT (id)
       DO UPDATE SET free_at = CASE WHEN pacing.free_at BETWEEN $2 AND $3 THEN pacing.free_at + $4 ELSE $1 END
       RETURNING free_at`,
      [now + durationMs, now, now + MINUTE, durationMs],
    ),
  );
  return row ? row.free_at - durationMs : now;
}

export async function addTitle(sql: Sql, guildId: string, userId: string): Promise<void> {
  await sql.run(
    `INSERT INTO tournament_titles (user_id, scope, count) VALUES ($1, $2, 1)
     ON CONFLICT (user_id, scope) DO UPDATE SET count = tournament_titles.count + 1`,
    [userId, guildId],
  );
}

/** A `guildId` of `null` means DMs, where there are no titles. */
export async function countTitles(sql: Sql, guildId: string | null, userId: string): Promise<number> {
  const query = 'SELECT count FROM tournament_titles WHERE user_id = $1 AND scope = $2';
  return (await sql.one<{ count: number }>(query, [userId, guildId]))?.count ?? 0;
}
