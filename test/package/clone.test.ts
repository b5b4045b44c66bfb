// A clone of the repository, installed in each of the ways that panels, platforms and people use.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { playWith } from './game.js';
import { npmInstall, run } from './run.js';
import { installTool } from './tools.js';

async function clone() {
  const folder = scratchFolder();
  await run(folder, ['git', 'clone', '--quiet', inject('gitUrl').replace('git+', ''), '.']);
  return folder;
}

test('a production install builds and plays, and never runs its build once the source has changed', async () => {
  const cwd = await clone();
  await npmInstall(cwd, [], { env: { NODE_ENV: 'production' } });
  expect(existsSync(join(cwd, 'node_modules/vitest'))).toBe(false);
  await playWith({ cwd, args: ['index.js'] });

  const source = join(cwd, 'src/cli.ts');
  writeFileSync(source, readFileSync(source, 'utf8').replace('Usage:', 'Pulled:'));
  const help = () => run(cwd, [process.execPath, 'index.js', '--help']);
  await expect(help()).rejects.toThrow('changed since it was built');
  await npmInstall(cwd, ['--omit=dev']);
  expect(await help()).toMatch(/^Pulled:/);
});

test('after a plain install it plays under ts-node, as on Pterodactyl', async () => {
  const cwd = await clone();
  await npmInstall(cwd, []);
  await playWith({ cwd, command: await installTool('ts-node'), args: ['--esm', 'index.js'] });
});

test('installed by pnpm, it plays', async () => {
  const cwd = await clone();
  await run(cwd, [await installTool('pnpm'), 'install']);
  await playWith({ cwd, args: ['index.js'] });
});

test('installed and run by Bun, it plays alone and inside a host', async () => {
  const [cwd, bun] = [await clone(), await installTool('bun')];
  await run(cwd, [bun, 'install']);
  await playWith({ cwd, command: bun, args: ['index.js'] });
  await playWith({ command: bun, args: [join(cwd, 'examples/minimal.mjs')] });
});
