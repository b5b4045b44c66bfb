// What a position is worth, and what a solver can tell about it.

import type { Cell } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import type { Random } from './random.js';

/** The game-theoretic value of a position: its result for one side when both sides play their best. */
export type Value = 'win' | 'draw' | 'loss';

/**
 * A value together with its distance: `WIN - n` is a win in n plies, `n - WIN` a loss in n plies, and 0 a draw. The
 * highest score is therefore the quickest win or the slowest loss.
 */
export type Score = number;

export const WIN: Score = 100;

/** A value as an expected result, the scale on which unsolved positions are estimated. */
export const EXPECTED: Readonly<Record<Value, number>> = { win: 1, draw: 0, loss: -1 };

export const opposite = (value: Value): Value => (value === 'win' ? 'loss' : value === 'loss' ? 'win' : 'draw');

export const valueOfScore = (score: Score): Value => (score > 0 ? 'win' : score < 0 ? 'loss' : 'draw');

export const pliesToEnd = (score: Score): number => WIN - Math.abs(score);

/** The score of a move, given the opponent's score after it: the sign flips, and the end is one ply further away. */
export const backedUp = (score: Score): Score => Math.sign(score) - score;

/** Computes exact results for one variant. Every position that it is given must be unfinished. */
export interface Solver {
  /** The result for the side to move. */
  value(position: Position): Value;
  /** All the moves that keep the result for the side to move, in ascending order. */
  bestMoves(position: Position): Cell[];
  /** One of the best moves. It prefers quick wins, slow losses, and draws in which the opponent can go wrong. */
  perfectMove(position: Position, random: Random): Cell;
}
