import type { Cell } from '../../rules/board.js';
import type { Rules } from '../../rules/variants.js';
import {
  type Bits,
  bit,
  cellsIn,
  holdsLine,
  lineBits,
  lowestCell,
  sidesOf,
  wholeBoard,
  withoutLowest,
} from '../bitboard.js';
import { backedUp, type Score, WIN } from '../score.js';
import type { State, Table } from './table.js';

const UNKNOWN = -128;

/** Plain negamax that remembers every score. A state is the mover's marks, with the opponent's in the bits above. */
export function smallBoardTable(rules: Rules): Table {
  const cells = rules.size ** 2;
  const board = wholeBoard(rules);
  const lines = lineBits(rules);
  const scores = new Int8Array(4 ** cells).fill(UNKNOWN);

  const isDecided = (state: State): boolean => holdsLine(state >> cells, lines);
  const freeIn = (state: State): Bits => board & ~(state | (state >> cells));
  const after = (state: State, cell: Cell): State => (state >> cells) | (((state & board) | bit(cell)) << cells);

  function scoreOf(state: State): Score {
    if (scores[state] === UNKNOWN) scores[state] = solve(state);
    return scores[state] ?? 0;
  }

  function solve(state: State): Score {
    if (isDecided(state)) return rules.lineLoses ? WIN : -WIN;
    let free = freeIn(state);
    let best = free === 0 ? 0 : -WIN;
    for (; free !== 0; free = withoutLowest(free))
      best = Math.max(best, backedUp(scoreOf(after(state, lowestCell(free)))));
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
