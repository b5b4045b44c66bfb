import { describe, expect, test } from 'vitest';
import { analyse } from '../../src/opponents/analysis.js';
import { chooseMove } from '../../src/opponents/choose.js';
import { seededRandom } from '../../src/opponents/random.js';
import { diagramOf } from '../../src/opponents/solvers/solvers.js';
import { symmetriesOf } from '../../src/opponents/solvers/symmetry.js';
import { legalMoves, outcomeOf, play, startPosition, toMove } from '../../src/rules/position.js';
import { after, cellsOf } from '../support/boards.js';
import { distinct, isUnfinished, naiveMinimax, reachable, sample, shareOf } from './support.js';

test('classic is a draw after every opening', () => {
  expect(analyse(startPosition())).toEqual({ value: 'draw', best: [0, 1, 2, 3, 4, 5, 6, 7, 8] });
});

test('classic has 765 positions up to symmetry', () => {
  const leastImage = ({ board }) =>
    symmetriesOf(3)
      .map((symmetry) => diagramOf(board, symmetry))
      .sort()[0];
  expect(reachable('classic', leastImage)).toHaveLength(765);
});

test('only the centre holds the draw in misère', () => {
  expect(analyse(startPosition('misere'))).toEqual({ value: 'draw', best: [4] });
});

describe.each(['classic', 'misere'])('%s', (variant) => {
  const naive = naiveMinimax();
  const positions = reachable(variant).filter(isUnfinished);

  test('every position agrees with a naive minimax', () => {
    expect(positions.map(analyse)).toEqual(positions.map(naive));
  });

  test('perfect keeps the value of every position', () => {
    const losesValue = (position) =>
      sample(position, 'perfect', 8).some((cell) => !naive(position).best.includes(cell));
    expect(positions.filter(losesValue)).toEqual([]);
  });

  test.each(['X', 'O'])('no line of play beats perfect as %s, whatever its random numbers', (bot) => {
    const rolls = Array.from({ length: 40 }, (_, index) => index / 40);
    const repliesIn = (position) => distinct(rolls.map((roll) => chooseMove(position, 'perfect', () => roll)));
    const winners = new Set();
    const walked = new Set();
    const walk = (position) => {
      // Move orders that reach the same position continue in the same way, so one visit is enough.
      if (walked.has(cellsOf(position.board))) return;
      walked.add(cellsOf(position.board));
      if (outcomeOf(position)) winners.add(outcomeOf(position).winner);
      else
        for (const cell of toMove(position) === bot ? repliesIn(position) : legalMoves(position))
          walk(play(position, cell));
    };
    walk(startPosition(variant));
    expect(winners).toEqual(new Set([bot, null]));
  });
});

describe('perfect on classic', () => {
  test('takes every win in one', () => {
    const random = seededRandom(1);
    const wins = (position, cell) => outcomeOf(play(position, cell))?.winner;
    const chances = reachable('classic').filter((position) =>
      legalMoves(position).some((cell) => wins(position, cell)),
    );
    expect(chances.length).toBeGreaterThan(1000);
    expect(chances.filter((position) => !wins(position, chooseMove(position, 'perfect', random)))).toEqual([]);
  });

  test('still blocks in a lost game', () => {
    const position = after('classic', [0, 1, 4]);
    expect(analyse(position).value).toBe('loss');
    expect(distinct(sample(position, 'perfect', 50))).toEqual([8]);
  });

  test('varies its opening, and likes the corners, which leave seven losing replies', () => {
    const openings = sample(startPosition(), 'perfect', 1000);
    expect(distinct(openings)).toHaveLength(9);
    expect(shareOf(openings, [0, 2, 6, 8])).toBeGreaterThan(0.65);
  });

  test('never picks a harmless move over one that leaves a way to go wrong', () => {
    const traps = (position, cell) => {
      const next = play(position, cell);
      return outcomeOf(next) ? 0 : legalMoves(next).length - analyse(next).best.length;
    };
    const drawn = reachable('classic').filter(
      (position) => isUnfinished(position) && analyse(position).value === 'draw',
    );
    const withTraps = drawn.filter((position) => analyse(position).best.some((cell) => traps(position, cell) > 0));
    expect(withTraps.length).toBeGreaterThan(100);
    const picksTraplessMove = (position) => sample(position, 'perfect', 10).some((cell) => traps(position, cell) === 0);
    expect(withTraps.filter(picksTraplessMove)).toEqual([]);
  });
});
