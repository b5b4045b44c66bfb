import { expect, test } from 'vitest';
import { describeUnreadable, describeVerdict, drawVerdict, judge } from '../../src/judge/judge.js';
import { Languages } from '../../src/language/languages.js';

const t = new Languages().translator('en');

test.each([
  ['..X/OX./XO.', false, ['X wins with the line from row 1, column 3 to row 3, column 1.']],
  ['XXX/OO./...', true, ['O wins, because X made the line from row 1, column 1 to row 1, column 3.']],
  ['XOX/XOO/OXX', false, ['Draw.']],
  ['X../.O./...', false, ['No winner yet.']],
  ['XX./XO./.XX', false, ['No winner yet.', expect.stringContaining('it has 5 X and 1 O')]],
  ['XXX/OOO/...', false, ['There is no winner: both X and O have a line.', expect.stringContaining('No game can')]],
])('%s (misère: %s) is put into words', (text, misere, lines) => {
  expect(describeVerdict(t, judge(text, { misere }))).toEqual(lines);
});

test.each([
  ['XX./OO./...', { value: 'win', best: [2] }, /X is to move, and can force a win.*The move .*: \(1, 3\)$/],
  ['.../.X./...', { value: 'draw', best: [0, 2, 6, 8] }, /O is to move.*draw.*: \(1, 1\) \(1, 3\) \(3, 1\) \(3, 3\)$/],
  ['XOX/XOO/O..', { value: 'draw', best: [7] }, /: \(3, 2\)$/],
  ['.../.../...', { value: 'draw', best: [0, 1, 2, 3, 4, 5, 6, 7, 8] }, /Every move keeps that result\.$/],
  ['XOX/.X./O..', { value: 'loss', best: [3, 5, 7, 8] }, /every move loses against best play\.$/],
])('the analysis of %s follows the result', (text, analysis, expected) => {
  expect(describeVerdict(t, judge(text), analysis).join(' ')).toMatch(expected);
});

test('the drawing brackets the line', () => {
  expect(drawVerdict(judge('XXX/OO./...'))).toContain('1  [X]|[X]|[X]\n');
});

test.each([
  ['', 'I found no board.'],
  ['X', 'I found 1 cell,'],
  ['XOXO XOXO', 'I found 8 cells,'],
  ['XO/XOXO/OXO', 'Row 1 has 2 cells, but every row of this board needs 3.'],
  ['XO\n X\nO X', 'which of the spaces are empty cells'],
  [',,\nx,o,\n,x,\n,,', 'which of the fields belong to the board'],
  ['0XO/OXX/XOO', 'could be an O, or the number of an empty cell'],
  ['-1-1-1-1-1-1-110', 'could be one cell, or an empty cell and a 1'],
  ['XOX/OZO/XOX', '“Z” in row 2, column 2'],
  ['XOX/O1O/XOX', '“1” in row 2, column 2 does not go with the others'],
  ['X'.repeat(1001), 'The limit is 1000 characters.'],
])('a refusal names its cause (%#)', (text, cause) => {
  expect(describeUnreadable(t, judge(text))).toContain(cause);
});

test.each([
  ['\u001bc', '(U+001B)c'],
  ['\u202e', '(U+202E)'],
  ['\u3164', '(U+1160)'],
  ['\\', '(U+005C)'],
  ['@everyone', '(U+0040)everyone'],
  ['~~a~~', '(U+007E)(U+007E)a(U+007E)(U+007E)'],
  ['z'.repeat(900), `${'z'.repeat(12)}…`],
  ['😀', '😀'],
])('a quoted sign is harmless (%#)', (sign, shown) => {
  expect(describeUnreadable(t, judge(`x,${sign},o`))).toContain(`“${shown}”`);
});

test.each(['*', '#', '@'])('the single sign %s is quoted as it was typed', (sign) => {
  expect(describeUnreadable(t, judge(`XO${sign}/OXO/XOX`))).toContain(`“${sign}”`);
});
