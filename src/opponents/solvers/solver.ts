import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Random } from '../random.js';
import type { Value } from '../score.js';

/** Computes exact results for one variant. Every position that it is given must be unfinished. */
export interface Solver {
  /** The result for the side to move. */
  value(position: Position): Value;
  /** All the moves that keep the result for the side to move, in ascending order. */
  bestMoves(position: Position): Cell[];
  /** One of the best moves. It prefers quick wins, slow losses, and draws in which the opponent can go wrong. */
  perfectMove(position: Position, random: Random): Cell;
}
