import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chooseMove } from '../../src/opponents/choose.js';
import { LEVELS, levelAbove, SKILLS } from '../../src/opponents/levels.js';
import { seededRandom } from '../../src/opponents/random.js';
import { highest } from '../../src/opponents/ranking.js';
import { lookahead, valueOfScore, WIN } from '../../src/opponents/score.js';
import { legalMoves, outcomeOf, play, startPosition } from '../../src/rules/position.js';
import { VARIANTS } from '../../src/rules/variants.js';
import { after, anyPosition, cellsOf } from '../support/boards.js';
import { isUnfinished, naiveMinimax, playOut, positionAt, sample, shareOf, vanishingAt } from './support.js';

test('every level makes a legal move, and the same one for the same seed', () => {
  const limit = { nodes: 300 };
  fc.assert(
    fc.property(anyPosition().filter(isUnfinished), fc.constantFrom(...LEVELS), fc.nat(), (position, level, seed) => {
      const cell = chooseMove(position, level, seededRandom(seed), limit);
      expect(legalMoves(position)).toContain(cell);
      expect(chooseMove(position, level, seededRandom(seed), limit)).toBe(cell);
    }),
  );
});

test.each(LEVELS)('%s refuses a finished game', (level) => {
  expect(() => chooseMove(after('classic', [0, 3, 1, 4, 2]), level, seededRandom(1))).toThrow('The game is over.');
});

describe('random', () => {
  test.each(VARIANTS)('gives each legal move of %s an equal share of the numbers', (variant) => {
    const position = positionAt(variant, 4, 'random', seededRandom(1));
    const moves = legalMoves(position);
    const rolls = Array.from({ length: moves.length * 3 }, (_, index) => (index + 0.5) / (moves.length * 3));
    const chosen = rolls.map((roll) => chooseMove(position, 'random', () => roll));
    expect(chosen).toEqual(moves.flatMap((cell) => [cell, cell, cell]));
  });

  test('is uniform with the seeded numbers, even where it could win at once', () => {
    const position = after('classic', [0, 3, 1, 4]);
    const cells = sample(position, 'random', 20_000);
    for (const cell of legalMoves(position)) expect(shareOf(cells, [cell])).toBeCloseTo(1 / 5, 1.7);
  });

  test('against itself, X wins 737/1260, O 121/420, and 8/63 are drawn', () => {
    // Probabilities are counted in units of 1/9!, so that every division by a number of moves is exact.
    const WHOLE = 362_880;
    const known = new Map();
    const oddsIn = (position) => {
      const outcome = outcomeOf(position);
      if (outcome) return ['X', 'O', null].map((winner) => (winner === outcome.winner ? WHOLE : 0));
      const key = cellsOf(position.board);
      if (!known.has(key)) {
        const { length } = legalMoves(position);
        const moves = Array.from({ length }, (_, roll) => chooseMove(position, 'random', () => (roll + 0.5) / length));
        const odds = moves.map((cell) => oddsIn(play(position, cell)));
        known.set(
          key,
          [0, 1, 2].map((result) => odds.reduce((sum, each) => sum + each[result], 0) / length),
        );
      }
      return known.get(key);
    };
    expect(oddsIn(startPosition())).toEqual([(WHOLE * 737) / 1260, (WHOLE * 121) / 420, (WHOLE * 8) / 63]);
  });
});

describe('looking ahead', () => {
  test('sees a fork at three plies and not at two', () => {
    const position = after('classic', [0, 1, 4, 8]);
    expect(lookahead(position, 2)(6)).toBe(0);
    expect(lookahead(position, 3)(6)).toBe(WIN - 3);
  });

  test.each([
    ['classic', 3, 6],
    ['misere', 3, 6],
    ['4x4', 10, 6],
    ['vanishing', 55, 9],
  ])('to the end of a game of %s finds its value', (variant, plies, depth) => {
    const random = seededRandom(1);
    const naive = naiveMinimax(({ board, moves }) => `${cellsOf(board)} ${moves.slice(-6)} ${moves.length}`);
    for (let index = 0; index < 15; index++) {
      const position =
        variant === 'vanishing' ? vanishingAt(plies, random) : positionAt(variant, plies, 'random', random);
      const scoreOf = lookahead(position, depth);
      const [best] = highest(legalMoves(position), scoreOf);
      expect(valueOfScore(scoreOf(best))).toBe(naive(position).value);
    }
  });
});

describe('mistakes', () => {
  const missRate = (level, moves, right) => 1 - shareOf(sample(after('classic', moves), level, 2000), right);
  const missRates = (level) => ({
    win: missRate(level, [0, 3, 1, 4], [2]),
    block: missRate(level, [0, 4, 1], [2]),
    fork: missRate(level, [0, 4, 8], [1, 3, 5, 7]),
  });
  const [easy, medium, hard] = ['easy', 'medium', 'hard'].map(missRates);

  test('easy misses a fork most often, then a block, and a win least', () => {
    expect(easy.fork).toBeGreaterThan(easy.block);
    expect(easy.block).toBeGreaterThan(easy.win);
    expect(easy.win).toBeGreaterThan(0);
  });

  test('medium never misses a win, and seldom a block', () => {
    expect(medium.win).toBe(0);
    expect(medium.block).toBeGreaterThan(0);
    expect(medium.block).toBeLessThan(Math.min(medium.fork, easy.block));
  });

  test('hard misses only forks, and fewer than medium', () => {
    expect([hard.win, hard.block]).toEqual([0, 0]);
    expect(hard.fork).toBeGreaterThan(0);
    expect(hard.fork).toBeLessThan(medium.fork);
  });

  test('a newcomer, played by easy, beats hard at classic now and then', () => {
    const random = seededRandom(1);
    const games = Array.from({ length: 1000 }, () => playOut(startPosition(), { X: 'easy', O: 'hard' }, random));
    const share = shareOf(
      games.map((end) => outcomeOf(end).winner),
      ['X'],
    );
    expect(share).toBeGreaterThan(0.02);
    expect(share).toBeLessThan(0.2);
  });

  test.each(Object.entries(SKILLS))('the percentages of %s add up to 100', (_, { depths, sights }) => {
    for (const list of [depths, sights]) expect(list.reduce((sum, { percent }) => sum + percent, 0)).toBe(100);
  });
});

test.each([
  ...['classic', 'misere', 'vanishing'].flatMap((variant) => LEVELS.slice(0, -1).map((level) => [variant, level, 150])),
  ['ultimate', 'random', 10],
  ['ultimate', 'easy', 10],
  ['ultimate', 'medium', 10],
])('on %s, the level above %s outscores it', (variant, weaker, pairs) => {
  const random = seededRandom(1);
  const stronger = levelAbove(weaker);
  const wins = { [stronger]: 0, [weaker]: 0 };
  for (let pair = 0; pair < pairs; pair++) {
    for (const levels of [
      { X: stronger, O: weaker },
      { X: weaker, O: stronger },
    ]) {
      const { winner } = outcomeOf(playOut(startPosition(variant), levels, random));
      if (winner) wins[levels[winner]]++;
    }
  }
  expect(wins[stronger]).toBeGreaterThan(wins[weaker]);
});
