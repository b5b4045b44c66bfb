import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { ROOT } from '../support/process.js';
import { run } from './run.js';

const listing = await run(ROOT, ['tar', '-tzf', inject('tarball')]);
const files = listing
  .trim()
  .replaceAll(/^package\//gm, '')
  .split('\n');

test('the tarball holds the build, every locale and the licence', () => {
  const locales = readdirSync(join(ROOT, 'locales')).map((name) => `dist/locales/${name}`);
  const wanted = [
    'index.js',
    'dist/src/cli.js',
    'locales/en.json',
    'dist/src/index.d.ts',
    'examples/coins/bot.mjs',
    'LICENSE',
    '.env.example',
    ...locales,
  ];
  expect(wanted.filter((file) => !files.includes(file))).toEqual([]);
});

test('it holds no tests, source, token or data', () => {
  const unwanted = /(^|\/)(test|bench|data|node_modules)\/|(^|\/)\.env$|(?<!\.d)\.ts$/;
  expect(files.filter((file) => unwanted.test(file))).toEqual([]);
});
