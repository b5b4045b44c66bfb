import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const BASE = ['support', 'rules', 'language'];
const CORE = [...BASE, 'opponents', 'scheduler', 'games', 'records'];

/** What each folder of `src/` may import, besides itself. Biome forbids cycles. */
const MAY_IMPORT = {
  support: [],
  rules: [],
  language: ['support'],
  opponents: BASE,
  judge: [...BASE, 'opponents'],
  terminal: [...BASE, 'opponents', 'judge', 'puzzles/engine'],
  scheduler: ['support'],
  games: [...BASE, 'opponents', 'scheduler'],
  records: [...BASE, 'opponents', 'games'],
  store: CORE,
  discord: [...CORE, 'store'],
  puzzles: [...CORE, 'store', 'discord'],
  tournaments: [...CORE, 'store', 'discord'],
  bans: [...CORE, 'store', 'discord'],
  history: [...CORE, 'store', 'discord'],
  library: [...CORE, 'store', 'discord', 'bans', 'history', 'puzzles', 'tournaments'],
  program: [...CORE, 'store', 'discord', 'history', 'terminal'],
};

function importsOf(folder) {
  const files = readdirSync(`src/${folder}`, { recursive: true }).filter((file) => file.endsWith('.ts'));
  return files.flatMap((file) => {
    const path = `src/${folder}/${file.replaceAll('\\', '/')}`;
    const targets = [...readFileSync(path, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)].map(([, name]) => name);
    return targets.map((name) => (name.startsWith('.') ? posix.join(posix.dirname(path), name) : name));
  });
}

const folders = readdirSync('src', { withFileTypes: true }).filter((entry) => entry.isDirectory());

test.each(folders.map(({ name }) => name))('imports in %s run one way', (folder) => {
  const allowed = [folder, ...MAY_IMPORT[folder]].map((name) => `src/${name}/`);
  const ours = importsOf(folder).filter((path) => /^(src|commands)\//.test(path));
  expect(ours.filter((path) => !allowed.some((prefix) => path.startsWith(prefix)))).toEqual([]);
});

test("the puzzles' engine needs no more than the opponents do, so it loads neither Discord nor a database", () => {
  const allowed = [...BASE, 'opponents', 'puzzles/engine'].map((name) => `src/${name}/`);
  expect(
    importsOf('puzzles/engine').filter((path) => !['node:', ...allowed].some((prefix) => path.startsWith(prefix))),
  ).toEqual([]);
});

test('the rules import nothing else, and the games know neither Discord nor SQL', () => {
  expect(importsOf('rules').filter((path) => !path.startsWith('src/rules/'))).toEqual([]);
  expect(importsOf('games').filter((path) => /discord|libsql|^pg/.test(path))).toEqual([]);
});
