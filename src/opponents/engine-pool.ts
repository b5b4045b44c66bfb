import { availableParallelism } from 'node:os';
import type { Cell } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { builtFile } from '../support/package.js';
import type { Analysis, Hint, Mistake } from './analysis.js';
import type { Level } from './levels.js';
import { budgetPerJob, categoryOf } from './pool/costs.js';
import { type Job, type JobKind, type JobResults, runJob } from './pool/jobs.js';
import { Queue } from './pool/queue.js';
import { Workers } from './pool/workers.js';
import { type Random, seedFrom } from './random.js';

export interface EnginePoolOptions {
  readonly random?: Random;
  /** The most worker threads to run at once. */
  readonly threads?: number;
  /** The most jobs to have running or waiting. Any more are answered with `'busy'`. */
  readonly queueLimit?: number;
}

/**
 * One core is left to the event loop. The count stops at 2 because a small container may report all the cores of its
 * host.
 */
const defaultThreads = (): number => (availableParallelism() > 2 ? 2 : 1);

/**
 * Computes moves and analyses without blocking the event loop: quick jobs run at once, and the rest on worker threads.
 * The result `'busy'` means that nothing was computed, and that asking again later may work.
 */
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

  move(position: Position, level: Level): Promise<Cell | 'busy'> {
    return this.#submit({ kind: 'move', position, level });
  }

  hint(position: Position): Promise<Hint | 'busy'> {
    return this.#submit({ kind: 'hint', position, level: 'perfect' });
  }

  analyse(position: Position): Promise<Analysis | 'busy'> {
    return this.#submit({ kind: 'analysis', position, level: 'perfect' });
  }

  mistakes(position: Position): Promise<Mistake[] | 'busy'> {
    return this.#submit({ kind: 'mistakes', position, level: 'perfect' });
  }

  /**
   * Calls a function on a worker thread, for a feature with a search of its own. The module at `url`, relative to
   * `dist/`, exports it as `name`, which is a string because a host's minifier would rename the function. It must have
   * no side effects, and take and return plain data.
   */
  call<Output>(url: string, name: string, input: unknown): Promise<Output | 'busy'> {
    return this.#queue.run('exact', () => this.#workers.call<Output>(input, { filename: builtFile(url), name }));
  }

  /** How many jobs are with a worker or waiting for one. */
  get queued(): number {
    return this.#queue.size;
  }

  /** Stops the workers. Unfinished jobs, and any later ones that need a worker, are answered with `'busy'`. */
  close(): Promise<void> {
    return this.#workers.close();
  }

  async #submit<Kind extends JobKind>(job: Job<Kind>): Promise<JobResults[Kind] | 'busy'> {
    const category = categoryOf(job);
    if (category === 'inline') return runJob(job, this.#random);
    const seed = seedFrom(this.#random);
    // The budget is computed when the job starts, because it depends on how many jobs are queued at that moment.
    return this.#queue.run(category, () =>
      this.#workers.run({ ...job, limit: budgetPerJob(this.queued, this.#threads) }, seed),
    );
  }
}
