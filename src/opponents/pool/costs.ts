import { rulesOf } from '../../rules/variants.js';
import type { Budget } from '../choose.js';
import { isSolved, isTiny } from '../solvers/solvers.js';
import { STYLES } from '../styles.js';
import type { Job } from './jobs.js';
import type { Lane } from './queue.js';

/** What a search may spend when it has a thread to itself. */
const FULL_BUDGET: Budget = { playouts: STYLES.perfect.playouts, milliseconds: 600 };

/** Looking no further than this takes well under a millisecond on any board. */
const QUICK_HORIZON = 3;

/** Where a job belongs: on the event loop only if it is sure to be quick. */
export function laneOf({ question, position: { variant }, level }: Job): Lane | 'inline' {
  if (level === 'random' || isTiny(rulesOf(variant))) return 'inline';
  if (!isSolved(variant)) return question === 'move' || question === 'hint' ? 'search' : 'inline';
  const isQuick = STYLES[level].attention.every(({ horizon }) => horizon !== 'toTheEnd' && horizon <= QUICK_HORIZON);
  return isQuick ? 'inline' : 'exact';
}

/** The jobs on hand share one full budget for each thread, so a longer queue does not mean a much longer wait. */
export function budgetAmong(jobs: number, threads: number): Budget {
  const share = Math.min(1, threads / jobs);
  return { playouts: Math.ceil(FULL_BUDGET.playouts * share), milliseconds: FULL_BUDGET.milliseconds * share };
}
