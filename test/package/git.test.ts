import { join } from 'node:path';
import { inject, test } from 'vitest';
import { startDiscord, startProgram } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';
import { examplesIn, startExample, writeExample } from './docs.js';
import { loseToPerfect } from './game.js';
import { installInto } from './run.js';

test('installed from a git URL, it builds itself and plays a game, alone and inside a host', async () => {
  const folder = scratchFolder();
  await installInto(folder, ['--omit=dev', inject('gitUrl')]);
  const discord = await startDiscord();
  await startProgram(discord, { command: join(folder, 'node_modules/.bin/tictactoe-bot'), args: [] });
  await loseToPerfect(discord);

  const hosted = await startDiscord();
  await startExample(hosted, writeExample(folder, examplesIn('embedding.md')['Add the game']), ['tictactoe']);
  await loseToPerfect(hosted);
});
