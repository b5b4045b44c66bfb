// Solves the 3x3 games, which are small enough to store the score of every position.

import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Rules } from '../../rules/variants.js';
import { type Bitboard, bit, boardMask, cellsIn, hasLine, lineMasks, sidesOf } from '../bitboard.js';
import { pickWeighted } from '../random.js';
import { highest } from '../ranking.js';
import { backedUp, pliesToEnd, type Score, type Solver, valueOfScore, WIN } from '../score.js';

/** A position, packed into a number that can index an array. */
type State = number;

/** The exact score of every state of a game that is small enough to store whole. */
interface Tablebase {
  stateOf(position: Position): State;
  /** The legal moves in ascending order. There are none once the game is over. */
  movesIn(state: State): Cell[];
  after(state: State, cell: Cell): State;
  /** The score for the side to move, ignoring any limit on the number of plies. */
  scoreOf(state: State): Score;
}

export function tablebaseSolver(rules: Rules): Solver {
  const { marksEach, plyLimit = Infinity } = rules;
  const tablebase = marksEach ? vanishingTablebase(rules, marksEach) : smallBoardTablebase(rules);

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

const UNKNOWN = -128;

/**
 * Solves a 3x3 game by negamax with memoisation. A state has the bitboard of the side to move in its low bits, and the
 * opponent's bitboard above that.
 */
function smallBoardTablebase(rules: Rules): Tablebase {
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

const START: State = 0;

/**
 * Solves a game in which marks vanish. Only the latest moves matter there, so a state is those moves as decimal digits,
 * with cells counted from 1. A move appends a digit, and the oldest digit is dropped.
 */
function vanishingTablebase(rules: Rules, marksEach: number): Tablebase {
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
