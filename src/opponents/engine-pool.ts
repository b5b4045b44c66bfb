import { availableParallelism } from 'node:os';
import type { Cell } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import type { Analysis, Hint, Mistake } from './analysis.js';
import type { Level } from './levels.js';
import { budgetAmong, laneOf } from './pool/costs.js';
import { type Answers, answer, type Job, type Question } from './pool/jobs.js';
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

/** One core is left to the event loop. A small container may report all the cores of its host, hence the ceiling. */
const defaultThreads = (): number => (availableParallelism() > 2 ? 2 : 1);

/**
 * The opponents for a program that must stay responsive: quick questions are answered on the spot, and the rest by
 * worker threads. `'busy'` means that nothing was done, and that asking again later may work.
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
    return this.#ask({ question: 'move', position, level });
  }

  hint(position: Position): Promise<Hint | 'busy'> {
    return this.#ask({ question: 'hint', position, level: 'perfect' });
  }

  analyse(position: Position): Promise<Analysis | 'busy'> {
    return this.#ask({ question: 'analysis', position, level: 'perfect' });
  }

  mistakes(position: Position): Promise<Mistake[] | 'busy'> {
    return this.#ask({ question: 'mistakes', position, level: 'perfect' });
  }

  /** How many jobs are with a worker or waiting for one. */
  get queued(): number {
    return this.#queue.size;
  }

  /** Stops the workers. Unfinished jobs, and any later ones that need a worker, are answered with `'busy'`. */
  close(): Promise<void> {
    return this.#workers.close();
  }

  async #ask<Q extends Question>(job: Job<Q>): Promise<Answers[Q] | 'busy'> {
    const lane = laneOf(job);
    if (lane === 'inline') return answer(job, this.#random);
    const seed = seedFrom(this.#random);
    // The budget is set when the job's turn comes, by the crowd that is there then.
    return this.#queue.run(lane, () =>
      this.#workers.run({ ...job, limit: budgetAmong(this.queued, this.#threads) }, seed),
    );
  }
}
