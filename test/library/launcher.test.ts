// What people are told when the package cannot run at all.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Process, ROOT } from '../support/process.js';
import { scratchFolder } from '../support/scratch.js';

const LAUNCHER = 'bin/tictactoe-bot.cjs';
const BUILD = 'scripts/build.mjs';

/** Runs a script in a package that was never built. Resolves to its exit code and output. */
async function runUnbuilt(script, { version = '20.19.0', hasSource = true, env } = {}) {
  const cwd = scratchFolder();
  for (const path of ['bin', BUILD]) cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  if (hasSource) mkdirSync(join(cwd, 'src'));
  writeFileSync(join(cwd, 'pose.cjs'), `Object.defineProperty(process.versions, 'node', { value: '${version}' });`);
  const node = new Process(['--require', './pose.cjs', script], { cwd, env });
  return `${await node.exited} ${node.output}`;
}

test.each([LAUNCHER, BUILD])('%s refuses a Node.js that is too old, in one line', async (script) => {
  for (const version of ['18.20.5', '20.18.3']) {
    expect(await runUnbuilt(script, { version })).toMatch(/^78 tictactoe-bot needs Node.js 20.19 or later.*\n$/);
  }
  expect(await runUnbuilt(script, { version: '22.0.0' })).not.toContain('needs Node.js');
});

test('a missing build comes with the fix that fits how it was installed', async () => {
  expect(await runUnbuilt(LAUNCHER)).toMatch(/^78 .*npm run build\n$/);
  expect(await runUnbuilt(LAUNCHER, { hasSource: false })).toMatch(/^78 .*install scripts on/);
  expect(await runUnbuilt(BUILD)).toMatch(/^1 .*--include=dev\n$/);
  expect(await runUnbuilt(BUILD, { env: { npm_config_global: 'true' } })).toMatch(/^1 .*npm pack/);
});
