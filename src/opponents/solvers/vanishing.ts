import type { Cell } from '../../rules/board.js';
import type { Rules } from '../../rules/variants.js';
import { type Bitboard, bit, boardMask, cellsIn, hasLine, lineMasks } from '../bitboard.js';
import { backedUp, pliesToEnd, type Score, WIN } from '../score.js';
import type { State, Tablebase } from './tablebase.js';

const START: State = 0;

/**
 * Solves a game in which marks vanish. Only the latest moves matter there, so a state is those moves as decimal digits,
 * with cells counted from 1. A move appends a digit, and the oldest digit is dropped.
 */
export function vanishingTablebase(rules: Rules, marksEach: number): Tablebase {
  const stateCount = 10 ** (2 * marksEach);
  const lines = lineMasks(rules);

  const after = (state: State, cell: Cell): State => (state * 10 + cell + 1) % stateCount;

  function movesIn(state: State): Cell[] {
    const taken = lastMoversMarks(state) | lastMoversMarks(Math.floor(state / 10));
    return hasLine(lastMoversMarks(state), lines) ? [] : cellsIn(boardMask(rules) & ~taken);
  }

  const scores = retrogradeAnalysis(stateCount, (state) => movesIn(state).map((cell) => after(state, cell)));
  return { stateOf: ({ moves }) => moves.reduce(after, START), movesIn, after, scoreOf: (state) => scores[state] ?? 0 };
}

/** The marks of the side that moved last, which are every second digit of the state, starting from the last. */
function lastMoversMarks(state: State): Bitboard {
  let marks = 0;
  for (let digits = state; digits > 0; digits = Math.floor(digits / 100)) marks |= bit((digits % 10) - 1);
  return marks;
}

/**
 * Positions can repeat, so a search from the start would never end. Retrograde analysis works back from the finished
 * games instead: round n scores the states that are n plies from the end. When a round scores nothing, the remaining
 * states are draws.
 */
function retrogradeAnalysis(stateCount: number, successorsOf: (state: State) => State[]): Int8Array {
  const scores = new Int8Array(stateCount);
  const scoreOver = (successors: State[]): Score =>
    successors.reduce((best, next) => Math.max(best, backedUp(scores[next] ?? 0)), -WIN);

  const unsolved = reachableStates(successorsOf);
  for (let plies = 0, before = Infinity; unsolved.size < before; plies++) {
    before = unsolved.size;
    unsolved.forEach((successors, state) => {
      const score = scoreOver(successors);
      if (pliesToEnd(score) !== plies) return;
      scores[state] = score;
      unsolved.delete(state);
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
