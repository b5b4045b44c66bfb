import fc from 'fast-check';
import { expect, test } from 'vitest';
import { draw } from '../../src/rules/drawing.js';
import { cellIn } from '../../src/rules/nested.js';
import { after, anyPosition } from '../support/boards.js';

const lines = (position) => draw(position).split('\n');

test('a classic board has numbered rows and columns', () => {
  expect(lines(after('classic', [0, 1, 4, 8]))).toEqual([
    '    1   2   3',
    '1   X | O |',
    '   ---|---|---',
    '2     | X |',
    '   ---|---|---',
    '3     |   | O',
  ]);
});

test('the winning line stands in brackets', () => {
  expect(lines(after('classic', [0, 3, 1, 4, 2]))[1]).toBe('1  [X]|[X]|[X]');
});

test('marks that are about to vanish are in lower case', () => {
  expect(lines(after('vanishing', [0, 1, 2, 4, 3]))[1]).toBe('1   x | O | X');
});

test('ultimate fills in a won small board and brackets the one in play', () => {
  const moves = [cellIn(0, 3), cellIn(3, 0), cellIn(0, 4), cellIn(4, 0), cellIn(0, 5)];
  expect(lines(after('ultimate', moves)).slice(0, 6)).toEqual([
    '   1 2 3   4 5 6   7 8 9',
    '1 *.*.*.*| . . . | . . .',
    '2 *X*X*X*| . . . | . . .',
    '3 *.*.*.*| . . . | . . .',
    '  -------|-------|-------',
    '4  O . . | O . . |[. . .]',
  ]);
});

test('every board shows all its marks and fits a phone', () => {
  fc.assert(
    fc.property(anyPosition(), (position) => {
      expect(draw(position).replace(/[^XO]/gi, '').toUpperCase()).toBe(position.board.join(''));
      expect(Math.max(...lines(position).map((line) => line.length))).toBeLessThanOrEqual(30);
    }),
  );
});
