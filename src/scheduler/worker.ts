import { type Logger, logError, Outage, TryLater } from '../support/errors.js';
import { backOffMs } from '../support/tasks.js';
import { type Clock, HOUR, SECOND } from '../support/time.js';
import type { JobHandler, LeasedJob, ScheduleStore } from './jobs.js';
import type { Uptime } from './uptime.js';

/** If a process dies, its jobs fall due again after this long. */
const LEASE_MS = 10 * SECOND;

/** With pauses that double up to an hour, the last attempt comes about eight hours after the first. */
const MAX_ATTEMPTS = 20;

/** Discord takes 50 requests a second, so more jobs at once would only wait in the REST client's queue. */
const DEFAULT_CONCURRENCY = 50;

export interface WorkerParts {
  readonly store: ScheduleStore;
  readonly uptime: Uptime;
  readonly clock: Clock;
  readonly log: Logger;
}

interface NextRun {
  readonly runAt: number;
  /** How many attempts have failed by then. */
  readonly attempts: number;
}

/** Runs the jobs of one kind. Each kind has a worker of its own, so that a flood of one kind holds up no other. */
export class Worker {
  readonly handler: JobHandler;
  /** Whether a due job had to wait for one of the running ones. */
  hasBacklog = false;
  readonly #parts: WorkerParts;
  readonly #running = new Set<string>();
  /** When each running job's lease must be extended. */
  readonly #extendAt = new Map<LeasedJob, number>();
  /** The leases of jobs that are finished but could not be removed, by the job's id. Their work is not repeated. */
  readonly #finished = new Map<string, LeasedJob>();

  constructor(handler: JobHandler, parts: WorkerParts) {
    this.handler = handler;
    this.#parts = parts;
  }

  /** The share of this worker's capacity that is in use, from 0 to 1. */
  get load(): number {
    return this.#running.size / (this.handler.concurrency ?? DEFAULT_CONCURRENCY);
  }

  canStart(id: string): boolean {
    return this.load < 1 && !this.#running.has(id);
  }

  /** Leases a job, runs it and records the result. Resolves to the time at which the job is due again, if any. */
  async run(id: string): Promise<number | undefined> {
    const { store, clock } = this.#parts;
    this.#running.add(id);
    try {
      await this.#removeFinished(id);
      const job = await store.lease({ kind: this.handler.kind, id }, clock.now(), clock.now() + LEASE_MS);
      if (!job) return undefined;
      const next = await this.#attempt(job);
      if (next) {
        await store.reschedule(job, next.runAt, next.attempts);
        return next.runAt;
      }
      this.#finished.set(id, job);
      await this.#removeFinished(id);
      return undefined;
    } finally {
      this.#running.delete(id);
    }
  }

  /** Keeps other processes off the jobs that are still running here. */
  async extendLeases(): Promise<void> {
    const { store, clock } = this.#parts;
    for (const [job, extendAt] of this.#extendAt) {
      if (clock.now() < extendAt) continue;
      this.#extendAt.set(job, clock.now() + LEASE_MS / 2);
      await store.extendLease(job, clock.now() + LEASE_MS);
    }
  }

  /** Resolves to the job's next run, unless it is finished. */
  async #attempt(job: LeasedJob): Promise<NextRun | undefined> {
    this.#extendAt.set(job, this.#parts.clock.now() + LEASE_MS / 2);
    try {
      const result = await this.handler.run(job);
      return result?.runAt === undefined ? undefined : { runAt: result.runAt, attempts: 0 };
    } catch (error) {
      return this.#planRetry(job, error);
    } finally {
      this.#extendAt.delete(job);
    }
  }

  #planRetry({ kind, id, attempts }: LeasedJob, error: unknown): NextRun | undefined {
    const { uptime, clock, log } = this.#parts;
    if (error instanceof Outage) uptime.interrupt(error.message);
    else if (!(error instanceof TryLater)) logError(log, `The job ${kind}:${id} failed`, error);

    // A job that was told to wait, as by a rate limit, has not had its attempt.
    if (error instanceof TryLater && error.retryAfterMs !== undefined) {
      return { runAt: clock.now() + error.retryAfterMs, attempts: attempts - 1 };
    }
    if (attempts < MAX_ATTEMPTS || this.handler.isEssential) {
      return { runAt: clock.now() + backOffMs(attempts, HOUR), attempts };
    }
    log.warn(`The job ${kind}:${id} was given up after ${attempts} attempts.`);
    return undefined;
  }

  /** The removal names the finished run's lease, so a later job of the same id stays. */
  async #removeFinished(id: string): Promise<void> {
    const job = this.#finished.get(id);
    if (job) await this.#parts.store.remove(job);
    this.#finished.delete(id);
  }
}
