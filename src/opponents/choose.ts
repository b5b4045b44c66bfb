import { type Cell, freeCells } from '../rules/board.js';
import { legalMoves, outcomeOf, type Position } from '../rules/position.js';
import type { Level } from './levels.js';
import { lookahead } from './lookahead.js';
import { pick, pickWeighted, type Random } from './random.js';
import { highest } from './ranking.js';
import { isSolved, solverOf } from './solvers/solvers.js';
import { STYLES } from './styles.js';
import { type Budget, searchTree } from './ultimate/search.js';

export type { Budget };

const UNLIMITED: Budget = { playouts: Infinity, milliseconds: Infinity };

/**
 * The move that a level makes in an unfinished position. The same random numbers give the same move.
 * `limit` can cut a search on ultimate short; it has no effect on the other variants.
 */
export function chooseMove(position: Position, level: Level, random: Random, limit: Budget = UNLIMITED): Cell {
  requireUnfinished(position);
  if (level === 'random') return pick(legalMoves(position), random);

  const { attention, playouts } = STYLES[level];
  if (!isSolved(position.variant)) {
    return searchTree(position, { ...limit, playouts: Math.min(playouts, limit.playouts) }, random).cell;
  }

  const { horizon } = pickWeighted(attention, ({ percent }) => percent, random);
  if (horizon === 'toTheEnd') return solverOf(position.variant).perfectMove(position, random);
  return pick(highest(freeCells(position.board), lookahead(position, horizon)), random);
}

export function requireUnfinished(position: Position): void {
  if (outcomeOf(position)) throw new RangeError('The game is over.');
}
