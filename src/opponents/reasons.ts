// Why a move was a mistake, in terms that a player can check on the board.
import type { Cell } from '../rules/board.js';
import { legalMoves, outcomeOf, type Position, positionAfter, toMove } from '../rules/position.js';
import { chooseMove } from './choose.js';
import { seededRandom } from './random.js';
import type { Value } from './score.js';

/** The two that speak of a forced win are given when nothing simpler explains the mistake. */
export type Reason =
  'missedWin' | 'madeLine' | 'missedBlock' | 'missedFork' | 'allowedFork' | 'allowedForcedWin' | 'missedForcedWin';

export interface Explanation {
  readonly reason: Reason;
  /** A move that would have kept the result. If something was missed, this is that move. */
  readonly better: Cell;
  /** If something was allowed, the opponent's move that takes the chance. */
  readonly reply?: Cell;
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
