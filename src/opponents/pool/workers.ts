import type { Piscina } from 'piscina';
import { TryLater } from '../../support/errors.js';
import { builtFile, IS_SOURCE, requireInstalled } from '../../support/package.js';

const ENTRY = IS_SOURCE ? 'src/opponents/pool/source-worker.mjs' : 'src/opponents/pool/worker.js';

/**
 * An idle worker is kept for longer than a player's usual turn, so that a game does not start a new one for every move.
 */
const IDLE_MILLISECONDS = 60_000;

/** No job takes nearly this long, so a worker that has not answered by then is stuck, and is replaced. */
const STUCK_MILLISECONDS = 15_000;

const ATTEMPTS = 2;

/** Without limits, V8 sizes each thread's heap by the memory of the whole host. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 64 };

/**
 * Worker threads that start when they are first needed, stop when idle, and never keep an idle process alive. The
 * caller must do the queueing, and run no more jobs at once than there are threads.
 */
export class Workers {
  readonly #threads: number;
  /** The error with which a pool's worker crashed. It says more than the error with which Piscina rejects the job. */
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
    pool.on('workerDestroy', () => queueMicrotask(() => this.#dropIfJobIsWaiting(pool)));
    return pool;
  }

  /**
   * Piscina does not replace a worker that dies while starting, so its job would wait for ever. Destroying the pool
   * rejects that job, and `call` then retries it on a new pool.
   */
  #dropIfJobIsWaiting(pool: Piscina): void {
    if (pool.queueSize === 0) return;
    this.#pool = undefined;
    void pool.destroy();
  }
}
