import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { Languages } from '../../src/language/languages.js';
import { judgeCommand } from '../../src/terminal/judge.js';
import { playCommand } from '../../src/terminal/play.js';
import { run } from './fake.js';

const COMMANDS = { play: playCommand, judge: judgeCommand };

test.each([
  ['play', '--variant classic|4x4|5x5|misere|vanishing|ultimate'],
  ['judge', '--each-line'],
])('%s has --help and --version', async (name, option) => {
  const { code, out } = await run(COMMANDS[name], ['--help']);
  expect(code).toBe(0);
  expect(out).toContain(`Usage: tictactoe-bot ${name}`);
  expect(out).toContain(option);
  expect(await run(COMMANDS[name], ['--version'])).toEqual({ code: 0, out: `${manifest.version}\n`, err: '' });
});

test.each([
  ['judge --jsno', 'There is no option --jsno.'],
  ['judge --json=no', '--json takes no value.'],
  ['judge a b', '“b” is one too many'],
  ['judge --digits 112', 'three different digits'],
  ['judge -x', 'There is no option -x.'],
  ['play now', '“now” is one too many'],
  ['play --variant', '--variant needs a value.'],
  ['play --marks --two-players', '--marks needs a value.'],
  ['play --first you', 'Choose one of these: me, opponent, random.'],
  ['play --seed 1.5', 'whole number'],
  ['play --two-players --difficulty hard', 'there is no bot'],
  ...['*', '*#+', 'xX', '|#', '❌⭕', '甲乙', '\u001bX'].map((signs) => [
    `play --marks ${signs}`,
    'two different signs',
  ]),
])('%j is wrong usage', async (line, complaint) => {
  const [name, ...args] = line.split(' ');
  expect(await run(COMMANDS[name], args)).toEqual({ code: 2, out: '', err: expect.stringContaining(complaint) });
});

const languages = new Languages();

test.each(languages.codes)('%s is chosen by --language, then LC_ALL, then LANG', async (code) => {
  const draw = languages.translator(code)('judge.draw');
  const locale = `${code.replace('-', '_')}.UTF-8`;
  for (const [args, env] of [
    [['--language', code], { LC_ALL: 'de_DE' }],
    [[], { LC_ALL: locale, LANG: 'de_DE' }],
    [[], { LC_ALL: '', LANG: locale }],
  ]) {
    expect((await run(judgeCommand, args, 'XOXXOOOXX', env)).out).toContain(draw);
  }
});

test('a language that is missing falls back to English', async () => {
  expect((await run(judgeCommand, [], 'XOXXOOOXX', { LANG: 'C.UTF-8' })).out).toContain('Draw.');
});
