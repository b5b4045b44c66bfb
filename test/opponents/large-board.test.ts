import { describe, expect, test } from 'vitest';
import { analyse } from '../../src/opponents/analysis.js';
import { sidesOf } from '../../src/opponents/bitboard.js';
import { pick, seededRandom } from '../../src/opponents/random.js';
import books from '../../src/opponents/solvers/book.json' with { type: 'json' };
import { lookUpInBook } from '../../src/opponents/solvers/solvers.js';
import { ThreatSearch, valueFrom } from '../../src/opponents/solvers/threat-search.js';
import { legalMoves, outcomeOf, play, startPosition, toMove } from '../../src/rules/position.js';
import { rulesOf } from '../../src/rules/variants.js';
import { after } from '../support/boards.js';
import { distinct, naiveMinimax, playOut, positionAt, sample } from './support.js';

const REPLIES_ON_5X5 = [
  [12, [6, 8, 16, 18]],
  [7, [6, 8, 12, 17]],
  [6, [12]],
];

describe.each([
  { variant: '4x4', late: 8, count: 400, earlyCount: 40 },
  { variant: '5x5', late: 16, count: 100, earlyCount: 16 },
])('on $variant', ({ variant, late, count, earlyCount }) => {
  const start = startPosition(variant);

  test('is a draw after every opening', () => {
    expect(analyse(start)).toEqual({ value: 'draw', best: legalMoves(start) });
  });

  test('seeded late positions agree with a naive minimax, and perfect keeps their value', () => {
    const random = seededRandom(1);
    const values = new Set();
    for (let index = 0; index < count; index++) {
      const position = positionAt(variant, late + (index % 5), index % 2 ? 'easy' : 'random', random);
      const truth = naiveMinimax()(position);
      expect(analyse(position), `${position.moves}`).toEqual(truth);
      expect(truth.best).toEqual(expect.arrayContaining(sample(position, 'perfect', 3)));
      values.add(truth.value);
    }
    expect(values).toEqual(new Set(['win', 'draw', 'loss']));
  });

  test('the value of an earlier position is the best among those of its moves', () => {
    const random = seededRandom(2);
    for (let index = 0; index < earlyCount; index++) {
      const position = positionAt(variant, 6 + (index % 8), 'easy', random);
      const left = legalMoves(position)
        .map((cell) => play(position, cell))
        .map((next) => (outcomeOf(next) ? 'loss' : analyse(next).value));
      expect(analyse(position).value).toBe(left.includes('loss') ? 'win' : left.includes('draw') ? 'draw' : 'loss');
    }
  });

  test('perfect varies its opening', () => {
    expect(distinct(sample(start, 'perfect', 40)).length).toBeGreaterThan(3);
  });
});

describe('5x5', () => {
  const search = new ThreatSearch(rulesOf('5x5'));
  const searched = (position, cell) => {
    const { mine, theirs } = sidesOf(position);
    return valueFrom((goal) => search.reachesBy(cell, goal, mine, theirs));
  };

  test('the search alone finds the empty board drawn', () => {
    expect(valueFrom((goal) => search.reaches(goal, 0, 0))).toBe('draw');
  });

  test.each(REPLIES_ON_5X5)('after %i, only %j draw, by the book and by search', (opening, best) => {
    const position = after('5x5', [opening]);
    expect(analyse(position)).toEqual({ value: 'draw', best });
    expect(legalMoves(position).filter((cell) => searched(position, cell) === 'draw')).toEqual(best);
  });

  test('the book covers every position through two plies with 92 entries', () => {
    const start = startPosition('5x5');
    const openings = legalMoves(start).map((cell) => play(start, cell));
    const replies = openings.flatMap((opening) => legalMoves(opening).map((cell) => play(opening, cell)));
    expect([start, ...openings, ...replies].filter((position) => !lookUpInBook(position))).toEqual([]);
    expect(books['5x5']).toHaveLength(92);
  });

  test('the book agrees with the search on seeded moves', () => {
    const random = seededRandom(3);
    for (let index = 0; index < 12; index++) {
      const position = positionAt('5x5', 2, 'random', random);
      const cell = pick(legalMoves(position), random);
      expect(lookUpInBook(position)(cell), `${position.moves} then ${cell}`).toBe(searched(position, cell));
    }
  });

  test('perfect takes a win in one though there are slower wins', () => {
    const position = after('5x5', [11, 0, 12, 4, 13, 20]);
    expect(analyse(position).best.length).toBeGreaterThan(2);
    expect(distinct(sample(position, 'perfect', 30))).toEqual([10, 14]);
  });

  test('perfect converts won positions against perfect', () => {
    const random = seededRandom(4);
    const positions = Array.from({ length: 20 }, () => positionAt('5x5', 4, 'random', random));
    const won = positions.filter((position) => analyse(position).value === 'win');
    expect(won.length).toBeGreaterThan(3);
    for (const position of won) {
      expect(outcomeOf(playOut(position, { X: 'perfect', O: 'perfect' }, random)).winner).toBe(toMove(position));
    }
  });
});
