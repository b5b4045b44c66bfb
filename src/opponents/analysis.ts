// What the engine tells players about a game: the value of a position, a hint, and why a move was a mistake.

import type { Cell, Mark } from '../rules/board.js';
import { legalMoves, outcomeOf, type Position, positionAfter, toMove } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { chooseMove, requireUnfinished } from './choose.js';
import { STRONGEST_SEARCH } from './levels.js';
import { type Random, seededRandom } from './random.js';
import { EXPECTED, type Value } from './score.js';
import { isSolved, solverOf } from './solvers/solvers.js';
import { type Budget, limitedTo, searchUltimate } from './ultimate/search.js';

export { isSolved, type Value };

export interface Analysis {
  /** The result for the side to move, with best play by both. */
  readonly value: Value;
  /** All the moves that keep `value`, in ascending order. */
  readonly best: Cell[];
}

/** Who stands better. */
export interface Evaluation {
  /** X's expected result, from -1 if O wins to 1 if X wins. A proven one is exactly -1, 0 or 1. */
  readonly forX: number;
  /** The side that wins with best play, or that is estimated to stand clearly better. */
  readonly leader: Mark | null;
  readonly isProven: boolean;
}

export interface Hint {
  readonly cell: Cell;
  /** How the game stands after the move. */
  readonly evaluation: Evaluation;
}

/**
 * Why a move was a mistake, in terms that a player can check on the board. The two that speak of a forced win are given
 * when nothing simpler explains it.
 */
export type Reason =
  'missedWin' | 'madeLine' | 'missedBlock' | 'missedFork' | 'allowedFork' | 'allowedForcedWin' | 'missedForcedWin';

interface Explanation {
  readonly reason: Reason;
  /** A move that would have kept the result. If something was missed, this is that move. */
  readonly better: Cell;
  /** If something was allowed, the opponent's move that takes the chance. */
  readonly reply?: Cell;
}

/** The exact value and the best moves of an unfinished position. Throws if the variant is not solved. */
export function analyse(position: Position): Analysis {
  requireUnfinished(position);
  const solver = solverOf(position.variant);
  return { value: solver.value(position), best: solver.bestMoves(position) };
}

/** A move that the `perfect` level would make, and what it leads to. */
export function hintFor(position: Position, random: Random, limit?: Budget): Hint {
  requireUnfinished(position);
  if (rulesOf(position.variant).nested) {
    const { cell, expected, isProven } = searchUltimate(position, limitedTo(STRONGEST_SEARCH, limit), random);
    return { cell, evaluation: evaluationOf(toMove(position), expected, isProven) };
  }
  const cell = chooseMove(position, 'perfect', random);
  return { cell, evaluation: evaluationOf(toMove(position), EXPECTED[valueForMover(position)], true) };
}

/** An estimate that is nearer to 0 than this counts as an even game. */
const CLEAR_LEAD = 0.2;

/** Turns one side's expected result into an evaluation, which is the same for both sides. */
export function evaluationOf(side: Mark, expected: number, isProven: boolean): Evaluation {
  const forX = side === 'X' ? expected : 0 - expected;
  return { forX, leader: Math.abs(forX) < CLEAR_LEAD ? null : forX > 0 ? 'X' : 'O', isProven };
}

/** How a game stands for one side: its result if that is proven, and otherwise an estimate. */
export function outlookFor(side: Mark, { leader, isProven }: Evaluation): Value | 'ahead' | 'even' | 'behind' {
  if (leader === null) return isProven ? 'draw' : 'even';
  if (leader === side) return isProven ? 'win' : 'ahead';
  return isProven ? 'loss' : 'behind';
}

/** The exact value of a finished game, or of any position of a solved variant. */
export function valueForMover(position: Position): Value {
  const outcome = outcomeOf(position);
  if (!outcome) return solverOf(position.variant).value(position);
  if (!outcome.winner) return 'draw';
  return outcome.winner === toMove(position) ? 'win' : 'loss';
}

/** The simplest reason why `played` was a mistake. `left` is the value that it left to the player who made it. */
export function explain(before: Position, played: Cell, left: Value): Explanation {
  const [win] = winningMoves(before);
  if (win !== undefined) return { reason: 'missedWin', better: win };

  const position = after(before, played);
  // Some move did not lose, so the opponent has only one threat, and that move is the block.
  const [threat] = winningMoves(position);
  if (threat !== undefined) return { reason: 'missedBlock', better: threat };

  const fork = findFork(before);
  if (fork !== undefined) return { reason: 'missedFork', better: fork };

  const better = bestMove(before);
  if (left !== 'loss') return { reason: 'missedForcedWin', better };
  if (outcomeOf(position)) return { reason: 'madeLine', better };
  const reply = findFork(position);
  if (reply !== undefined) return { reason: 'allowedFork', better, reply };
  return { reason: 'allowedForcedWin', better, reply: bestMove(position) };
}

const after = ({ variant, moves }: Position, cell: Cell): Position => positionAfter(variant, [...moves, cell]);

/** The seed is fixed so that a review of the game names the same moves each time it is opened. */
const bestMove = (position: Position): Cell => chooseMove(position, 'perfect', seededRandom(position.moves.length));

const winningMoves = (position: Position): Cell[] =>
  legalMoves(position).filter((cell) => outcomeOf(after(position, cell))?.winner === toMove(position));

/** A move that threatens to win on two cells or more, so that whatever the opponent replies, the next move wins. */
const findFork = (position: Position): Cell | undefined =>
  legalMoves(position).find((cell) => isForked(after(position, cell)));

function isForked(position: Position): boolean {
  const threats = new Set<Cell>();
  for (const reply of legalMoves(position)) {
    const wins = winningMoves(after(position, reply));
    if (wins.length === 0) return false;
    for (const cell of wins) threats.add(cell);
  }
  return threats.size >= 2;
}
