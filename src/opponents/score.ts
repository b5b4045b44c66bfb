// What a position is worth, what a solver can tell about it, and what looking a few plies ahead can.

import type { Cell } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { type Bitboard, bit, boardMask, hasLine, lineMasks, lowestCell, sidesOf, withoutLowest } from './bitboard.js';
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

/**
 * Returns a function that scores a move by a search of `maxDepth` plies. A position that is still open at that depth
 * counts as a draw. Depth 1 finds a win, 2 a line to block, 3 a fork to make, and 4 a fork to prevent.
 */
export function lookahead(position: Position, maxDepth: number): (cell: Cell) => Score {
  const rules = rulesOf(position.variant);
  const { lineLoses, marksEach = Infinity, plyLimit = Infinity } = rules;
  const lines = lineMasks(rules);
  const board = boardMask(rules);
  const played = position.moves.length;
  const lastDepth = Math.min(maxDepth, plyLimit - played);
  const history = position.moves.map(bit);

  /** Negamax with alpha-beta pruning. A score between `alpha` and `beta` is exact; any other is only a bound. */
  function scoreMove(mine: Bitboard, theirs: Bitboard, cell: Cell, depth: number, alpha: Score, beta: Score): Score {
    if (depth > lastDepth) return 0;
    const ply = played + depth - 1;
    history[ply] = bit(cell);
    const vanished = ply >= 2 * marksEach ? (history[ply - 2 * marksEach] ?? 0) : 0;
    const marks = (mine | bit(cell)) & ~vanished;
    if (hasLine(marks, lines)) return lineLoses ? depth - WIN : WIN - depth;

    const free = board & ~(marks | theirs);
    if (free === 0 || depth === lastDepth) return 0;
    let score = beta;
    for (let replies = free; replies !== 0 && score > alpha; replies = withoutLowest(replies)) {
      score = Math.min(score, 0 - scoreMove(theirs, marks, lowestCell(replies), depth + 1, 0 - score, 0 - alpha));
    }
    return score;
  }

  const { mine, theirs } = sidesOf(position);
  return (cell) => scoreMove(mine, theirs, cell, 1, -WIN, WIN);
}
