import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../src/opponents/random.js';
import { isCallback } from '../fake-discord/api.js';
import { cellsOf, countMarks, isClosed, openCellsOf } from '../fake-discord/view.js';
import { privately, solo, start } from '../support/gestures.js';
import { startDiscord, startProgram } from '../support/program.js';

const KILLS = 4;
const TABLES = 10;

const hasPrlimit = spawnSync('prlimit', ['--version']).status === 0;

/** Matches any later state of the same board. */
const continuationOf = (message) => new RegExp(`^${cellsOf(message)}$`);

test('every move that Discord showed outlives SIGKILL, again and again', async () => {
  const random = seededRandom(1);
  const discord = await startDiscord();
  let program = await startProgram(discord);
  const { cwd } = program;
  let checked = 0;

  for (let kill = 0; kill < KILLS; kill++) {
    const played = [];
    const died = program.exited.then(() => undefined);
    // The process dies with an answer on the wire, which Discord shows, and with other games in mid-write.
    let answersLeft = 30 + Math.floor(random() * 60);
    const disarm = discord.api.intercept((call) => {
      if (isCallback(call) && --answersLeft === 0) program.stop('SIGKILL');
    });
    const playUntilDeath = async () => {
      while (program.isAlive) {
        const { ann } = discord.table();
        let board = await Promise.race([died, ann.type('tictactoe start', { variant: '4x4' })]);
        if (board) played.push({ ann, board });
        while (board && !isClosed(board)) {
          board = await Promise.race([died, ann.press(board, pick(openCellsOf(board), random))]);
        }
      }
    };
    await Promise.all(Array.from({ length: TABLES }, playUntilDeath));
    disarm();

    program = await startProgram(discord, { cwd });
    for (const { ann, board } of played) {
      const shown = discord.messages.latest(board);
      // A click on the first copy of the board makes no move once there has been one, and draws what is stored.
      const stored = await ann.click(board, 0).reply();
      expect(cellsOf(stored)).toMatch(continuationOf(shown));
      expect(countMarks(stored) - countMarks(shown)).toBeLessThanOrEqual(isClosed(shown) ? 0 : 2);
      checked += countMarks(shown);
    }
  }
  expect(checked).toBeGreaterThan(KILLS * TABLES);
});

test.runIf(hasPrlimit)('when the disk is full the player is told, and the game is unchanged', async () => {
  const discord = await startDiscord();
  const program = await startProgram(discord);
  const limitFiles = (size) => spawnSync('prlimit', [`--pid=${program.child.pid}`, `--fsize=${size}:`]);
  const { ann } = discord.table();
  const board = await solo(ann, [4]);

  limitFiles(0);
  expect(await privately(ann.press(board, openCellsOf(board)[0]))).toContain('try again in a moment');
  limitFiles('unlimited');
  expect(cellsOf(await ann.type('tictactoe board'))).toBe(cellsOf(board));
  await start(discord.table().ann);
});
