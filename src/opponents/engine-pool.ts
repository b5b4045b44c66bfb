// Computes moves and analyses without blocking the event loop: quick searches run at once, and the rest wait in a
// queue for a worker thread.

import { availableParallelism } from 'node:os';
import type { Cell } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { builtFile } from '../support/package.js';
import type { Analysis, Hint, Mistake } from './analysis.js';
import type { Budget } from './choose.js';
import type { Level } from './levels.js';
import { type Job, type JobKind, type JobResults, runJob } from './pool/jobs.js';
import { type Category, Queue } from './pool/queue.js';
import { Workers } from './pool/workers.js';
import { type Random, seedFrom } from './random.js';
import { SEARCH_SETTINGS } from './search-settings.js';
import { isSmallBoard, isSolved } from './solvers/solvers.js';

export interface EnginePoolOptions {
  readonly random?: Random;
  /** The most worker threads to run at once. */
  readonly threads?: number;
  /** The most jobs to have running or waiting. Any more are refused. */
  readonly queueLimit?: number;
}

/**
 * One core is left to the event loop. The count stops at 2 because a small container may report all the cores of its
 * host.
 */
const defaultThreads = (): number => (availableParallelism() > 2 ? 2 : 1);

/** Each method throws `TryLater` if the queue has no room for the search. `userId` is the person who waits for it. */
export class EnginePool {
  readonly #random: Random;
  readonly #threads: number;
  readonly #queue: Queue;
  readonly #workers: Workers;

  constructor({ random = Math.random, threads = defaultThreads(), queueLimit = 64 }: EnginePoolOptions = {}) {
    if (!Number.isInteger(threads) || threads < 1) throw new RangeError('threads must be a whole number, at least 1.');
    this.#random = random;
    this.#threads = threads;
    this.#queue = new Queue(threads, queueLimit);
    this.#workers = new Workers(threads);
  }

  move(position: Position, level: Level, userId?: string): Promise<Cell> {
    return this.#submit({ kind: 'move', position, level }, userId);
  }

  hint(position: Position, userId?: string): Promise<Hint> {
    return this.#submit({ kind: 'hint', position, level: 'perfect' }, userId);
  }

  analyse(position: Position, userId?: string): Promise<Analysis> {
    return this.#submit({ kind: 'analysis', position, level: 'perfect' }, userId);
  }

  mistakes(position: Position, userId?: string): Promise<Mistake[]> {
    return this.#submit({ kind: 'mistakes', position, level: 'perfect' }, userId);
  }

  /**
   * Calls a function on a worker thread, for a feature with a search of its own. The module at `url`, relative to
   * `dist/`, exports it as `name`, which is a string because a host's minifier would rename the function. It must have
   * no side effects, and take and return plain data.
   */
  call<Output>(url: string, name: string, input: unknown, userId?: string): Promise<Output> {
    const target = { filename: builtFile(url), name };
    return this.#queue.run('exact', () => this.#workers.call<Output>(input, target), userId);
  }

  /** How many jobs are with a worker or waiting for one. */
  get queued(): number {
    return this.#queue.size;
  }

  /** Stops the workers. Unfinished jobs, and any later ones that need a worker, throw `TryLater`. */
  close(): Promise<void> {
    return this.#workers.close();
  }

  async #submit<Kind extends JobKind>(job: Job<Kind>, userId?: string): Promise<JobResults[Kind]> {
    const category = categoryOf(job);
    if (category === 'inline') return runJob(job, this.#random);
    const seed = seedFrom(this.#random);
    // The budget is computed when the job starts, because it depends on how many jobs are queued at that moment.
    const run = () => this.#workers.run({ ...job, limit: budgetPerJob(this.queued, this.#threads) }, seed);
    return this.#queue.run(category, run, userId);
  }
}

/** The budget of a Monte Carlo search when no other job is waiting for its thread. */
const FULL_BUDGET: Budget = { playouts: SEARCH_SETTINGS.perfect.playouts, milliseconds: 600 };

/** A search up to this depth takes well under a millisecond on any board, so it may run on the event loop. */
const MAX_INLINE_DEPTH = 3;

/** The queue category of a job, or `'inline'` if the job is sure to be quick enough for the event loop. */
function categoryOf({ kind, position: { variant }, level }: Job): Category | 'inline' {
  if (level === 'random' || isSmallBoard(rulesOf(variant))) return 'inline';
  if (!isSolved(variant)) return kind === 'move' || kind === 'hint' ? 'search' : 'inline';
  const isQuick = SEARCH_SETTINGS[level].depths.every(({ depth }) => depth !== 'full' && depth <= MAX_INLINE_DEPTH);
  return isQuick ? 'inline' : 'exact';
}

/**
 * Divides one full budget for each thread among the queued jobs, so that a longer queue does not mean a much longer
 * wait.
 */
function budgetPerJob(jobs: number, threads: number): Budget {
  const share = Math.min(1, threads / jobs);
  return { playouts: Math.ceil(FULL_BUDGET.playouts * share), milliseconds: FULL_BUDGET.milliseconds * share };
}
