// Finds the solver that suits a variant. The 3x3 boards are solved in tablebase.ts, and the larger ones below.

import { type Board, type Cell, freeCells } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { type Rules, rulesOf, type Variant } from '../../rules/variants.js';
import { sidesOf } from '../bitboard.js';
import { ranked } from '../ranking.js';
import { lookahead, type Solver, type Value } from '../score.js';
import books from './book.json' with { type: 'json' };
import { type Symmetry, symmetriesOf } from './symmetry.js';
import { tablebaseSolver } from './tablebase.js';
import { ThreatSearch, valueFrom } from './threat-search.js';

/** Whether the game is 3x3 with marks that stay. Solving all of such a game is quick enough for the event loop. */
export const isSmallBoard = ({ size, marksEach }: Rules): boolean => size === 3 && !marksEach;

/** Whether one of the solvers is exact under these rules. Outside its limits a solver would give wrong answers. */
export function hasSolver(rules: Rules): boolean {
  const { size, marksEach, lineLoses, plyLimit } = rules;
  // The vanishing tablebase spends one decimal digit of its index on each mark, and assumes that a line wins.
  if (marksEach) return size === 3 && marksEach <= 3 && !lineLoses;
  // The threat search packs a position into one double, which holds 25 cells. It assumes that a line wins and that
  // play goes on until the board is full.
  return isSmallBoard(rules) || (size <= 5 && !lineLoses && !plyLimit);
}

/** Whether the result with best play can be computed for every position of a variant. */
export const isSolved = (variant: Variant): boolean => hasSolver(rulesOf(variant));

export function requireSolved(variant: Variant): void {
  if (!isSolved(variant)) throw new RangeError(`There is no exact analysis of ${variant}.`);
}

/** A solver is created on first use and kept, because what it has cached makes later calls faster. */
const solvers = new Map<Variant, Solver>();

export function solverOf(variant: Variant): Solver {
  requireSolved(variant);
  const solver = solvers.get(variant) ?? createSolver(rulesOf(variant));
  solvers.set(variant, solver);
  return solver;
}

const createSolver = (rules: Rules): Solver => (rules.size === 3 ? tablebaseSolver(rules) : largeBoardSolver(rules));

// Solves 4x4 and 5x5: by the opening book where it has the position, and otherwise by the threat search.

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
    const valueOfMove = lookUpInBook(position);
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

/**
 * An entry of the opening book is a board, row by row, in which each free cell has the sign for the value of moving
 * there.
 */
export const BOOK_SIGNS: Readonly<Record<Value, string>> = { win: '+', draw: '=', loss: '-' };

/** The book has an entry for every position with up to this many marks. Rotations and reflections share one entry. */
export const BOOK_PLIES = 2;

/** The board as text after a rotation or reflection, with dots for free cells. */
export const diagramOf = (board: Board, symmetry: Symmetry): string =>
  symmetry.map((cell) => board[cell] ?? '.').join('');

let entries: Map<string, string> | undefined;

/** The value of each move, if the position is in the opening book. */
export function lookUpInBook({ variant, moves, board }: Position): ((cell: Cell) => Value) | undefined {
  if (variant !== '5x5' || moves.length > BOOK_PLIES) return undefined;
  entries ??= new Map(books[variant].map((entry: string) => [entry.replace(/[^XO]/g, '.'), entry]));
  for (const symmetry of symmetriesOf(rulesOf(variant).size)) {
    const entry = entries.get(diagramOf(board, symmetry));
    if (entry) return (cell) => valueOfSign(entry[symmetry.indexOf(cell)]);
  }
  return undefined;
}

const valueOfSign = (sign: string | undefined): Value =>
  sign === BOOK_SIGNS.win ? 'win' : sign === BOOK_SIGNS.draw ? 'draw' : 'loss';
