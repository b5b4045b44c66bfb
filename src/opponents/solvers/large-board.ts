import { type Cell, freeCells } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Rules } from '../../rules/variants.js';
import { sidesOf } from '../bitboard.js';
import { lookahead } from '../lookahead.js';
import { ranked } from '../ranking.js';
import type { Value } from '../score.js';
import { lookUp } from './book.js';
import type { Solver } from './solver.js';
import { ThreatSearch, valueFrom } from './threat-search.js';

/**
 * The threat search finds who wins but not in how many plies, so an alpha-beta search of this depth is added to prefer
 * quick wins and avoid quick losses.
 */
const TACTICAL_PLIES = 4;

interface Solution {
  readonly value: Value;
  /** Whether a move keeps `value`. Each call may cost a search. */
  keepsValue(cell: Cell): boolean;
}

export function largeBoardSolver(rules: Rules): Solver {
  const search = new ThreatSearch(rules);

  function solve(position: Position): Solution {
    const valueOfMove = lookUp(position);
    if (valueOfMove) {
      const values = freeCells(position.board).map(valueOfMove);
      const value = valueFrom((goal) => values.includes(goal));
      return { value, keepsValue: (cell) => valueOfMove(cell) === value };
    }
    const { mine, theirs } = sidesOf(position);
    const value = valueFrom((goal) => search.reaches(goal, mine, theirs));
    return { value, keepsValue: (cell) => value === 'loss' || search.reachesBy(cell, value, mine, theirs) };
  }

  return {
    value: (position) => solve(position).value,

    bestMoves: (position) => freeCells(position.board).filter(solve(position).keepsValue),

    /**
     * Sorts the moves by preference and takes the first that keeps the value, which is far cheaper than solving them
     * all.
     */
    perfectMove(position, random) {
      const { mine, theirs } = sidesOf(position);
      const randomWeight = (cell: Cell): number => (1 + search.weightOf(cell, mine, theirs)) * random();
      const orderedMoves = ranked(ranked(freeCells(position.board), randomWeight), lookahead(position, TACTICAL_PLIES));
      const move = orderedMoves.find(solve(position).keepsValue);
      if (move === undefined) throw new RangeError('There is no move to make.');
      return move;
    },
  };
}
