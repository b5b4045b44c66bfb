import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Rules } from '../../rules/variants.js';
import { pickWeighted } from '../random.js';
import { highest } from '../ranking.js';
import { backedUp, pliesToEnd, type Score, valueOfScore } from '../score.js';
import type { Solver } from './solver.js';

/** A position, packed into a number that can index a table. */
export type State = number;

/** A game with few enough states to hold the score of each. */
export interface Table {
  stateOf(position: Position): State;
  /** The legal moves in ascending order; none once the game is over. */
  movesIn(state: State): Cell[];
  after(state: State, cell: Cell): State;
  /** For the side to move, as if there were no limit on plies. */
  scoreOf(state: State): Score;
}

export function tableSolver(table: Table, { plyLimit = Infinity }: Rules): Solver {
  /** An ending that lies beyond the ply limit is never reached, so it counts as a draw. */
  const capped = (score: Score, ply: number): Score => (ply + pliesToEnd(score) <= plyLimit ? score : 0);

  const scoreOfMove = (state: State, cell: Cell, ply: number): Score =>
    capped(backedUp(table.scoreOf(table.after(state, cell))), ply);

  /** Tells the moves that keep the value of a state from those that give some up. */
  function keepsValue(state: State, ply: number): (cell: Cell) => boolean {
    const sign = Math.sign(capped(table.scoreOf(state), ply));
    return (cell) => Math.sign(scoreOfMove(state, cell, ply)) === sign;
  }

  function waysToGoWrong(state: State, ply: number): number {
    const moves = table.movesIn(state);
    return moves.length - moves.filter(keepsValue(state, ply)).length;
  }

  return {
    value: (position) => valueOfScore(capped(table.scoreOf(table.stateOf(position)), position.moves.length)),

    bestMoves(position) {
      const state = table.stateOf(position);
      return table.movesIn(state).filter(keepsValue(state, position.moves.length));
    },

    perfectMove(position, random) {
      const state = table.stateOf(position);
      const ply = position.moves.length;
      const best = highest(table.movesIn(state), (cell) => scoreOfMove(state, cell, ply));
      // A weight, not a maximum: always setting the most traps would open every game in a corner.
      return pickWeighted(best, (cell) => waysToGoWrong(table.after(state, cell), ply + 1) ** 2, random);
    },
  };
}
