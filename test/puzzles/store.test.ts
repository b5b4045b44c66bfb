// What two processes do to one database, on SQLite and on PostgreSQL.
import { describe, expect, test } from 'vitest';
import { solutionOf, stateOf } from '../../src/puzzles/engine/attempt.js';
import { dayAt } from '../../src/puzzles/engine/generator.js';
import { makeMove, openPuzzle, readProgress } from '../../src/puzzles/solving.js';
import { notePost, readChannel, reservePostTime, writeChannel } from '../../src/puzzles/store.js';
import {
  addMember,
  countSolved,
  countYesterdaysSolvers,
  readRecord,
  streakLeaderboard,
} from '../../src/puzzles/streaks.js';
import { legalMoves } from '../../src/rules/position.js';
import { copyDatabase } from '../../src/store/copy.js';
import { ANN, GUILD, NOON, times } from '../store/games.js';
import { newFile, onPostgres, open } from '../store/support.js';
import { storePuzzles } from './gestures.js';

const DAY = dayAt(NOON);
const ACTOR = { userId: ANN, guildId: GUILD, channelId: '1' };
const CHANNEL = { id: '1', type: 0, locale: 'de' };

/** A process whose host listens for every event. */
async function processOn(url) {
  const store = await open(url);
  await storePuzzles(store.database, NOON);
  return {
    store,
    database: store.database,
    hooks: { listensTo: () => true },
    clock: { now: () => NOON },
    scheduler: { notify: () => undefined },
  };
}

/** Each move of the solution is made in all the processes at once. */
async function solveIn(processes) {
  const { puzzle, attempt } = await openPuzzle(processes[0], ACTOR, DAY);
  for (const [ply, cell] of solutionOf(puzzle, attempt).entries()) {
    if (ply % 2 === 0) await Promise.all(processes.map((parts) => makeMove(parts, ACTOR, { day: DAY, ply, cell })));
  }
}

function contract(newUrl) {
  const twoProcesses = async () => {
    const url = await newUrl();
    return [await processOn(url), await processOn(url)];
  };

  test('any number of wrong moves at once use up exactly three tries', async () => {
    const processes = await twoProcesses();
    const { puzzle, attempt } = await openPuzzle(processes[0], ACTOR, DAY);
    const wrong = legalMoves(puzzle.position).filter((cell) => cell !== solutionOf(puzzle, attempt)[0]);
    const answers = await Promise.all(
      wrong.map((cell, n) => makeMove(processes[n % 2], ACTOR, { day: DAY, ply: 0, cell })),
    );
    const judged = answers.filter(({ attempt }, n) => attempt.wrongMoves.some(({ cell }) => cell === wrong[n]));
    expect(judged).toHaveLength(3);
    expect(stateOf((await readProgress(processes[1], ANN, DAY)).attempt)).toBe('failed');
  });

  test('a day that is solved in both counts once, with one event', async () => {
    const processes = await twoProcesses();
    await solveIn(processes);
    const [{ database }] = processes;
    expect(await readRecord(database, ANN, DAY)).toEqual({ streak: 1, best: 1, solved: 1 });
    expect(await database.all('SELECT kind FROM jobs')).toEqual([{ kind: 'event:puzzleSolved' }]);
  });

  test('no two posts get the same time, and after a lull the next goes at once', async () => {
    const processes = await twoProcesses();
    const reserved = await Promise.all(times(6, (n) => reservePostTime(processes[n % 2].database, DAY, NOON, 40)));
    expect(reserved.sort()).toEqual(times(6, (n) => NOON + n * 40));
    expect(await reservePostTime(processes[0].database, DAY, NOON + 1000, 40)).toBe(NOON + 1000);
  });

  test("a refused post does not overwrite a manager's newer choice", async () => {
    const [{ database }] = await twoProcesses();
    await writeChannel(database, GUILD, CHANNEL);
    await notePost(database, GUILD, { ...CHANNEL, id: '2' }, { problem: 'deleted' });
    expect(await readChannel(database, GUILD)).toEqual(CHANNEL);
    await notePost(database, GUILD, await readChannel(database, GUILD), { problem: 'locked' });
    expect(await readChannel(database, GUILD)).toEqual({ ...CHANNEL, problem: 'locked' });
  });

  test('equal streaks share a rank across pages, and those that have ended are left out', async () => {
    const [{ database, store }] = await twoProcesses();
    // For each person, how many days ago they solved puzzles.
    const solved = { 1: [2, 1, 0], 2: [1, 0], 3: [2, 1], 4: [3, 0], 5: [3, 2], 6: [] };
    for (const [userId, days] of Object.entries(solved)) {
      await store.transaction(async (sql) => {
        await addMember(sql, GUILD, userId);
        for (const ago of days) await countSolved(sql, userId, DAY - ago);
      });
    }
    const leaderboard = await streakLeaderboard(database, GUILD, DAY);
    const rows = [...(await leaderboard.page(0, 2)), ...(await leaderboard.page(2, 9))];
    expect(rows.map(({ rank, userId, streak }) => `#${rank} ${userId}: ${streak}`)).toEqual([
      '#1 1: 3',
      '#2 2: 2',
      '#2 3: 2',
      '#4 4: 1',
    ]);
    expect(await Promise.all(['3', '5'].map(leaderboard.standingOf))).toEqual([rows[2], undefined]);
    expect([await leaderboard.count(), await countYesterdaysSolvers(database, GUILD, DAY)]).toEqual([4, 3]);
  });
}

describe('SQLite', () => contract(async () => newFile()));

onPostgres('PostgreSQL', (server) => {
  contract(() => server().createDatabase());

  test("copy-database brings the day's progress, the streaks and the channel along", async () => {
    const [file, url] = [newFile(), await server().createDatabase()];
    const source = await processOn(file);
    await solveIn([source]);
    await writeChannel(source.database, GUILD, CHANNEL);
    await copyDatabase(file, url);

    const target = await open(url);
    expect(await readProgress(target, ANN, DAY)).toEqual({ ...(await readProgress(source, ANN, DAY)), streak: 1 });
    expect(await readChannel(target.database, GUILD)).toEqual(CHANNEL);
    const leaderboard = await streakLeaderboard(target.database, GUILD, DAY);
    expect(await leaderboard.page(0, 9)).toEqual([{ userId: ANN, streak: 1, rank: 1 }]);
    await target.eraser.erasePerson(ANN);
    expect([await leaderboard.count(), (await readRecord(target.database, ANN, DAY)).solved]).toEqual([0, 0]);
  });
});
