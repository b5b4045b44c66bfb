import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Random } from '../random.js';
import type { Value } from '../score.js';

/** Exact knowledge of one variant. Every position asked about must be unfinished. */
export interface Solver {
  /** The result for the side to move. */
  value(position: Position): Value;
  /** All the moves that keep that result, in ascending order. */
  bestMoves(position: Position): Cell[];
  /** One of those, chosen to finish a won game, hold out in a lost one, and make a drawn one hard for the opponent. */
  perfectMove(position: Position, random: Random): Cell;
}
