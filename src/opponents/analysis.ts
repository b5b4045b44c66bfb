import type { Cell } from '../rules/board.js';
import { outcomeOf, type Position, positionAfter, toMove } from '../rules/position.js';
import { type Budget, chooseMove, requireUnfinished } from './choose.js';
import { type Random, seededRandom } from './random.js';
import { opposite, type Value } from './score.js';
import { isSolved, solverOf } from './solvers/solvers.js';

export { isSolved, type Value };

export interface Analysis {
  /** The result for the side to move, with best play by both. */
  readonly value: Value;
  /** All the moves that keep it, in ascending order. */
  readonly best: Cell[];
}

export interface Hint {
  readonly cell: Cell;
  /** What the move leads to with best play, or `null` where nobody knows. */
  readonly value: Value | null;
}

/** A move that gave up value. Both values are for the side that made it. */
export interface Mistake {
  /** The move's index in the game. */
  readonly ply: number;
  readonly had: Value;
  readonly left: Value;
  readonly better: Cell;
}

/** The truth about an unfinished position of a solved variant. */
export function analyse(position: Position): Analysis {
  requireUnfinished(position);
  const solver = solverOf(position.variant);
  return { value: solver.value(position), best: solver.bestMoves(position) };
}

/** The move that the top level would make. */
export function hintFor(position: Position, random: Random, limit?: Budget): Hint {
  const cell = chooseMove(position, 'perfect', random, limit);
  return { cell, value: isSolved(position.variant) ? valueForMover(position) : null };
}

/** Every move of a game that threw away a win or a draw. None can be named in an unsolved variant. */
export function mistakesIn({ variant, moves }: Position): Mistake[] {
  if (!isSolved(variant)) return [];
  return moves.flatMap((_, ply) => {
    const before = positionAfter(variant, moves.slice(0, ply));
    const had = valueForMover(before);
    const left = opposite(valueForMover(positionAfter(variant, moves.slice(0, ply + 1))));
    // A fixed seed, so that a review names the same better move each time it is opened.
    return left === had ? [] : [{ ply, had, left, better: chooseMove(before, 'perfect', seededRandom(ply)) }];
  });
}

function valueForMover(position: Position): Value {
  const outcome = outcomeOf(position);
  if (!outcome) return solverOf(position.variant).value(position);
  if (!outcome.winner) return 'draw';
  return outcome.winner === toMove(position) ? 'win' : 'loss';
}
