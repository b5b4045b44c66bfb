import { describe, expect, test } from 'vitest';
import { isSolved } from '../../src/opponents/analysis.js';
import { seededRandom } from '../../src/opponents/random.js';
import { reviewGame, takeReviewStep } from '../../src/opponents/review.js';
import { EXPECTED } from '../../src/opponents/score.js';
import { boxesInPlay, boxOf, boxStates, markOfPly } from '../../src/rules/board.js';
import { legalMoves, outcomeOf, play, positionAfter, startPosition, toMove } from '../../src/rules/position.js';
import { VARIANTS } from '../../src/rules/variants.js';
import { after } from '../support/boards.js';
import { mistakesIn, playOut, ultimateEnding, ultimateMinimax } from './support.js';

const RANDOM = { X: 'random', O: 'random' };

const reviewOf = (game) => reviewGame(game, async (step) => takeReviewStep(step));

/** Reviews only the moves from `first` on, which saves the searches of the earlier ones. */
async function reviewFrom(first, game) {
  const skipped = { finding: { expected: 0, isProven: false }, spareNodes: 0 };
  return reviewGame(game, async (step) => (step.position.moves.length >= first ? takeReviewStep(step) : skipped));
}

const positionAt = ({ variant, moves }, plies) => positionAfter(variant, moves.slice(0, plies));
const forSide = (mark, forX) => (mark === 'X' ? forX : 0 - forX);

describe('of a solved variant', () => {
  test('has the exact result after each move', async () => {
    const { evaluations } = await reviewOf(after('classic', [0, 3, 1, 4, 8, 5]));
    expect(evaluations.map(({ leader }) => leader)).toEqual([null, 'X', 'X', 'X', 'O', 'O']);
    expect(evaluations.map(({ forX }) => forX)).toEqual([0, 1, 1, 1, -1, -1]);
  });

  test.each(VARIANTS.filter(isSolved))('proves the mistakes of a careless game of %s', async (variant) => {
    const end = playOut(startPosition(variant), RANDOM, seededRandom(2));
    const { evaluations, turningPoints } = await reviewOf(end);
    expect(evaluations.map(({ isProven }) => isProven)).toEqual(end.moves.map(() => true));
    expect(turningPoints).toMatchObject(
      mistakesIn(end).map(({ had, left, ...mistake }) => ({
        ...mistake,
        had: { forX: forSide(markOfPly(mistake.ply), EXPECTED[had]) },
        left: { forX: forSide(markOfPly(mistake.ply), EXPECTED[left]) },
        isProven: true,
      })),
    );
  });
});

const winsBox = (position, cell) => boxStates(play(position, cell).board)[boxOf(cell)] === toMove(position);
const winsGame = (position, cell) => outcomeOf(play(position, cell))?.winner === toMove(position);
const choices = ({ board, moves }) => boxesInPlay(board, moves.at(-1)).length;

/** What each reason claims, in terms of the rules. */
const CLAIMS = {
  missedWin: ({ before, better }) => winsGame(before, better),
  allowedWin: ({ played, reply }) => winsGame(played, reply),
  gaveBoard: ({ played, instead, reply }) =>
    winsBox(played, reply) && !legalMoves(instead).some((cell) => winsBox(instead, cell)),
  missedBoard: ({ before, played, better }) => winsBox(before, better) && !winsBox(before, played.moves.at(-1)),
  gaveFreeChoice: ({ played, instead }) => choices(played) > 1 && choices(instead) === 1,
  allowedForcedWin: ({ played, left }) => left.isProven && left.leader === toMove(played),
  missedForcedWin: ({ before, had }) => had.isProven && had.leader === toMove(before),
  weakerMove: ({ isProven }) => !isProven,
};

function checkTurningPoint(game, point) {
  const before = positionAt(game, point.ply);
  const played = positionAt(game, point.ply + 1);
  expect(legalMoves(before)).toContain(point.better);
  expect(point.better).not.toBe(game.moves[point.ply]);
  expect(forSide(toMove(before), point.had.forX - point.left.forX)).toBeGreaterThan(0.09);
  expect(point.isProven).toBe(point.had.isProven && point.left.isProven);
  expect(CLAIMS[point.reason]({ ...point, before, played, instead: play(before, point.better) }), point.reason).toBe(
    true,
  );
}

