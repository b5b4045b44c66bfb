import type { Cell } from '../rules/board.js';
import { outcomeOf, type Position, positionAfter, toMove } from '../rules/position.js';
import { type Budget, chooseMove, requireUnfinished } from './choose.js';
import type { Random } from './random.js';
import { type Explanation, explain } from './reasons.js';
import { opposite, type Value } from './score.js';
import { isSolved, solverOf } from './solvers/solvers.js';

export { isSolved, type Value };

export interface Analysis {
  /** The result for the side to move, with best play by both. */
  readonly value: Value;
  /** All the moves that keep `value`, in ascending order. */
  readonly best: Cell[];
}

export interface Hint {
  readonly cell: Cell;
  /** The result of the move with best play by both sides, or `null` in an unsolved variant. */
  readonly value: Value | null;
}

/** A move that made the result with best play worse for the player who made it. */
export interface Mistake extends Explanation {
  /** The move's index in the game. */
  readonly ply: number;
  /** The value for that player before the move. */
  readonly had: Value;
  /** The value for that player after the move. */
  readonly left: Value;
}

/** The exact value and the best moves of an unfinished position. Throws if the variant is not solved. */
export function analyse(position: Position): Analysis {
  requireUnfinished(position);
  const solver = solverOf(position.variant);
  return { value: solver.value(position), best: solver.bestMoves(position) };
}

/** The move that the `perfect` level would make, and its value. */
export function hintFor(position: Position, random: Random, limit?: Budget): Hint {
  const cell = chooseMove(position, 'perfect', random, limit);
  return { cell, value: isSolved(position.variant) ? valueForMover(position) : null };
}

/** Every move of a game that gave up a win or a draw. The list is empty if the variant is not solved. */
export function mistakesIn({ variant, moves }: Position): Mistake[] {
  if (!isSolved(variant)) return [];
  return moves.flatMap((played, ply) => {
    const before = positionAfter(variant, moves.slice(0, ply));
    const had = valueForMover(before);
    const left = opposite(valueForMover(positionAfter(variant, moves.slice(0, ply + 1))));
    return left === had ? [] : [{ ply, had, left, ...explain(before, played, left) }];
  });
}

function valueForMover(position: Position): Value {
  const outcome = outcomeOf(position);
  if (!outcome) return solverOf(position.variant).value(position);
  if (!outcome.winner) return 'draw';
  return outcome.winner === toMove(position) ? 'win' : 'loss';
}
