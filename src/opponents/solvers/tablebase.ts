import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Rules } from '../../rules/variants.js';
import { pickWeighted } from '../random.js';
import { highest } from '../ranking.js';
import { backedUp, pliesToEnd, type Score, valueOfScore } from '../score.js';
import type { Solver } from './solver.js';

/** A position, packed into a number that can index an array. */
export type State = number;

/** The exact score of every state of a game that is small enough to store whole. */
export interface Tablebase {
  stateOf(position: Position): State;
  /** The legal moves in ascending order. There are none once the game is over. */
  movesIn(state: State): Cell[];
  after(state: State, cell: Cell): State;
  /** The score for the side to move, ignoring any limit on the number of plies. */
  scoreOf(state: State): Score;
}

export function tablebaseSolver(tablebase: Tablebase, { plyLimit = Infinity }: Rules): Solver {
  /** An ending that lies beyond the ply limit is never reached, so it counts as a draw. */
  const capped = (score: Score, ply: number): Score => (ply + pliesToEnd(score) <= plyLimit ? score : 0);

  const scoreOfMove = (state: State, cell: Cell, ply: number): Score =>
    capped(backedUp(tablebase.scoreOf(tablebase.after(state, cell))), ply);

  /** Returns a test for whether a move keeps the value of the state. */
  function keepsValue(state: State, ply: number): (cell: Cell) => boolean {
    const sign = Math.sign(capped(tablebase.scoreOf(state), ply));
    return (cell) => Math.sign(scoreOfMove(state, cell, ply)) === sign;
  }

  function countMistakes(state: State, ply: number): number {
    const moves = tablebase.movesIn(state);
    return moves.length - moves.filter(keepsValue(state, ply)).length;
  }

  return {
    value: (position) => valueOfScore(capped(tablebase.scoreOf(tablebase.stateOf(position)), position.moves.length)),

    bestMoves(position) {
      const state = tablebase.stateOf(position);
      return tablebase.movesIn(state).filter(keepsValue(state, position.moves.length));
    },

    perfectMove(position, random) {
      const state = tablebase.stateOf(position);
      const ply = position.moves.length;
      const best = highest(tablebase.movesIn(state), (cell) => scoreOfMove(state, cell, ply));
      // Moves that leave the opponent more possible mistakes are likelier. Always taking the one that leaves the most
      // would open every game in a corner.
      return pickWeighted(best, (cell) => countMistakes(tablebase.after(state, cell), ply + 1) ** 2, random);
    },
  };
}
