import type { Piscina } from 'piscina';
import type { Answers, Job, Question } from './jobs.js';

const ENTRY = new URL(import.meta.url.endsWith('.ts') ? './source-worker.mjs' : './worker.js', import.meta.url);

/** Long enough to outlast a person's turn, so that a game does not pay for a new worker on every move. */
const IDLE_MILLISECONDS = 60_000;

/** No job takes nearly this long, so its worker is stuck and is replaced. */
const STUCK_MILLISECONDS = 15_000;

/** Left alone, V8 sizes each thread's heap by the memory of the whole host. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 64 };

/** Worker threads that start when they are first needed, leave when idle, and never keep an idle process alive. */
export class Workers {
  readonly #threads: number;
  #pool: Promise<Piscina> | undefined;
  #isClosed = false;

  constructor(threads: number) {
    this.#threads = threads;
  }

  /** Jobs change nothing, so one whose worker has died is simply given to another, once. */
  run<Q extends Question>(job: Job<Q>, seed: number): Promise<Answers[Q] | 'busy'> {
    return this.#attempt(job, seed).catch(() => this.#attempt(job, seed));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#pool)?.destroy();
  }

  async #attempt<Q extends Question>(job: Job<Q>, seed: number): Promise<Answers[Q] | 'busy'> {
    if (this.#isClosed) return 'busy';
    this.#pool ??= this.#start();
    const pool = await this.#pool;
    return this.#isClosed ? 'busy' : pool.run({ job, seed }, { signal: AbortSignal.timeout(STUCK_MILLISECONDS) });
  }

  async #start(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const pool = new Piscina({
      filename: ENTRY.href,
      minThreads: 0,
      maxThreads: this.#threads,
      idleTimeout: IDLE_MILLISECONDS,
      resourceLimits: HEAP_LIMITS,
      // The host program's flags and preloads are not meant for these threads, and some would stop them starting.
      execArgv: [],
      recordTiming: false,
    });
    // A worker failed with no job in hand, as when it cannot start. Failing the waiting jobs sends them to a new pool.
    pool.once('error', () => {
      this.#pool = undefined;
      pool.on('error', () => {});
      void pool.destroy();
    });
    return pool;
  }
}
