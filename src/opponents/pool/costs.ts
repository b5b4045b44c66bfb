import { rulesOf } from '../../rules/variants.js';
import type { Budget } from '../choose.js';
import { SEARCH_SETTINGS } from '../search-settings.js';
import { isSmallBoard, isSolved } from '../solvers/solvers.js';
import type { Job } from './jobs.js';
import type { Category } from './queue.js';

/** The budget of a Monte Carlo search when no other job is waiting for its thread. */
const FULL_BUDGET: Budget = { playouts: SEARCH_SETTINGS.perfect.playouts, milliseconds: 600 };

/** A search up to this depth takes well under a millisecond on any board, so it may run on the event loop. */
const MAX_INLINE_DEPTH = 3;

/** The queue category of a job, or `'inline'` if the job is sure to be quick enough for the event loop. */
export function categoryOf({ kind, position: { variant }, level }: Job): Category | 'inline' {
  if (level === 'random' || isSmallBoard(rulesOf(variant))) return 'inline';
  if (!isSolved(variant)) return kind === 'move' || kind === 'hint' ? 'search' : 'inline';
  const isQuick = SEARCH_SETTINGS[level].depths.every(({ depth }) => depth !== 'full' && depth <= MAX_INLINE_DEPTH);
  return isQuick ? 'inline' : 'exact';
}

/**
 * Divides one full budget for each thread among the queued jobs, so that a longer queue does not mean a much longer
 * wait.
 */
export function budgetPerJob(jobs: number, threads: number): Budget {
  const share = Math.min(1, threads / jobs);
  return { playouts: Math.ceil(FULL_BUDGET.playouts * share), milliseconds: FULL_BUDGET.milliseconds * share };
}
