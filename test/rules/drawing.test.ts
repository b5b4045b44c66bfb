import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellIn } from '../../src/rules/board.js';
import { draw, drawOverview } from '../../src/rules/drawing.js';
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

test('the overview of ultimate shows a star in a small board that the last move has closed', () => {
  const won = [cellIn(0, 3), cellIn(3, 0), cellIn(0, 4), cellIn(4, 0), cellIn(0, 5)];
  const rows = drawOverview(after('ultimate', won), [], cellIn(0, 0)).split('\n').slice(1, 3);
  expect(rows).toEqual(['1  * . . | . . . | . . .', '2  X X(X)| . . . | . . .']);
});

test('the overview of ultimate has a large letter for a won small board, and marks the last move', () => {
  const won = [cellIn(0, 3), cellIn(3, 0), cellIn(0, 4), cellIn(4, 0), cellIn(0, 5)];
  expect(drawOverview(after('ultimate', won), [5]).split('\n')[2]).toBe('2 (  X  )| . . . | . . .');
  expect(
    drawOverview(after('ultimate', [...won, cellIn(5, 5)]), [5])
      .split('\n')
      .slice(1, 8),
  ).toEqual([
    '1  X   X | . . . | . . .',
    '2    X   | . . . | . . .',
    '3  X   X | . . . | . . .',
    '  -------|-------|-------',
    '4  O . . | O . . |[. . .]',
    '5  . . . | . . . |[. .(O)',
    '6  . . . | . . . |[. . .]',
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
