// What a hosting panel does: unpack an archive, a plain `npm install`, then `npm start` or a main file.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { startDiscord, startProgram } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';
import { loseToPerfect, playWith } from './game.js';
import { npmInstall, run } from './run.js';
import { installTool } from './tools.js';

test('the unpacked tarball installs no development tool and nothing to compile, and plays a game', async () => {
  const cwd = scratchFolder();
  await run(cwd, ['tar', '-xzf', inject('tarball'), '--strip-components=1']);
  await npmInstall(cwd, []);

  const { packages } = JSON.parse(readFileSync(join(cwd, 'package-lock.json'), 'utf8'));
  expect(Object.keys(packages).filter((name) => packages[name].hasInstallScript || packages[name].dev)).toEqual([]);

  const discord = await startDiscord();
  // Killing npm would leave the bot running, so the bot prints its own id.
  writeFileSync(join(cwd, 'pid.cjs'), "console.log('process id %d.', process.pid);");
  const npm = await startProgram(discord, {
    cwd,
    command: 'npm',
    args: ['start', '--no-update-notifier', '--node-options=--require ./pid.cjs'],
  });
  const [, pid] = await npm.prints(/process id (\d+)\./);
  onTestFinished(() => process.kill(Number(pid), 'SIGKILL'));
  await loseToPerfect(discord);

  await playWith({ cwd, args: ['index.js'], env: { DATABASE_URL: ':memory:' } });
  await playWith({
    cwd,
    command: await installTool('ts-node'),
    args: ['--esm', 'index.js'],
    env: { DATABASE_URL: ':memory:' },
  });
});
