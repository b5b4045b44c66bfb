import { expect, test } from 'vitest';
import { judge } from '../../src/engine.js';
import { describeUnreadable, describeVerdict } from '../../src/judge/judge.js';
import { Languages } from '../../src/language/languages.js';
import { textOf } from '../fake-discord/view.js';
import { cellsOf } from '../support/boards.js';
import { privately, publicly } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const t = new Languages().translator('en');

test.each([
  ['120 010 002', undefined, 'X.OOXOOO.'],
  ['120 010 002', '120', 'XO..X...O'],
  ['120 010 002', '１２０', 'XO..X...O'],
  ['000 000 000', '120', '.........'],
  ['12. .1. ..2', '120', 'XO..X...O'],
  ['1 2 3\n3 1 3\n3 3 2', '123', 'XO..X...O'],
  ['1|2|3\n2|1|3\n3|3|3', '123', 'XO.OX....'],
  ['1 0 -1\n-1 1 -1\n-1 -1 0', '1,0,-1', 'XO..X...O'],
  ['0 0 0\n0 1 0\n0 0 0', '1,-1,0', '....X....'],
  ['7.0,8.0,9.0\n9.0,7.0,9.0\n9.0,9.0,8.0', '789', 'XO..X...O'],
])('%j with the digits %s is %s, and the verdict names the digits', (text, digits, cells) => {
  const verdict = judge(text, { digits });
  expect(cellsOf(verdict.board)).toBe(cells);
  expect(verdict.digits).toBe(digits?.normalize('NFKC') ?? '102');
});

test.each(['XO. .X. ..O', 'X0. .X. ..0', '.........', 'XO3 4X6 78O'])('a verdict on %s names no digits', (text) => {
  expect(Object.keys(judge(text))).toEqual(['board', 'misere', 'winner', 'line', 'finished', 'unreachable']);
});

test.each([
  ['120 010 002', '102', '120'],
  ['102 212 220', '120', '102'],
  ['102 212 220', '102', undefined],
  ['111 111 120', '102', undefined],
  ['1 0 -1 -1 1 -1 -1 -1 0', '102', '1,0,-1'],
  ['-1 0 0 0 0 0 0 0 0', '102', '-1,1,0'],
  ['1 -1 0 0 1 0 0 0 0', '102', undefined],
  // Both readings of this board can be reached.
  ['121 020 201', '120', undefined],
])('%s read as %s suggests %s', (text, digits, suggested) => {
  expect(judge(text, { digits }).suggestedDigits).toBe(suggested);
});

test('the verdict says how the digits were read, and how else they could be', () => {
  expect(describeVerdict(t, judge('120 010 002')).slice(-2)).toEqual([
    'I read 1 as X, 0 as O and 2 as an empty cell.',
    expect.stringMatching(/if 1 is X, 2 is O and 0 is an empty cell\..*digits option to 120\.$/),
  ]);
});

test('a board with a -1 says how it was read, and is refused if the digits give 1 to O', () => {
  expect(describeVerdict(t, judge('1 -1 0 0 1 0 0 0 0')).at(-1)).toBe('I read 1 as X, -1 as O and 0 as an empty cell.');
  expect(judge('1 -1 0 0 1 0 0 0 0', { digits: '012' })).toHaveProperty('error');
});

test('a zero among letters is no O once the digits make it an empty cell', () => {
  const refusal = judge('X00 0O0 000', { digits: '120' });
  expect(refusal.error).toBe('mixedSigns');
  expect(describeUnreadable(t, refusal, '120')).toContain('1 for X, 2 for O and 0 for an empty cell');
});

test.each(['', '12', '112', '1200', 'xo.', '1,-1,-1', '1,-2,0'])('the digits %j are an error', (digits) => {
  expect(() => judge('XO. .X. ..O', { digits })).toThrow(/three different digits/);
});

test('/tictactoe judge takes the digits too', async () => {
  const { ann } = await startWorld();
  const type = (digits) => ann.type('tictactoe judge', { board: '222 110 100', digits });
  expect(textOf(await publicly(type('120')))).toMatch(/O wins.*I read 1 as X, 2 as O and 0 as an empty cell/s);
  expect(await privately(type('11'))).toContain('three different digits');
});
