// Computes moves and analyses without blocking the event loop: quick searches run at once, and the rest wait in a
// queue for a worker thread.

import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import type { Cell } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { builtFile } from '../support/package.js';
import type { Analysis, Hint } from './analysis.js';
import { type Level, SKILLS, STRONGEST_SEARCH } from './levels.js';
import { Queue } from './pool/queue.js';
import { computeRequest, type EngineRequest } from './pool/worker.js';
import { Workers } from './pool/workers.js';
import { type Random, seedFrom } from './random.js';
import { type Review, type ReviewStep, type ReviewStepResult, reviewGame } from './review.js';
import { isSmallBoard, isSolved } from './solvers/solvers.js';
import type { Budget } from './ultimate/search.js';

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

/** Two, so that the short review of a solved game need not wait for the whole of a long one. */
const REVIEWS_AT_ONCE = 2;
const MAX_REVIEWS_QUEUED = 16;

/** A review takes a few kilobytes. */
const REVIEWS_KEPT = 200;

/** Each method throws `TryLater` if the queue has no room for the search. `userId` is the person who waits for it. */
export class EnginePool {
  readonly #random: Random;
  readonly #threads: number;
  readonly #queue: Queue;
  readonly #workers: Workers;
  /** Reviews have a queue of their own, so that they take none of the room, or of a person's share, that moves need. */
  readonly #reviewQueue = new Queue(REVIEWS_AT_ONCE, MAX_REVIEWS_QUEUED);
  readonly #reviews = new LRUCache<string, Promise<Review>>({ max: REVIEWS_KEPT });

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
    return this.#submit({ kind: 'hint', position }, userId);
  }

  analyse(position: Position, userId?: string): Promise<Analysis> {
    return this.#submit({ kind: 'analysis', position }, userId);
  }

  /** A game is reviewed once, however often and by however many people it is asked for. */
  review(game: Position, userId?: string): Promise<Review> {
    const run = (step: ReviewStep) => this.#submit<ReviewStepResult>({ kind: 'reviewStep', ...step });
    if (isSmallBoard(rulesOf(game.variant))) return reviewGame(game, run);

    const key = `${game.variant} ${game.moves}`;
    const known = this.#reviews.get(key);
    if (known) return known;
    const review = this.#reviewQueue.run('search', () => reviewGame(game, run), userId);
    this.#reviews.set(key, review);
    review.catch(() => this.#reviews.delete(key));
    return review;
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

  async #submit<Output>(request: EngineRequest, userId?: string): Promise<Output> {
    if (isQuick(request)) return computeRequest(request, this.#random) as Output;
    if (request.kind === 'reviewStep') return this.#queue.runWhenIdle(() => this.#workers.call({ request, seed: 0 }));

    const seed = seedFrom(this.#random);
    // The budget is computed when the job starts, because it depends on how many jobs are queued at that moment.
    const run = (): Promise<Output> => {
      const limit = budgetPerJob(this.queued, this.#threads);
      return this.#workers.call({ request: { ...request, limit }, seed });
    };
    return this.#queue.run(isSolved(request.position.variant) ? 'exact' : 'search', run, userId);
  }
}

/** A search up to this depth takes well under a millisecond on any board, so it may run on the event loop. */
const MAX_INLINE_DEPTH = 3;

/** Whether a request is sure to be quick enough for the event loop. */
function isQuick(request: EngineRequest): boolean {
  const { variant } = request.position;
  if (isSmallBoard(rulesOf(variant))) return true;
  if (request.kind !== 'move') return false;
  if (request.level === 'random') return true;
  const { depths } = SKILLS[request.level];
  return isSolved(variant) && depths.every(({ depth }) => depth !== 'full' && depth <= MAX_INLINE_DEPTH);
}

/** A search on ultimate is limited by its nodes. This limit on its time is for a machine that is slow or overloaded. */
const MAX_SEARCH_MILLISECONDS = 400;

/**
 * Divides one full budget for each thread among the queued jobs, so that a longer queue does not mean a much longer
 * wait.
 */
function budgetPerJob(jobs: number, threads: number): Budget {
  const share = Math.min(1, threads / jobs);
  return { nodes: Math.ceil(STRONGEST_SEARCH.nodes * share), milliseconds: MAX_SEARCH_MILLISECONDS * share };
}
