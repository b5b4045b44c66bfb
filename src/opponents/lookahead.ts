import type { Cell } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { type Bits, bit, holdsLine, lineBits, lowestCell, sidesOf, wholeBoard, withoutLowest } from './bitboard.js';
import { type Score, WIN } from './score.js';

/**
 * Scores moves as a player would who sees `horizon` plies ahead, and takes all beyond for a draw.
 * One ply shows a win, two a line to block, three a fork to make, and four a fork to prevent.
 */
export function lookahead(position: Position, horizon: number): (cell: Cell) => Score {
  const rules = rulesOf(position.variant);
  const { lineLoses, marksEach = Infinity, plyLimit = Infinity } = rules;
  const lines = lineBits(rules);
  const board = wholeBoard(rules);
  const played = position.moves.length;
  const lastDepth = Math.min(horizon, plyLimit - played);
  const history = position.moves.map(bit);

  /** Alpha-beta: the score is exact between `floor` and `ceiling`, and beyond them it no longer matters. */
  function scoreMove(mine: Bits, theirs: Bits, cell: Cell, depth: number, floor: Score, ceiling: Score): Score {
    if (depth > lastDepth) return 0;
    const ply = played + depth - 1;
    history[ply] = bit(cell);
    const vanished = ply >= 2 * marksEach ? (history[ply - 2 * marksEach] ?? 0) : 0;
    const marks = (mine | bit(cell)) & ~vanished;
    if (holdsLine(marks, lines)) return lineLoses ? depth - WIN : WIN - depth;

    const free = board & ~(marks | theirs);
    if (free === 0 || depth === lastDepth) return 0;
    let score = ceiling;
    for (let replies = free; replies !== 0 && score > floor; replies = withoutLowest(replies)) {
      score = Math.min(score, 0 - scoreMove(theirs, marks, lowestCell(replies), depth + 1, 0 - score, 0 - floor));
    }
    return score;
  }

  const { mine, theirs } = sidesOf(position);
  return (cell) => scoreMove(mine, theirs, cell, 1, -WIN, WIN);
}
