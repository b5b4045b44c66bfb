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

/** The search knows who wins but not when, so a look this far ahead finds the quick wins and avoids the quick losses. */
const TACTICAL_PLIES = 4;

interface Solution {
  readonly value: Value;
  /** May cost a search for each move asked about. */
  keepsValue(cell: Cell): boolean;
}

export function largeBoardSolver(rules: Rules): Solver {
  const search = new ThreatSearch(rules);

  function verdictOn(position: Position): Solution {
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
    value: (position) => verdictOn(position).value,

    bestMoves: (position) => freeCells(position.board).filter(verdictOn(position).keepsValue),

    /** Puts the moves in order of liking and proves only the first that holds, which is far cheaper than all. */
    perfectMove(position, random) {
      const { mine, theirs } = sidesOf(position);
      const ambition = (cell: Cell): number => (1 + search.weightOf(cell, mine, theirs)) * random();
      const liked = ranked(ranked(freeCells(position.board), ambition), lookahead(position, TACTICAL_PLIES));
      const move = liked.find(verdictOn(position).keepsValue);
      if (move === undefined) throw new RangeError('There is no move to make.');
      return move;
    },
  };
}