describe('of ultimate', () => {
  test('is exact in an ending, as a plain minimax shows', async () => {
    let mistakes = 0;
    for (let seed = 0; seed < 25; seed++) {
      const random = seededRandom(seed);
      const ending = ultimateEnding(8, random);
      const first = ending.moves.length;
      const game = playOut(ending, RANDOM, random);
      const { evaluations, turningPoints } = await reviewFrom(first, game);
      const minimax = ultimateMinimax();
      for (let ply = first; ply < game.moves.length; ply++) {
        const { value, best } = minimax(positionAt(game, ply));
        expect(evaluations[ply - 1]).toMatchObject({ forX: forSide(markOfPly(ply), EXPECTED[value]), isProven: true });
        const point = turningPoints.find((found) => found.ply === ply);
        expect(point !== undefined).toBe(!best.includes(game.moves[ply]));
        if (!point) continue;
        expect(point.isProven).toBe(true);
        expect(best).toContain(point.better);
        checkTurningPoint(game, point);
        mistakes++;
      }
      expect(evaluations.at(-1).leader).toBe(outcomeOf(game).winner);
    }
    expect(mistakes).toBeGreaterThan(5);
  });

  test('gives only true reasons, and each of them occurs', () => {
    const seen = new Set();
    // With no spare nodes, the steps make only their quick searches.
    for (let seed = 0; seed < 8; seed++) {
      const game = playOut(startPosition('ultimate'), RANDOM, seededRandom(seed));
      let next = takeReviewStep({ position: game, spareNodes: 0 }).finding;
      for (let ply = game.moves.length - 1; ply >= game.moves.length - 20; ply--) {
        const step = { position: positionAt(game, ply), played: { cell: game.moves[ply], next }, spareNodes: 0 };
        const { finding, turningPoint } = takeReviewStep(step);
        if (turningPoint) checkTurningPoint(game, turningPoint);
        if (turningPoint) seen.add(turningPoint.reason);
        next = finding;
      }
    }
    expect([...seen].sort()).toEqual(Object.keys(CLAIMS).sort());
  });

  test('of a whole game blames the weaker player, for a few moves, and calls the opening an estimate', async () => {
    const game = playOut(startPosition('ultimate'), { X: 'random', O: 'hard' }, seededRandom(1));
    const { evaluations, turningPoints } = await reviewOf(game);
    expect(evaluations).toHaveLength(game.moves.length);
    expect(evaluations[0].isProven).toBe(false);
    expect(evaluations.at(-1)).toEqual({ forX: -1, leader: 'O', isProven: true });
    expect(turningPoints.map(({ ply }) => markOfPly(ply))).toContain('X');
    expect(turningPoints.filter(({ isProven }) => !isProven).length).toBeLessThanOrEqual(4);
    for (const point of turningPoints) {
      checkTurningPoint(game, point);
      expect(point.left).toEqual(evaluations[point.ply]);
    }
  });

  test("of a game that was lost a little at a time names the loser's two worst moves, as estimates", async () => {
    const moves = [0, 2, 6, 20, 60, 11, 33, 40, 30, 32, 7, 4, 3, 48, 54, 78, 55, 22, 57, 62, 8, 70];
    const { turningPoints } = await reviewOf(after('ultimate', moves));
    expect(turningPoints).toMatchObject([
      { ply: 4, reason: 'gaveBoard', isProven: false },
      { ply: 12, reason: 'gaveBoard', isProven: false },
    ]);
  });

  test('covers a game that was given up, even before its first move', async () => {
    expect(await reviewOf(startPosition('ultimate'))).toEqual({ evaluations: [], turningPoints: [] });
    const { evaluations } = await reviewOf(after('ultimate', [40, 30]));
    expect(evaluations.map(({ isProven }) => isProven)).toEqual([false, false]);
  });
});
