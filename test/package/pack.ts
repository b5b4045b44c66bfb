// Packing rebuilds dist/, so it happens in a copy, where it cannot disturb other tests or a running bot.
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../support/process.js';
import { installInto, run } from './run.js';

export async function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), 'tictactoe-package-'));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  try {
    const copy = join(folder, 'copy');
    await commitCopy(copy);
    provide('gitUrl', `git+${pathToFileURL(copy)}`);

    const tarball = join(folder, 'package.tgz');
    cpSync(await pack(copy), tarball);
    provide('tarball', tarball);

    const consumer = join(folder, 'consumer');
    await installInto(consumer, ['--ignore-scripts', tarball]);
    provide('consumer', consumer);
  } catch (error) {
    remove();
    throw error;
  }
  return remove;
}

/** A repository of the working tree as it is now, uncommitted changes included. */
async function commitCopy(copy) {
  const listing = await run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of listing.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(copy, file));
  }
  const git = ['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  await run(copy, [...git, 'init']);
  await run(copy, [...git, 'add', '.']);
  await run(copy, [...git, 'commit', '--quiet', '--no-verify', '--message', 'Copy']);
}

async function pack(copy) {
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  // What running the bot and the examples leaves behind, and the tarball must not give away.
  for (const folder of [copy, join(copy, 'examples')]) {
    mkdirSync(join(folder, 'data'));
    writeFileSync(join(folder, 'data/tictactoe.db'), '');
    writeFileSync(join(folder, '.env'), 'DISCORD_TOKEN=secret');
  }
  const output = await run(copy, ['npm', 'pack']);
  // Packing changes package.json for a moment, and must put it back.
  await run(copy, ['git', 'diff', '--exit-code']);
  return join(copy, output.trim().split('\n').at(-1));
}
