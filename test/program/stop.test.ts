import { copyFileSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isCallback } from '../fake-discord/api.js';
import { BAD_GATEWAY } from '../fake-discord/errors.js';
import { cellsOf, countMarks, openCellsOf } from '../fake-discord/view.js';
import { BIN, freePort, ROOT } from '../support/process.js';
import { spawnProgram, startDiscord, startProgram } from '../support/program.js';
import { startBot } from './in-process.js';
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
  await startBot(discord, { cwd, env: { DATABASE_URL: join(cwd, 'moved.db') } });
  expect(countMarks(await ann.press(shown, openCellsOf(shown)[0]))).toBe(4);
});

onPosix.each(['npm start', 'npx --no --offline tictactoe-bot'])('a signal to %s stops the bot', async (line) => {
  const [command, ...args] = line.split(' ');
  const discord = await startDiscord();
  // Not in the checkout, which may have a .env of its own.
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const cwd = folderWith({ 'package.json': JSON.stringify({ scripts }) });
  mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
  symlinkSync(BIN, join(cwd, 'node_modules/.bin/tictactoe-bot'));
  symlinkSync(join(ROOT, 'bin'), join(cwd, 'bin'));
  const env = { npm_config_update_notifier: 'false' };
  const npm = await startProgram(discord, { command, args, cwd, env });

  // The output ends only when the bot, which shares it, has gone too.
  await npm.stop('SIGTERM');

  expect(npm.output).toContain('Stopping.');
});

onPosix('a signal also ends the wait for Discord', async () => {
  const discord = await startDiscord({ port: await freePort() });
  discord.stop();
  const program = spawnProgram(discord);
  await program.prints(/cannot be reached/);
  expect(await program.stop('SIGTERM')).toBe(0);
});
