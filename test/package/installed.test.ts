// The tarball, installed in an empty project with install scripts off.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { registered } from '../library/host.js';
import { TYPED_HOST } from '../library/typed-host.js';
import { freePort, TSC } from '../support/process.js';
import { startDiscord, startProgram } from '../support/program.js';
import { loseToPerfect } from './game.js';
import { run } from './run.js';

const consumer = inject('consumer');
const bin = join(consumer, 'node_modules/.bin/tictactoe-bot');

test('the program plays a game', async () => {
  const discord = await startDiscord();
  const program = await startProgram(discord, { command: bin, args: [] });
  await loseToPerfect(discord);
  expect(await program.stop('SIGTERM')).toBe(0);
});

test('the library plays a game in the minimal host', async () => {
  const host = join(consumer, 'host.mjs');
  cpSync(join(consumer, 'node_modules/tictactoe-bot/examples/minimal.mjs'), host);
  const discord = await startDiscord();
  const program = await startProgram(discord, { args: [host] });
  await registered(discord);
  await loseToPerfect(discord);
  await program.prints(/ended: line, won by O/);
});

test('play and judge work', async () => {
  const moves = '1\n11\n21\n12\n22\n13\n0\n';
  expect(await run(consumer, [bin, 'play', '--two-players', '--language', 'en'], { input: moves })).toMatch(/X wins/);
  expect(await run(consumer, [bin, 'judge', '--language', 'de'], { input: 'XX. OOO X..' })).toMatch(/O gewinnt/);
});

test('require loads the library and the engine', async () => {
  const script = `typeof require('tictactoe-bot').createTicTacToe + require('tictactoe-bot/engine').judge('XXX OO. ...').winner`;
  expect(await run(consumer, [process.execPath, '--print', script])).toBe('functionX\n');
});

/** Compiles the source as an ES module and as CommonJS, and resolves to the complaints. */
function compile(source, ...flags) {
  const files = ['typed.mts', 'typed.cts'];
  for (const name of files) writeFileSync(join(consumer, name), source);
  const tsc = [process.execPath, TSC];
  return run(consumer, [...tsc, '--noEmit', '--strict', '--module', 'nodenext', ...flags, ...files]);
}

test('the types resolve from an ES module and from CommonJS', async () => {
  expect(await compile(TYPED_HOST, '--skipLibCheck', '--types', 'node')).toBe('');
});

// skipLibCheck, which the dependencies of discord.js need, would turn a missing file or package into `any`.
test('the declarations name nothing that is not installed', async () => {
  expect(await compile("export * from 'tictactoe-bot'; export * from 'tictactoe-bot/engine';")).toBe('');
});

test('with the start command for Heroku and Koyeb, the bot answers on PORT', async () => {
  const [, settings] = /^(METRICS_HOST=.*) node index\.js$/m.exec(readFileSync('docs/deploying.md', 'utf8'));
  const PORT = await freePort();
  const command = `exec env ${settings.replace('0.0.0.0', '127.0.0.1')} node "$0"`;
  const main = join(consumer, 'node_modules/tictactoe-bot/index.js');
  await startProgram(await startDiscord(), { command: 'sh', args: ['-c', command, main], env: { PORT } });
  expect((await fetch(`http://127.0.0.1:${PORT}/healthz`)).status).toBe(200);
});
