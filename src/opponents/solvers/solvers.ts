import { type Rules, rulesOf, type Variant } from '../../rules/variants.js';
import { largeBoardSolver } from './large-board.js';
import { smallBoardTable } from './small-board.js';
import type { Solver } from './solver.js';
import { tableSolver } from './table.js';
import { vanishingTable } from './vanishing.js';

export const isSolved = (variant: Variant): boolean => !rulesOf(variant).nested;

/** Whether the whole game is so small that even the first question about it takes next to no time. */
export const isTiny = ({ size, marksEach }: Rules): boolean => size === 3 && !marksEach;

/** Solvers are made on first use and kept. What they remember changes their speed, never their answers. */
const solvers = new Map<Variant, Solver>();

export function solverOf(variant: Variant): Solver {
  const solver = solvers.get(variant) ?? createSolver(variant);
  solvers.set(variant, solver);
  return solver;
}

function createSolver(variant: Variant): Solver {
  if (!isSolved(variant)) throw new RangeError(`There is no exact analysis of ${variant}.`);
  const rules = rulesOf(variant);
  if (isTiny(rules)) return tableSolver(smallBoardTable(rules), rules);
  if (rules.marksEach) return tableSolver(vanishingTable(rules, rules.marksEach), rules);
  return largeBoardSolver(rules);
}
