import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  judgeMove,
  movesLeft,
  NEW_ATTEMPT,
  positionIn,
  solutionOf,
  stateOf,
} from '../../src/puzzles/engine/attempt.js';
import { puzzleOf } from '../../src/puzzles/engine/generator.js';
import { outcomeOf, toMove } from '../../src/rules/position.js';
import { freeIn, other, plainSearch, put, textOf, winningCells } from './plain-search.js';

const WEEK = ['07', '08', '09', '10', '11', '12', '13'].map((day) => puzzleOf(`2030-01-${day}`));

test.each(WEEK)('every move on the way to a win in $winIn is judged as a plain search judges it', (puzzle) => {
  const mark = toMove(puzzle.position);
  const search = plainSearch(mark);
  const explore = (attempt) => {
    const [board, left] = [textOf(positionIn(puzzle, attempt.moves)), movesLeft(puzzle, attempt)];
    expect(search.canWin(board, left - 1), 'the defence gave in early').toBe(false);
    const rightMoves = search.winningMoves(board, left);
    for (const cell of freeIn(board)) {
      const { attempt: next, wrongMove } = judgeMove(puzzle, attempt, cell);
      expect(wrongMove === undefined).toBe(rightMoves.includes(cell));
      if (wrongMove) {
        const played = put(board, cell, mark);
        const defenderWins = winningCells(played, other(mark));
        if (defenderWins.length > 0) expect(defenderWins).toContain(wrongMove.reply);
        else expect(search.canWin(put(played, wrongMove.reply, other(mark)), left - 1)).toBe(false);
        expect(freeIn(played)).toContain(wrongMove.reply);
        expect(next).toEqual({ moves: attempt.moves, wrongMoves: [wrongMove] });
      } else if (left === 1) expect(stateOf(next)).toBe('solved');
      else explore(next);
    }
  };
  explore(NEW_ATTEMPT);
});

test('whatever is played, there are three tries, a repeated mistake is free, and the solution wins in time', () => {
  const choices = fc.array(fc.oneof(fc.constant('right'), fc.integer({ min: -1, max: 25 })), { maxLength: 12 });
  const property = fc.property(fc.constantFrom(...WEEK), choices, (puzzle, cells) => {
    let attempt = NEW_ATTEMPT;
    for (const choice of cells) {
      const cell = choice === 'right' ? solutionOf(puzzle, attempt)[attempt.moves.length] : choice;
      const judgement = judgeMove(puzzle, attempt, cell);
      expect(judgement === 'gameOver').toBe(stateOf(attempt) !== 'open');
      if (typeof judgement === 'string') continue;
      attempt = judgement.attempt;
      if (judgement.wrongMove && stateOf(attempt) === 'open')
        expect(judgeMove(puzzle, attempt, cell)).toEqual(judgement);
    }
    expect(attempt.wrongMoves.length).toBeLessThanOrEqual(3);
    const solution = solutionOf(puzzle, attempt);
    expect(solution).toHaveLength(2 * puzzle.winIn - 1);
    expect(outcomeOf(positionIn(puzzle, solution)).winner).toBe(toMove(puzzle.position));
  });
  fc.assert(property, { numRuns: 50, seed: 1 });
});

test('a refutation names the right cell only if no other defence holds out as long', () => {
  let spared = 0;
  for (const puzzle of WEEK.slice(0, 3)) {
    const [board, mark] = [textOf(puzzle.position), toMove(puzzle.position)];
    const search = plainSearch(mark);
    const [right] = solutionOf(puzzle, NEW_ATTEMPT);
    for (const cell of freeIn(board).filter((free) => free !== right)) {
      const played = put(board, cell, mark);
      const holds = (reply) => !search.canWin(put(played, reply, other(mark)), puzzle.winIn);
      if (!holds(right) || freeIn(played).filter(holds).length < 2) continue;
      expect(judgeMove(puzzle, NEW_ATTEMPT, cell).wrongMove.reply).not.toBe(right);
      spared++;
    }
  }
  expect(spared).toBeGreaterThan(0);
});
