import { expect, onTestFinished, test } from 'vitest';
import { puzzleOf } from '../../src/engine.js';
import { EnginePool } from '../../src/opponents/engine-pool.js';
import { dateOf, GENERATOR_URL, generatePuzzle, parseDate } from '../../src/puzzles/engine/generator.js';
import { canonical, textOf } from './plain-search.js';
import { expectSound } from './soundness.js';

// 53 weeks use each bucket of each weekday once, so they also show that no date can search for ever.
const DAYS = process.env.CHECK_ALL_PUZZLES ? 371 : 14;
const MONDAY = parseDate('2030-01-07');

test(`the puzzles of ${DAYS} days agree with a plain search, and are all different`, { timeout: 300_000 }, () => {
  const seen = new Set();
  for (let index = 0; index < DAYS; index++) {
    const puzzle = puzzleOf(dateOf(MONDAY + index));
    expectSound(puzzle, { winIn: [2, 2, 3, 3, 3, 4, 4][index % 7], isQuiet: [4, 6].includes(index % 7) });
    seen.add(canonical(textOf(puzzle.position)));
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
