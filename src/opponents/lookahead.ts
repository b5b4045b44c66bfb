import type { Cell } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { type Bitboard, bit, boardMask, hasLine, lineMasks, lowestCell, sidesOf, withoutLowest } from './bitboard.js';
import { type Score, WIN } from './score.js';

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
