import type { Cell } from '../../rules/board.js';
import type { Rules } from '../../rules/variants.js';
import { type Bits, bit, cellsIn, holdsLine, lineBits, wholeBoard } from '../bitboard.js';
import { backedUp, pliesToEnd, type Score, WIN } from '../score.js';
import type { State, Table } from './table.js';

const START: State = 0;

/**
 * Where marks vanish, only the latest moves matter, so a state is those moves as decimal digits, with cells counted
 * from 1: a move appends a digit, and the oldest drops off the front.
 */
export function vanishingTable(rules: Rules, marksEach: number): Table {
  const stateCount = 10 ** (2 * marksEach);
  const lines = lineBits(rules);

  const after = (state: State, cell: Cell): State => (state * 10 + cell + 1) % stateCount;
  const isLost = (state: State): boolean => holdsLine(lastMoversMarks(state), lines);

  function movesIn(state: State): Cell[] {
    const taken = lastMoversMarks(state) | lastMoversMarks(Math.floor(state / 10));
    return isLost(state) ? [] : cellsIn(wholeBoard(rules) & ~taken);
  }

  const scores = solveBackwards(stateCount, (state) => movesIn(state).map((cell) => after(state, cell)));
  return { stateOf: ({ moves }) => moves.reduce(after, START), movesIn, after, scoreOf: (state) => scores[state] ?? 0 };
}

/** Every other digit, from the last. */
function lastMoversMarks(state: State): Bits {
  let marks = 0;
  for (let digits = state; digits > 0; digits = Math.floor(digits / 100)) marks |= bit((digits % 10) - 1);
  return marks;
}

/**
 * Retrograde analysis. Play can go round in circles, so a search from the start would never return. Instead, round n
 * settles the states that are n plies from the end, and whatever is left when a round settles nothing is a draw.
 */
function solveBackwards(stateCount: number, successorsOf: (state: State) => State[]): Int8Array {
  const scores = new Int8Array(stateCount);
  const scoreOver = (successors: State[]): Score =>
    successors.reduce((best, next) => Math.max(best, backedUp(scores[next] ?? 0)), -WIN);

  const unsettled = reachableStates(successorsOf);
  for (let plies = 0, before = Infinity; unsettled.size < before; plies++) {
    before = unsettled.size;
    unsettled.forEach((successors, state) => {
      const score = scoreOver(successors);
      if (pliesToEnd(score) !== plies) return;
      scores[state] = score;
      unsettled.delete(state);
    });
  }
  return scores;
}

function reachableStates(successorsOf: (state: State) => State[]): Map<State, State[]> {
  const graph = new Map([[START, successorsOf(START)]]);
  // A map's iterator also visits what is added on the way, which makes this a breadth-first search.
  for (const successors of graph.values()) {
    for (const state of successors) if (!graph.has(state)) graph.set(state, successorsOf(state));
  }
  return graph;
}
