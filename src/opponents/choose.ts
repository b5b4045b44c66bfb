// How each level chooses its move.

import { type Cell, freeCells } from '../rules/board.js';
import { legalMoves, outcomeOf, type Position } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { bit } from './bitboard.js';
import { type Level, type Sight, SKILLS } from './levels.js';
import { pick, pickWeighted, type Random } from './random.js';
import { highest } from './ranking.js';
import { lookahead } from './score.js';
import { requireSolved, solverOf } from './solvers/solvers.js';
import { completing, type PackedMove, UltimateBoard, unpackMove } from './ultimate/board.js';
import { type Budget, limitedTo, searchUltimate } from './ultimate/search.js';

/**
 * The move that a level makes in an unfinished position. The same random numbers give the same move.
 * `limit` can cut a search on ultimate short; it has no effect on the other variants.
 */
export function chooseMove(position: Position, level: Level, random: Random, limit?: Budget): Cell {
  requireUnfinished(position);
  if (level === 'random') return pick(legalMoves(position), random);

  const { depths, sights, search } = SKILLS[level];
  if (rulesOf(position.variant).nested) {
    const { sight } = pickWeighted(sights, ({ percent }) => percent, random);
    if (sight === 'everything' && search) return searchUltimate(position, limitedTo(search, limit), random).cell;
    return pick(movesAtAGlance(position, sight), random);
  }

  // The depth-limited search uses bitboards too, so on a board too large for a solver it would give wrong moves.
  requireSolved(position.variant);
  const { depth } = pickWeighted(depths, ({ percent }) => percent, random);
  if (depth === 'full') return solverOf(position.variant).perfectMove(position, random);
  return pick(highest(freeCells(position.board), lookahead(position, depth)), random);
}

export function requireUnfinished(position: Position): void {
  if (outcomeOf(position)) throw new RangeError('The game is over.');
}

const APPEAL = { winsGame: 3, winsBox: 2, blocks: 1, none: 0, losesGame: -1 };

/** The moves of ultimate that look best to a beginner, who thinks of the small board and not of where a move sends. */
function movesAtAGlance(position: Position, sight: Sight): Cell[] {
  const board = new UltimateBoard(position.moves);
  const seesThreats = sight !== 'wins';

  function appealOf(move: PackedMove): number {
    const box = move >> 4;
    const spot = bit(move & 15);
    board.play(move);
    const { isWon, hasWinInOne } = board;
    board.undo(move);
    if (isWon) return APPEAL.winsGame;
    if (seesThreats && hasWinInOne) return APPEAL.losesGame;
    if (spot & completing(board.mover.marks[box] ?? 0)) return APPEAL.winsBox;
    return seesThreats && spot & completing(board.waiter.marks[box] ?? 0) ? APPEAL.blocks : APPEAL.none;
  }

  return highest(board.legalMoves(), appealOf).map(unpackMove);
}
