// Computes moves and analyses without blocking the event loop: quick searches run at once, and the rest wait in a
// queue for a worker thread.

import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import type { Piscina } from 'piscina';
import type { Cell } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { TryLater } from '../support/errors.js';
import { builtFile, IS_SOURCE, requireInstalled } from '../support/package.js';
import type { Analysis, Hint } from './analysis.js';
import { type Level, SKILLS, STRONGEST_SEARCH } from './levels.js';
import { type Random, seedFrom } from './random.js';
import { type Review, type ReviewStep, type ReviewStepResult, reviewGame } from './review.js';
import { isSmallBoard, isSolved } from './solvers/solvers.js';
import type { Budget } from './ultimate/search.js';
import { computeRequest, type EngineRequest } from './worker.js';

interface EnginePoolOptions {
  readonly random?: Random;
  /** The most worker threads to run at once. */
  readonly threads?: number;
  /** The most tasks to have running or waiting. Any more are refused. */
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

  /** How many tasks are with a worker or waiting for one. */
  get queued(): number {
    return this.#queue.size;
  }

  /** Stops the workers. Unfinished tasks, and any later ones that need a worker, throw `TryLater`. */
  close(): Promise<void> {
    return this.#workers.close();
  }

  async #submit<Output>(request: EngineRequest, userId?: string): Promise<Output> {
    if (isQuick(request)) return computeRequest(request, this.#random) as Output;
    if (request.kind === 'reviewStep') return this.#queue.runWhenIdle(() => this.#workers.call({ request, seed: 0 }));

    const seed = seedFrom(this.#random);
    // The budget is computed when the task starts, because it depends on how many tasks are queued at that moment.
    const run = (): Promise<Output> => {
      const limit = budgetPerTask(this.queued, this.#threads);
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
 * Divides one full budget for each thread among the queued tasks, so that a longer queue does not mean a much longer
 * wait.
 */
function budgetPerTask(tasks: number, threads: number): Budget {
  const share = Math.min(1, threads / tasks);
  return { nodes: Math.ceil(STRONGEST_SEARCH.nodes * share), milliseconds: MAX_SEARCH_MILLISECONDS * share };
}

/** An `exact` task is short and must run to its end. A `search` task is long, but can be stopped early. */
type Category = 'exact' | 'search';

/** A task that has waited longer than this is not started. */
export const MAX_WAIT_MILLISECONDS = 4000;

/** Someone who plays by hand waits for one search at a time, or for two after a double click. */
const MAX_TASKS_OF_ONE_PERSON = 2;

/**
 * Runs a few tasks at a time, and lets a bounded number wait. The two categories alternate, so that a short task never
 * waits behind many long ones, and neither category can starve the other.
 */
export class Queue {
  readonly #slots: number;
  readonly #limit: number;
  readonly #waiting: Record<Category, (() => void)[]> = { exact: [], search: [] };
  readonly #waitingForIdle: (() => void)[] = [];
  /** For each task of a category that runs or waits, the person behind it, if there is one. */
  readonly #people: (string | undefined)[] = [];
  #running = 0;
  #lastServed: Category = 'search';

  constructor(slots: number, limit: number) {
    this.#slots = slots;
    this.#limit = limit;
  }

  /** How many tasks are running or waiting, apart from those that only fill idle time. */
  get size(): number {
    return this.#people.length;
  }

  /** Throws `TryLater` if the queue is full, or if the person has their share of it already. */
  async run<T>(category: Category, task: () => Promise<T>, userId?: string): Promise<T> {
    const hasShare = userId && this.#people.filter((id) => id === userId).length >= MAX_TASKS_OF_ONE_PERSON;
    if (hasShare || this.size >= this.#limit) throw new TryLater('The engine has no room for another search.');
    this.#people.push(userId);
    return this.#waitAndRun(this.#waiting[category], task, () => this.#people.splice(this.#people.indexOf(userId), 1));
  }

  /** Runs a task once no other is waiting. It takes no room in the queue, so the caller must bound how many there are. */
  runWhenIdle<T>(task: () => Promise<T>): Promise<T> {
    return this.#waitAndRun(this.#waitingForIdle, task);
  }

  async #waitAndRun<T>(waiting: (() => void)[], task: () => Promise<T>, onEnd?: () => void): Promise<T> {
    const arrival = performance.now();
    await new Promise<void>((start) => {
      waiting.push(start);
      this.#advance();
    });
    try {
      if (performance.now() - arrival > MAX_WAIT_MILLISECONDS) throw new TryLater('A search has waited too long.');
      return await task();
    } finally {
      onEnd?.();
      this.#running--;
      this.#advance();
    }
  }

  #advance(): void {
    if (this.#running >= this.#slots) return;
    const other = this.#lastServed === 'exact' ? 'search' : 'exact';
    if (this.#waiting[other].length > 0) this.#lastServed = other;
    const start = this.#waiting[this.#lastServed].shift() ?? this.#waitingForIdle.shift();
    if (!start) return;
    this.#running++;
    start();
  }
}

const ENTRY = IS_SOURCE ? 'src/opponents/source-worker.mjs' : 'src/opponents/worker.js';

/**
 * An idle worker is kept for longer than a player's usual turn, so that a game does not start a new one for every move.
 */
const IDLE_MILLISECONDS = 60_000;

/** No task takes nearly this long, so a worker that has not answered by then is stuck, and is replaced. */
const STUCK_MILLISECONDS = 15_000;

const ATTEMPTS = 2;

/** Without limits, V8 sizes each thread's heap by the memory of the whole host. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 64 };

/**
 * Worker threads that start when they are first needed, stop when idle, and never keep an idle process alive. The
 * caller must do the queueing, and run no more tasks at once than there are threads.
 */
export class Workers {
  readonly #threads: number;
  /** The error with which a pool's worker crashed. It says more than the error with which Piscina rejects the task. */
  readonly #crashes = new WeakMap<Piscina, unknown>();
  #pool: Piscina | undefined;
  #isClosed = false;

  constructor(threads: number) {
    this.#threads = threads;
  }

  /**
   * Calls a module's export on a worker; by default, the default export of worker.ts. Calls have no side effects, so one whose
   * worker has died is made again on another.
   */
  async call<Output>(input: unknown, target?: { filename: string; name: string }): Promise<Output> {
    for (let attempt = 1; !this.#isClosed; attempt++) {
      this.#pool ??= this.#start();
      const pool = this.#pool;
      try {
        return await pool.run(input, { ...target, signal: AbortSignal.timeout(STUCK_MILLISECONDS) });
      } catch (error) {
        if (attempt === ATTEMPTS && !this.#isClosed) throw this.#crashes.get(pool) ?? error;
      }
    }
    throw new TryLater('The engine has been closed.');
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#pool?.destroy();
  }

  #start(): Piscina {
    const { Piscina } = requireInstalled<typeof import('piscina')>('piscina');
    const pool = new Piscina({
      filename: builtFile(ENTRY),
      minThreads: 0,
      maxThreads: this.#threads,
      idleTimeout: IDLE_MILLISECONDS,
      resourceLimits: HEAP_LIMITS,
      // The host program's flags and preloads are not meant for these threads, and some would stop them starting.
      execArgv: [],
      recordTiming: false,
    });
    pool.on('error', (error: unknown) => this.#crashes.set(pool, error));
    pool.on('workerDestroy', () => queueMicrotask(() => this.#dropIfTaskIsWaiting(pool)));
    return pool;
  }

  /**
   * Piscina does not replace a worker that dies while starting, so its task would wait for ever. Destroying the pool
   * rejects that task, and `call` then retries it on a new pool.
   */
  #dropIfTaskIsWaiting(pool: Piscina): void {
    if (pool.queueSize === 0) return;
    this.#pool = undefined;
    void pool.destroy();
  }
}
