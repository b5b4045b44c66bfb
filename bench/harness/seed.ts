// Large databases, filled through the store's own code with copies of a game that the bot really played.

import { join } from 'node:path';
import type { LiveGame } from '../../dist/src/games/game.js';
import { ended } from '../../dist/src/games/lifecycle.js';
import type { Database } from '../../dist/src/store/database.js';
import { openDatabase } from '../../dist/src/store/open.js';
import { type SqlStore, storeOn } from '../../dist/src/store/store.js';
import { DAY } from '../../dist/src/support/time.js';
import { onStage } from './stage.js';

/** Writes that wait together share a commit. */
const BATCH = 2000;

/** Older than any id that the fake Discord gives out, and as long. */
const idOf = (kind: number, index: number): string => `10${kind}${String(index).padStart(16, '0')}`;
const [GAME, CHANNEL, PERSON, COPY] = [1, 2, 3, 4];

export const seededChannelId = (index: number): string => idOf(CHANNEL, index);

export const seededPersonId = (index: number): string => idOf(PERSON, index);

export async function withStore<T>(url: string, work: (store: SqlStore, database: Database) => Promise<T>): Promise<T> {
  const database = await openDatabase(url);
  return work(storeOn(database), database).finally(() => database.close());
}

/** A live game after one move each, in the server that every stage has. */
function sampleGame(): Promise<LiveGame> {
  return onStage({}, async (stage) => {
    const file = join(stage.folder, 'sample.db');
    const bot = await stage.launch({ DATABASE_URL: file });
    const [channel] = stage.channels(1);
    const person = stage.discord.person('player', channel);
    await person.press(await person.type('tictactoe start'), 4);
    await bot.stop('SIGTERM');
    return withStore(file, async ({ games }) => ({ ...(await games.inChannel(channel.id))[0], version: 1 }));
  });
}

async function inBatches(count: number, write: (index: number) => Promise<unknown>): Promise<void> {
  for (let first = 0; first < count; first += BATCH) {
    await Promise.all(Array.from({ length: Math.min(BATCH, count - first) }, (_, index) => write(first + index)));
  }
}

function confirm(what: string, found: number, wanted: number): void {
  if (found !== wanted) throw new Error(`The seeded database holds ${found} ${what}, and not ${wanted}.`);
}

/** Each game has a channel and a person of its own. */
export async function seedLiveGames(file: string, count: number): Promise<void> {
  const sample = await sampleGame();
  await withStore(file, async ({ games }) => {
    await inBatches(count, async (index) => {
      const players = { X: seededPersonId(index), O: null };
      await games.save({ game: { ...sample, id: idOf(GAME, index), channelId: idOf(CHANNEL, index), players } });
    });
    confirm('live games', await games.countLive(), count);
  });
}

/** Slow games between people whose tokens have expired. `gameFor` gives what sets each one apart. */
export async function seedSlowGames(
  file: string,
  count: number,
  gameFor: (index: number) => Partial<LiveGame>,
): Promise<void> {
  const sample = await sampleGame();
  const message = { id: sample.message.id, access: { tokens: [], canRead: true, canEdit: true, canPost: true } };
  const slow = { ...sample, pace: 'slow', level: null, rated: true, turnMs: DAY, message } as const;
  await withStore(file, async ({ games }) => {
    await inBatches(count, async (index) => {
      const players = { X: seededPersonId(2 * index), O: seededPersonId(2 * index + 1) };
      await games.save({ game: { ...slow, id: idOf(GAME, index), players, ...gameFor(index) } });
    });
    confirm('live games', await games.countLive(), count);
  });
}

/**
 * Each person plays two rated games, and the first half of them four more, which earns them a rank. The other games
 * are copied rows, since the store would take minutes over them.
 */
export async function seedHistory(file: string, people: number, gamesPerPerson: number): Promise<void> {
  const sample = await sampleGame();
  await withStore(file, async ({ games, records }, database) => {
    await inBatches(2 * people, async (index) => {
      const channelId = idOf(CHANNEL, index % BATCH);
      const [among, distance] = index < people ? [people, 1] : [people / 2, Math.floor(index / (people / 2))];
      const players = { X: seededPersonId(index % among), O: seededPersonId((index + distance) % among) };
      records.names.see(sample.guildId, players.X, `Player ${players.X}`);
      const duel = { ...sample, id: idOf(GAME, index), channelId, players, level: null, rated: true };
      await games.save({ game: duel });
      // Everyone wins once, and so has points. That leaves half of all people level, which is a leaderboard's worst case.
      const winner = index < people || Math.random() < 0.5 ? 'X' : 'O';
      await games.save({ game: ended({ ...duel, version: 2 }, 'resignation', winner, Date.now()) });
    });
    await records.names.save();
    await copyFinishedGames(database, gamesPerPerson / 2 - 1);
    confirm('finished games', await games.countFinished(), people * gamesPerPerson);
    confirm('rated players', await records.ratingLeaderboard(sample.guildId, sample.variant).count(), people);
  });
}

async function copyFinishedGames(database: Database, times: number): Promise<void> {
  const rows = await database.all<{ name: string }>("SELECT name FROM pragma_table_info('finished_games')");
  const columns = rows.map(({ name }) => name).filter((name) => name !== 'id');
  for (let copy = 0; copy < times; copy++) {
    await database.run(
      `INSERT INTO finished_games (id, ${columns}) SELECT $1 || substr(id, 6), ${columns} FROM finished_games WHERE id < $2`,
      [`10${COPY}${String(copy).padStart(2, '0')}`, idOf(GAME + 1, 0)],
    );
  }
}
