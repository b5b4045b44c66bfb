// The built package, as a consumer's own process loads it.
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Process, ROOT, TSC } from '../support/process.js';
import { scratchFolder } from '../support/scratch.js';
import { TYPED_HOST } from './typed-host.js';

function consumer(files) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/tictactoe-bot'), 'junction');
  for (const name of ['discord.js', '@types']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name), 'junction');
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** Resolves to the output of a process that must end by itself, and well. */
async function run(cwd, ...args) {
  const node = new Process(args, { cwd });
  expect(await node.exited, node.output).toBe(0);
  return node.output;
}

test.each([
  ['main.mjs', 'await import'],
  ['main.cjs', 'require'],
])('%s gets exactly the promised exports', async (file, load) => {
  const script = `for (const name of ['tictactoe-bot', 'tictactoe-bot/engine']) {
    console.log(Object.keys(${load}(name)).join(' '));
  }`;
  expect((await run(consumer({ [file]: script }), file)).split('\n')).toEqual([
    'commandsFor createTicTacToe',
    'LEVELS VARIANTS analyse chooseMove draw judge legalMoves outcomeOf play puzzleOf seededRandom startPosition toMove',
    '',
  ]);
});

test('importing reads no .env, installs no handler and opens nothing', async () => {
  const folder = consumer({
    '.env': 'DISCORD_TOKEN=secret',
    'main.cjs': `
      const state = () => [{ ...process.env }, process.eventNames(), process.getActiveResourcesInfo()];
      // Node.js opens these when they are first looked at.
      void [process.stdout, process.stderr];
      const before = state();
      require('tictactoe-bot');
      require('node:assert').deepStrictEqual(state(), before);
      console.log(Object.keys(require.cache).filter((file) => /node_modules.(dotenv|libsql|pg|discord\\.js)\\b/.test(file)));`,
  });
  expect(await run(folder, 'main.cjs')).toBe('[]\n');
  expect(readdirSync(folder).sort()).toEqual(['.env', 'main.cjs', 'node_modules']);
});

test('an instance installs no signal handler, ignores DATABASE_URL, and keeps no process alive', async () => {
  const folder = consumer({
    'main.cjs': `process.env.DATABASE_URL = 'other.db';
      require('tictactoe-bot').createTicTacToe().then(() => {
        console.log(['SIGINT', 'SIGTERM', 'uncaughtException'].map((name) => process.listenerCount(name)).join());
      });`,
  });
  expect(await run(folder, 'main.cjs')).toBe('0,0,0\n');
  expect(readdirSync(join(folder, 'data'))).toContain('tictactoe.db');
});

test('the engine loads nothing but the rules, the judge, the opponents and the puzzles', async () => {
  const folder = consumer({
    'hooks.mjs': `import { writeSync } from 'node:fs';
      export const load = (url, context, next) => (writeSync(1, url + '\\n'), next(url, context));`,
    'main.mjs': `import { register } from 'node:module';
      register('./hooks.mjs', import.meta.url);
      const { chooseMove, startPosition, VARIANTS } = await import('tictactoe-bot/engine');
      for (const variant of VARIANTS) chooseMove(startPosition(variant), variant === 'ultimate' ? 'easy' : 'perfect');`,
  });
  const files = (await run(folder, '--no-warnings', 'main.mjs')).split('\n').filter((url) => url.startsWith('file:'));
  expect(files.filter((url) => !/\/dist\/src\/(rules|judge|opponents|puzzles\/engine|support)\//.test(url))).toEqual([
    expect.stringMatching(/\/engine\.js$/),
  ]);
});

test('the types compile for a consumer, as an ES module and as CommonJS', async () => {
  const folder = consumer({ 'host.mts': TYPED_HOST, 'host.cts': TYPED_HOST });
  const flags = '--noEmit --strict --skipLibCheck --module nodenext --types node host.mts host.cts'.split(' ');
  expect(await run(folder, TSC, ...flags)).toBe('');
});
