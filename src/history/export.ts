// All that is kept about a person, table by table. A table that declares a `person` column is exported as it is stored,
// with no code here. The core's other tables also hold things that are not the person's, so each has a reader below.

import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../discord/feature.js';
import type { Game, Json } from '../games/game.js';
import { placeholders, type Sql, type SqlValue } from '../store/database.js';
import { hashOfId } from '../store/erasing.js';
import { type FinishedRow, finishedGameIn } from '../store/games.js';
import { readPair } from '../store/results.js';
import { outcomeFor } from './history.js';

/** Clicks wait while a page is read and converted, which takes a few milliseconds. */
const PAGE_ROWS = 100;

/** A click takes several turns of the event loop. This pause between pages lets it have them all at once. */
const PAUSE_MS = 3;

type StoredRow = Record<string, SqlValue>;

/** Gives a person's rows of one table, a page at a time. */
type Reader = (app: App, userId: string) => AsyncIterable<readonly object[]>;

/** Times are in milliseconds since 1970, and a `scope` is a server's id, or is empty for DMs. */
export interface UserExport {
  userId: string;
  exportedAt: number;
  /** The person's rows, by the name of their table. Tables and columns may differ from one release to the next. */
  tables: Record<string, Record<string, Json>[]>;
}

export async function exportOf(app: App, userId: string): Promise<UserExport> {
  const exported: UserExport = { userId, exportedAt: app.clock.now(), tables: {} };
  for (const [name, read] of readersOf(app)) {
    const rows: Record<string, Json>[] = [];
    for await (const page of read(app, userId)) rows.push(...JSON.parse(JSON.stringify(page)));
    exported.tables[name] = rows;
  }
  return exported;
}

/** The same as JSON, in pieces, so that it need never be in memory all at once. Each row has a line of its own. */
export async function* exportText(app: App, userId: string): AsyncGenerator<string> {
  yield `{\n  "userId": ${JSON.stringify(userId)},\n  "exportedAt": ${app.clock.now()},\n  "tables": {`;
  for (const [index, [name, read]] of readersOf(app).entries()) {
    yield `${index > 0 ? ',' : ''}\n    "${name}": [`;
    let count = 0;
    for await (const page of read(app, userId)) {
      yield page.map((row) => `${count++ > 0 ? ',' : ''}\n      ${JSON.stringify(row)}`).join('');
    }
    yield count > 0 ? '\n    ]' : ']';
  }
  yield '\n  }\n}\n';
}

function readersOf({ store }: App): [string, Reader][] {
  const declared = store.eraser.tables.flatMap(({ name, key, person, findRowsOf }): [string, Reader][] => {
    if (person) return [[name, asStored(name, key, person)]];
    return findRowsOf ? [[name, onePage((app, userId) => findRowsOf(app.database, userId, app.clock.now()))]] : [];
  });
  return [...declared, ...Object.entries(CORE_READERS)];
}

/** Reads the rows in which `person` is the given id. `order` lists columns that tell those rows apart. */
async function* pagesOf<Row = StoredRow>(sql: Sql, table: string, person: string, userId: string, order: string) {
  const columns = order.split(', ');
  for (let last: SqlValue[] = []; ; ) {
    const isAfterLast = last.length > 0 ? `AND (${order}) > (${placeholders(last.length, 2)})` : '';
    const page = await sql.all<Row & StoredRow>(
      `SELECT * FROM ${table} WHERE ${person} = $1 ${isAfterLast} ORDER BY ${order} LIMIT ${PAGE_ROWS}`,
      [userId, ...last],
    );
    yield page;
    if (page.length < PAGE_ROWS) return;
    last = columns.map((column) => page.at(-1)?.[column] ?? null);
    await sleep(PAUSE_MS);
  }
}

const asStored = (table: string, key: string, person: string): Reader =>
  async function* ({ database }, userId) {
    for await (const page of pagesOf(database, table, person, userId, key)) yield page.map(unpacked);
  };

/** Puts the fields of a row's JSON beside its other columns. */
const unpacked = ({ json, ...columns }: StoredRow): object => ({ ...columns, ...JSON.parse(String(json ?? '{}')) });

const onePage = (read: (app: App, userId: string) => Promise<readonly object[]>): Reader =>
  async function* (app, userId) {
    yield await read(app, userId);
  };

const CORE_READERS: Readonly<Record<string, Reader>> = {
  player_records: asStored('player_records', 'user_id, scope', 'user_id'),
  rated_opponents: asStored('rated_opponents', 'user_id, scope, variant, opponent_id', 'user_id'),

  // The `score` of a rating only sorts the leaderboard, and a dash before a board only hides a banned person's row.
  async *standings({ database }, userId) {
    for await (const page of pagesOf(database, 'standings', 'user_id', userId, 'scope, board')) {
      yield page.map(({ score, board, ...row }) => ({
        board: String(board).replace(/^-/, ''),
        ...unpacked(row),
        ...(row.json === '{}' && { points: score }),
      }));
    }
  },

  async *pair_records({ database }, userId) {
    for (const [own, other] of [
      ['low_id', 'high_id'],
      ['high_id', 'low_id'],
    ] as const) {
      for await (const page of pagesOf(database, 'pair_records', own, userId, `scope, ${other}`)) {
        for (const row of page) yield [await rivalryOf(database, String(row.scope), userId, String(row[other]))];
      }
    }
  },

  quota_claims: onePage(({ database }, userId) =>
    database.all('SELECT * FROM quota_claims WHERE user_id IN ($1, $2) OR item IN ($1, $2)', [
      userId,
      hashOfId(userId),
    ]),
  ),

  // These are messages and events that are still to go out. Their payloads hold tokens, and other people's results.
  jobs: onePage(({ database }, userId) =>
    database.all('SELECT kind, guild_id, due_at FROM jobs WHERE json LIKE $1', [`%"${userId}"%`]),
  ),

  live_games: onePage(async ({ store }, userId) =>
    (await store.games.ofPlayer(userId)).map((game) => gameFor(userId, game)),
  ),

  async *finished_games({ database }, userId) {
    const order = 'guild_id, ended_at, id';
    for (const side of ['x_id', 'o_id']) {
      for await (const page of pagesOf<FinishedRow>(database, 'finished_games', side, userId, order)) {
        yield page.map((row) => gameFor(userId, finishedGameIn(row)));
      }
    }
  },
};

/** The person's side of their score against an opponent, and of the pair's limits. */
async function rivalryOf(sql: Sql, scope: string, userId: string, opponentId: string): Promise<object> {
  const { score, ratedAt, points } = await readPair(sql, scope, { X: userId, O: opponentId });
  const { X: wins, O: losses, draws } = score;
  return { scope, opponentId, wins, draws, losses, ratedAt, month: points?.month, points: points?.X };
}

/** The fields are named one by one, because a game also holds tokens, a host's data and the opponent's rating. */
function gameFor(userId: string, game: Game): object {
  const progress =
    game.state === 'ended'
      ? { endedAt: game.ending.at, reason: game.ending.reason, ...outcomeFor(userId, game) }
      : { state: game.state, deadline: game.deadline };
  return {
    id: game.id,
    guildId: game.guildId,
    channelId: game.channelId,
    messageId: game.message.id,
    partOf: game.arrangement?.tag,
    rematchOf: game.rematchOf,
    locale: game.locale,
    variant: game.variant,
    pace: game.pace,
    difficulty: game.level,
    style: game.style,
    rated: game.rated,
    hinted: game.hinted,
    isPrivate: game.isPrivate,
    players: game.players,
    moves: game.moves,
    ...progress,
  };
}
