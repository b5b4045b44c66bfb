// A host that esbuild has bundled, with this package inside the bundle.
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, inject, test } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { playWith } from './game.js';
import { run } from './run.js';

const consumer = inject('consumer');

const HOST = `
  const { Client } = require('discord.js');
  const client = new Client({ intents: ['Guilds'], rest: { api: process.env.DISCORD_API_URL } });
  require('tictactoe-bot').createTicTacToe().then((ticTacToe) => {
    ticTacToe.attach(client);
    return client.login(process.env.DISCORD_TOKEN);
  }).then(() => console.log('Connected to Discord.'));`;

/** Any bundle of discord.js that is an ES module needs this line. */
const DEFINE_REQUIRE = "const require = (await import('node:module')).createRequire(import.meta.url);";

async function bundle(contents, outfile, options = {}) {
  await build({ stdin: { contents, resolveDir: consumer }, bundle: true, platform: 'node', outfile, ...options });
  return outfile;
}

test.each([
  ['host.cjs', { format: 'cjs' }],
  ['host.mjs', { format: 'esm', minify: true, banner: { js: DEFINE_REQUIRE } }],
])('the bundle %s plays a game', async (name, options) => {
  await playWith({ args: [await bundle(HOST, join(consumer, 'out', name), options)] });
});

test('away from the installed package, a bundled engine works and a bundled game says what to install', async () => {
  const folder = scratchFolder();
  const runBundled = async (source) => run(folder, [process.execPath, await bundle(source, join(folder, 'main.cjs'))]);
  expect(await runBundled("console.log(require('tictactoe-bot/engine').judge('XXX OO. ...').winner)")).toBe('X\n');
  await expect(runBundled("require('tictactoe-bot').createTicTacToe()")).rejects.toThrow(
    'in the folder where the bundle runs',
  );
});
