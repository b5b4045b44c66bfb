import type { Cell } from '../../rules/board.js';
import type { Rules } from '../../rules/variants.js';
import { type Bitboard, bit, boardMask, cellsIn, hasLine, lineMasks, sidesOf } from '../bitboard.js';
import { backedUp, type Score, WIN } from '../score.js';
import type { State, Tablebase } from './tablebase.js';

const UNKNOWN = -128;

/**
 * Solves a 3x3 game by negamax with memoisation. A state has the bitboard of the side to move in its low bits, and the
 * opponent's bitboard above that.
 */
export function smallBoardTablebase(rules: Rules): Tablebase {
  const cells = rules.size ** 2;
  const board = boardMask(rules);
  const lines = lineMasks(rules);
  const scores = new Int8Array(4 ** cells).fill(UNKNOWN);

  const isDecided = (state: State): boolean => hasLine(state >> cells, lines);
  const freeIn = (state: State): Bitboard => board & ~(state | (state >> cells));
  const after = (state: State, cell: Cell): State => (state >> cells) | (((state & board) | bit(cell)) << cells);

  function scoreOf(state: State): Score {
    if (scores[state] === UNKNOWN) scores[state] = solve(state);
    return scores[state] ?? 0;
  }

  function solve(state: State): Score {
    if (isDecided(state)) return rules.lineLoses ? WIN : -WIN;
    const free = freeIn(state);
    let best = free === 0 ? 0 : -WIN;
    // The first call solves the whole game on the event loop, so this loop allocates no list of moves.
    for (let cell = 0; cell < cells; cell++) {
      if (free & bit(cell)) best = Math.max(best, backedUp(scoreOf(after(state, cell))));
    }
    return best;
  }

  return {
    stateOf(position) {
      const { mine, theirs } = sidesOf(position);
      return mine | (theirs << cells);
    },
    movesIn: (state) => (isDecided(state) ? [] : cellsIn(freeIn(state))),
    after,
    scoreOf,
  };
}
