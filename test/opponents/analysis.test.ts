import { afterEach, describe, expect, test, vi } from 'vitest';
import { analyse, hintFor, isSolved, outlookFor } from '../../src/opponents/analysis.js';
import { seededRandom } from '../../src/opponents/random.js';
import { hasSolver } from '../../src/opponents/solvers/solvers.js';
import { legalMoves, outcomeOf, positionAfter, startPosition, toMove } from '../../src/rules/position.js';
import { VARIANTS } from '../../src/rules/variants.js';
import { after } from '../support/boards.js';
import { mistakesIn, playOut } from './support.js';

const SOLVED = VARIANTS.filter(isSolved);

afterEach(() => vi.restoreAllMocks());

test('only ultimate is unsolved', () => {
  expect(VARIANTS.filter((variant) => !isSolved(variant))).toEqual(['ultimate']);
});

test.each([
  [{ size: 3, inRow: 3, lineLoses: true, plyLimit: 6 }, true],
  [{ size: 3, inRow: 3, marksEach: 3 }, true],
  [{ size: 4, inRow: 3 }, true],
  [{ size: 6, inRow: 4 }, false],
  [{ size: 4, inRow: 4, lineLoses: true }, false],
  [{ size: 4, inRow: 4, plyLimit: 10 }, false],
  [{ size: 4, inRow: 3, marksEach: 3 }, false],
  [{ size: 3, inRow: 3, marksEach: 4 }, false],
  [{ size: 3, inRow: 3, marksEach: 3, lineLoses: true }, false],
])('the rules %j have a solver: %s', (rules, expected) => {
  expect(hasSolver(rules)).toBe(expected);
});

test('a new variant that is too large for the solvers is refused, not played wrongly', async () => {
  // These come from the source, because the exports of a built module cannot be spied on.
  const variants = await import('../../src/rules/variants.ts');
  const { startPosition } = await import('../../src/rules/position.ts');
  const { analyse, isSolved } = await import('../../src/opponents/analysis.ts');
  const { chooseMove } = await import('../../src/opponents/choose.ts');
  vi.spyOn(variants, 'rulesOf').mockReturnValue({ size: 6, inRow: 4 });
  const position = startPosition('6x6');
  expect(isSolved('6x6')).toBe(false);
  expect(() => analyse(position)).toThrow('no exact analysis of 6x6');
  expect(() => chooseMove(position, 'easy', seededRandom(1))).toThrow('no exact analysis of 6x6');
  expect(chooseMove(position, 'random', () => 0.99)).toBe(35);
});

describe('analyse', () => {
  test('refuses what it cannot answer', () => {
    expect(() => analyse(startPosition('ultimate'))).toThrow('no exact analysis of ultimate');
    expect(() => analyse(after('classic', [0, 3, 1, 4, 2]))).toThrow('The game is over.');
  });

  test('counts every move as best in a lost position', () => {
    const position = after('5x5', [12, 0, 11]);
    expect(analyse(position)).toEqual({ value: 'loss', best: legalMoves(position) });
  });

  test.each(['classic', 'misere', '4x4', '5x5'])('on %s does not depend on the order of the moves', (variant) => {
    expect(analyse(after(variant, [0, 4, 8, 2]))).toEqual(analyse(after(variant, [8, 2, 0, 4])));
  });
});

describe('a hint', () => {
  test('gives a best move and what it leads to', () => {
    const hintAfter = (moves) => {
      const position = after('classic', moves);
      const { cell, evaluation } = hintFor(position, seededRandom(1));
      return [cell, outlookFor(toMove(position), evaluation)];
    };
    expect(hintAfter([0])).toEqual([4, 'draw']);
    expect(hintAfter([0, 3, 1, 4])).toEqual([2, 'win']);
    expect(hintAfter([0, 1, 4])).toEqual([8, 'loss']);
  });

  test('claims no proof early in ultimate', () => {
    const position = after('ultimate', [40]);
    const { cell, evaluation } = hintFor(position, seededRandom(1), { nodes: 100 });
    expect(legalMoves(position)).toContain(cell);
    expect(evaluation.isProven).toBe(false);
  });

  test('says who stands better, whichever side asks', () => {
    const evaluationAfter = (moves) => hintFor(after('classic', moves), seededRandom(1)).evaluation;
    expect(evaluationAfter([0, 1])).toEqual({ forX: 1, leader: 'X', isProven: true });
    expect(evaluationAfter([0, 1, 4])).toEqual({ forX: 1, leader: 'X', isProven: true });
    expect(evaluationAfter([0])).toEqual({ forX: 0, leader: null, isProven: true });
  });

  test.each(['X', 'O'])('on ultimate first estimates and then proves that %s wins against a weak player', (winner) => {
    const end = playOut(startPosition('ultimate'), { X: 'random', O: 'random', [winner]: 'hard' }, seededRandom(1));
    const evaluationBefore = (plies) =>
      hintFor(positionAfter('ultimate', end.moves.slice(0, -plies)), seededRandom(1), { nodes: 500 }).evaluation;
    for (const plies of [11, 12]) expect(evaluationBefore(plies)).toMatchObject({ leader: winner, isProven: false });
    expect(evaluationBefore(1)).toEqual({ forX: winner === 'X' ? 1 : -1, leader: winner, isProven: true });
  });
});

describe('a review', () => {
  test('names the move that lost the draw, and the one that let the win go', () => {
    expect(mistakesIn(after('classic', [0, 3, 1, 4, 8, 5]))).toEqual([
      { ply: 1, had: 'draw', left: 'loss', better: 4, reason: 'allowedForcedWin', reply: expect.any(Number) },
      { ply: 4, had: 'win', left: 'loss', better: 2, reason: 'missedWin' },
    ]);
  });

  test('blames the opening in misère, not the forced last move', () => {
    const end = playOut(after('misere', [0]), { X: 'perfect', O: 'perfect' }, seededRandom(1));
    expect(outcomeOf(end).winner).toBe('O');
    expect(mistakesIn(end)).toMatchObject([{ ply: 0, had: 'draw', left: 'loss', better: 4 }]);
  });

  test.each(SOLVED)('finds nothing in a perfect game of %s', (variant) => {
    expect(mistakesIn(playOut(startPosition(variant), { X: 'perfect', O: 'perfect' }, seededRandom(1)))).toEqual([]);
  });

  test.each(SOLVED)('finds just the moves that are not among the best in a careless game of %s', (variant) => {
    const end = playOut(startPosition(variant), { X: 'random', O: 'random' }, seededRandom(2));
    const bestAt = (ply) => analyse(positionAfter(variant, end.moves.slice(0, ply))).best;
    const mistakes = mistakesIn(end);
    expect(mistakes.map(({ ply }) => ply)).toEqual(
      [...end.moves.keys()].filter((ply) => !bestAt(ply).includes(end.moves[ply])),
    );
    for (const { ply, better } of mistakes) expect(bestAt(ply)).toContain(better);
  });
});
