// What people are told when the package cannot run at all.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { explainLoadFailure } from '../../src/store/drivers/sqlite-connection.js';
import { Process, ROOT } from '../support/process.js';
import { scratchFolder } from '../support/scratch.js';

const LAUNCHER = 'bin/tictactoe-bot.cjs';
const BUILD = 'scripts/build.mjs';

/** Runs a script in a package that was never built. Resolves to its exit code and output. */
async function runUnbuilt(script, { version = '20.19.0', hasSource = true, env } = {}) {
  const cwd = scratchFolder();
  for (const path of ['bin', 'package.json', BUILD]) cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  if (hasSource) cpSync(join(ROOT, 'src/cli.ts'), join(cwd, 'src/cli.ts'));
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
  // Without a PATH there is no npm with which to fetch the build's tool.
  expect(await runUnbuilt(BUILD, { env: { PATH: '/nowhere' } })).toMatch(/^1 .*could not fetch it/s);
  expect(await runUnbuilt(BUILD, { env: { npm_config_global: 'true' } })).toMatch(/^1 .*npm pack/);
});

test('a build of other source is never run', async () => {
  const cwd = scratchFolder();
  for (const path of ['bin', 'index.js', 'package.json'])
    cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  for (const folder of ['src', 'commands', 'locales', 'dist/src']) mkdirSync(join(cwd, folder), { recursive: true });
  writeFileSync(join(cwd, 'dist/src/cli.js'), "console.log('running');");
  writeFileSync(join(cwd, 'src/cli.ts'), 'old');
  createRequire(import.meta.url)(join(cwd, 'bin/freshness.cjs')).markFresh();
  const start = async () => {
    const node = new Process(['index.js'], { cwd });
    return `${await node.exited} ${node.output}`;
  };

  writeFileSync(join(cwd, 'src/.cli.ts'), "an editor's copy");
  expect(await start()).toBe('0 running\n');
  writeFileSync(join(cwd, 'src/cli.ts'), 'new');
  expect(await start()).toMatch(/^78 .*changed since it was built.*npm install/);
});

test.each([
  ['win32 x64', 'ERR_DLOPEN_FAILED', 'Visual C++ Redistributable'],
  ['win32 arm64', 'MODULE_NOT_FOUND', 'x64 version of Node.js'],
  ['freebsd x64', undefined, 'not made for freebsd x64'],
  ['linux x64', 'MODULE_NOT_FOUND', 'Delete node_modules'],
  ['linux arm', 'ERR_DLOPEN_FAILED', 'C library'],
])('a libsql that does not load on %s with %s comes with its fix', (system, code, fix) => {
  const { message } = explainLoadFailure(Object.assign(new Error('No module.\r\nRequire stack:'), { code }), system);
  expect(message).toMatch(/^SQLite cannot be loaded \(No module.\)\. .* postgres:\/\/ URL\.$/);
  expect(message).toContain(fix);
});
