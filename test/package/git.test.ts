import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { inject, test } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { playWith } from './game.js';
import { installInto } from './run.js';

test('installed from a git URL, it builds itself, and plays alone and inside a host', async () => {
  const folder = scratchFolder();
  await installInto(folder, ['--omit=dev', inject('gitUrl')]);
  await playWith({ command: join(folder, 'node_modules/.bin/tictactoe-bot'), args: [] });

  const host = join(folder, 'host.mjs');
  cpSync(join(folder, 'node_modules/tictactoe-bot/examples/minimal.mjs'), host);
  await playWith({ args: [host] });
});
