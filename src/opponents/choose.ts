import { type Cell, freeCells } from '../rules/board.js';
import { legalMoves, outcomeOf, type Position } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import type { Level } from './levels.js';
import { lookahead } from './lookahead.js';
import { pick, pickWeighted, type Random } from './random.js';
import { highest } from './ranking.js';
import { SEARCH_SETTINGS } from './search-settings.js';
import { requireSolved, solverOf } from './solvers/solvers.js';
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

  const { depths, playouts } = SEARCH_SETTINGS[level];
  if (rulesOf(position.variant).nested) {
    return searchTree(position, { ...limit, playouts: Math.min(playouts, limit.playouts) }, random).cell;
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
