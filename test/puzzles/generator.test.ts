import { expect, onTestFinished, test } from 'vitest';
import { outcomeOf, play, puzzleOf, startPosition, toMove } from '../../src/engine.js';
import { EnginePool } from '../../src/opponents/engine-pool.js';
import { dateOf, parseDate } from '../../src/puzzles/engine/days.js';
import { GENERATOR_URL, generatePuzzle } from '../../src/puzzles/engine/generator.js';
import { canonical, freeIn, other, plainSearch, put, textOf, winningCells } from './plain-search.js';

// 53 weeks use each bucket of each weekday once, so they also show that no date can search for ever.
const DAYS = process.env.CHECK_ALL_PUZZLES ? 371 : 14;
const MONDAY = parseDate('2030-01-07');

test(`the puzzles of ${DAYS} days agree with a plain search, and are all different`, { timeout: 300_000 }, () => {
  const seen = new Set();
  for (let index = 0; index < DAYS; index++) {
    const date = dateOf(MONDAY + index);
    const { position, winIn } = puzzleOf(date);
    const [board, mark] = [textOf(position), toMove(position)];
    expect(position.moves.reduce(play, startPosition(position.variant)), date).toEqual(position);
    expect(outcomeOf(position), date).toBeUndefined();
    expect(winIn, date).toBe([2, 2, 3, 3, 3, 4, 4][index % 7]);

    const search = plainSearch(mark);
    const solutions = search.winningMoves(board, winIn);
    expect(search.canWin(board, winIn - 1), date).toBe(false);
    expect(solutions, date).toHaveLength(1);

    const threats = freeIn(board).filter((cell) => winningCells(put(board, cell, mark), mark).length > 0);
    expect(winningCells(board, other(mark)), `${date} begins with a forced block`).toEqual([]);
    expect(threats.filter((cell) => cell !== solutions[0]).length, date).toBeGreaterThanOrEqual(2);
    expect(threats.includes(solutions[0]), date).toBe(![4, 6].includes(index % 7));
    expect(freeIn(board).length, date).toBeGreaterThanOrEqual(8);
    seen.add(canonical(board));
  }
  expect(seen.size).toBe(DAYS);
});

test('a date gives the same puzzle on every host and in every version', () => {
  const dates = ['2030-01-07', '2030-01-31', '2028-02-29', '1969-12-23'];
  expect(dates.map((date) => textOf(puzzleOf(date).position))).toMatchInlineSnapshot(`
    [
      "XO..OXOX...XO...",
      "..X.O..X...O.X..O....X.OX",
      ".XX.O.OOXX.O.X....OX.....",
      "X.....OXO..X....XXO...O..",
    ]
  `);
});

test.each([
  '2030-02-30',
  '2030-13-01',
  '2030-1-31',
  '2030-01-31T00:00Z',
  ' 2030-01-31',
  '',
  'today',
  20300131,
  new Date(0),
  undefined,
])('%j is refused as a date', (date) => {
  expect(() => puzzleOf(date)).toThrow(RangeError);
  expect(() => puzzleOf(date)).toThrow("Expected a date such as '2030-01-31'");
});

test('a worker thread makes the same puzzle', async () => {
  const pool = new EnginePool();
  onTestFinished(() => pool.close());
  expect(await pool.call(GENERATOR_URL, 'generatePuzzle', MONDAY)).toEqual(generatePuzzle(MONDAY));
});
