import type { Piscina } from 'piscina';
import type { Answers, Job, Question } from './jobs.js';

const ENTRY = new URL(import.meta.url.endsWith('.ts') ? './source-worker.mjs' : './worker.js', import.meta.url);

/** Long enough to outlast a person's turn, so that a game does not pay for a new worker on every move. */
const IDLE_MILLISECONDS = 60_000;

/** No job takes nearly this long, so its worker is stuck and is replaced. */
const STUCK_MILLISECONDS = 15_000;

const ATTEMPTS = 2;

/** Left alone, V8 sizes each thread's heap by the memory of the whole host. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 64 };

/**
 * Worker threads that start when they are first needed, leave when idle, and never keep an idle process alive.
 * Callers queue for them, and hand over no more jobs at once than there are threads.
 */
export class Workers {
  readonly #threads: number;
  /** Why a pool's worker could not start, which says more than the error that its job is failed with. */
  readonly #crashes = new WeakMap<Piscina, unknown>();
  #pool: Promise<Piscina> | undefined;
  #isClosed = false;

  constructor(threads: number) {
    this.#threads = threads;
  }

  /** Jobs change nothing, so one whose worker has died is simply given to another. */
  async run<Q extends Question>(job: Job<Q>, seed: number): Promise<Answers[Q] | 'busy'> {
    for (let attempt = 1; !this.#isClosed; attempt++) {
      this.#pool ??= this.#start();
      const pool = await this.#pool;
      if (this.#isClosed) break;
      try {
        return await pool.run({ job, seed }, { signal: AbortSignal.timeout(STUCK_MILLISECONDS) });
      } catch (error) {
        if (attempt === ATTEMPTS && !this.#isClosed) throw this.#crashes.get(pool) ?? error;
      }
    }
    return 'busy';
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#pool)?.destroy();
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
    pool.on('error', (error: unknown) => this.#crashes.set(pool, error));
    pool.on('workerDestroy', () => queueMicrotask(() => this.#dropIfStranded(pool)));
    return pool;
  }

  /** Piscina does not replace a worker that dies while starting, so the job that it was started for would wait on. */
  #dropIfStranded(pool: Piscina): void {
    if (pool.queueSize === 0) return;
    this.#pool = undefined;
    void pool.destroy();
  }
}
