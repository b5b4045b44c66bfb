import { type Rules, rulesOf, type Variant } from '../../rules/variants.js';
import type { Solver } from '../score.js';
import { largeBoardSolver } from './large-board.js';
import { tablebaseSolver } from './tablebase.js';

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
