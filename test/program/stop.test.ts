import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isCallback } from '../fake-discord/api.js';
import { BAD_GATEWAY } from '../fake-discord/errors.js';
import { cellsOf, countMarks, openCellsOf } from '../fake-discord/view.js';
import { spawnProgram, startDiscord, startProgram } from '../support/program.js';
import { folderWith } from './support.js';

// Windows has no signals that one process can send to another.
const onPosix = test.skipIf(process.platform === 'win32');

onPosix.each(['SIGINT', 'SIGTERM'])('%s finishes the answer in flight and closes the database', async (signal) => {
  const discord = await startDiscord();
  const program = await startProgram(discord);
  const { ann } = discord.table();
  const board = await ann.type('tictactoe start');
  const holding = discord.api.hold(isCallback);
  const answer = ann.press(board, 4);
  const release = await holding;

  program.stop(signal);
  await program.prints(/Stopping/);
  // Under npm a signal arrives twice.
  program.stop(signal);
  // Only a process that is still there can send the answer a second time.
  release(BAD_GATEWAY);

  const shown = await answer;
  expect(cellsOf(shown)[4]).toBe('X');
  expect(await program.exited).toBe(0);

  // Once closed, the one file holds everything.
  const cwd = folderWith();
  copyFileSync(join(program.cwd, 'data', 'tictactoe.db'), join(cwd, 'moved.db'));
  await startProgram(discord, { cwd, env: { DATABASE_URL: 'moved.db' } });
  expect(countMarks(await ann.press(shown, openCellsOf(shown)[0]))).toBe(4);
});

onPosix('a signal also ends the wait for Discord', async () => {
  const discord = await startDiscord();
  discord.stop();
  const program = spawnProgram(discord);
  await program.prints(/cannot be reached/);
  expect(await program.stop('SIGTERM')).toBe(0);
});
