import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge, positionToPlay } from '../../src/judge/judge.js';
import { outcomeOf, toMove } from '../../src/rules/position.js';
import { after, anyPosition, cellsOf } from '../support/boards.js';

const TRIPLES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((triple) => [...triple].map(Number));
const triplesOf = (digits, digit) => TRIPLES.filter((triple) => triple.every((cell) => digits[cell] === digit));

/** Every matrix that some game passes through, found by playing all games. */
function reachableMatrices(digits = '222222222', mover = '1', seen = new Set()) {
  if (seen.has(digits)) return seen;
  seen.add(digits);
  if (triplesOf(digits, '1').length + triplesOf(digits, '0').length > 0) return seen;
  for (let cell = 0; cell < 9; cell++) {
    const next = digits.slice(0, cell) + mover + digits.slice(cell + 1);
    if (digits[cell] === '2') reachableMatrices(next, mover === '1' ? '0' : '1', seen);
  }
  return seen;
}

test('all 19,683 matrices get the verdict of a naive check', () => {
  const reachable = reachableMatrices();
  expect(reachable.size).toBe(5478);
  for (let number = 0; number < 3 ** 9; number++) {
    const digits = number.toString(3).padStart(9, '0');
    const [x] = triplesOf(digits, '1');
    const [o] = triplesOf(digits, '0');
    const { winner, line, finished, unreachable } = judge(digits);
    expect({ digits, winner, line, finished, reachable: !unreachable }).toEqual({
      digits,
      winner: (x && !o && 'X') || (o && !x && 'O') || null,
      line: x && o ? null : (x ?? o ?? null),
      finished: Boolean(x || o) || !digits.includes('2'),
      reachable: reachable.has(digits),
    });
  }
});

test.each([
  ['{1,1,1},{1,0,0},{0,0,1}', 'X', [0, 1, 2]],
  ['0 2 2 / 2 0 1 / 1 1 0', 'O', [0, 4, 8]],
  ['XXX./OOO./..../....', null, null],
  ['XXXO/..O./.O.X/O...', 'O', [3, 6, 9, 12]],
  ['OX.../O.X../O..X./....X/.....', 'X', [1, 7, 13, 19]],
])('%s is won by %s', (text, winner, line) => {
  expect(judge(text)).toMatchObject({ winner, line, unreachable: null });
});

test('misère turns a win round and leaves a draw alone', () => {
  expect(judge('XXX/OO./...', { misere: true })).toMatchObject({ winner: 'O', line: [0, 1, 2] });
  expect(judge('XOX/XOO/OXX', { misere: true })).toMatchObject({ winner: null, finished: true });
});

test.each([
  ['XXX/XXO/...', 'tooManyX', 'X'],
  ['O../.../...', 'tooManyO', null],
  ['XXX/OOO/...', 'bothHaveLines', null],
  ['XXX/OO./O..', 'movedAfterLine', 'X'],
  ['OOO/XX./XX.', 'movedAfterLine', 'O'],
  ['XXXX./OOO.O/XXXX./OOO../.....', 'separateLines', 'X'],
  // Each two of these three lines cross, but not in the same cell.
  ['XXXX./XOXO./XXO../XOO.O/.O..O', 'separateLines', 'X'],
  ['XXXX./XOOO./XOO../XO.../.....', null, 'X'],
  ['XXXXX/OO.OO/...../...../.....', null, 'X'],
])('%s is unreachable because of %s', (text, unreachable, winner) => {
  expect(judge(text)).toMatchObject({ unreachable, winner });
});

test('a position from a real game is reachable, has its result, and can be played on', () => {
  const property = fc.property(anyPosition(['classic', 'misere', '4x4', '5x5']), (position) => {
    const verdict = judge(cellsOf(position.board), { misere: position.variant === 'misere' });
    const outcome = outcomeOf(position);
    expect(verdict).toMatchObject({ unreachable: null, finished: Boolean(outcome), ...outcome });
    const resumed = positionToPlay(verdict);
    if (outcome) return void expect(resumed).toBeUndefined();
    expect(after(resumed.variant, resumed.moves)).toMatchObject({ variant: position.variant, board: position.board });
    expect(toMove(resumed)).toBe(toMove(position));
  });
  fc.assert(property, { numRuns: 500 });
});

test('there is no position for an unreachable board, or for misère on a larger one', () => {
  expect(positionToPlay(judge('XX./.../...'))).toBeUndefined();
  expect(positionToPlay(judge('X.../..../..../....', { misere: true }))).toBeUndefined();
});
