import { logError, Outage, TryLater } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { backOffMs } from '../support/retry.js';
import { type Clock, HOUR, SECOND } from '../support/time.js';
import type { JobHandler, JobResult, LeasedJob, ScheduleStore } from './jobs.js';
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

/** Runs the jobs of one kind. Each kind has a worker of its own, so that a flood of one kind holds up no other. */
export class Worker {
  readonly handler: JobHandler;
  /** Whether a due job had to wait for one of the running ones. */
  hasBacklog = false;
  readonly #parts: WorkerParts;
  readonly #running = new Set<string>();
  /** When each running job's lease must be extended. */
  readonly #extendAt = new Map<LeasedJob, number>();
  /** The ids of jobs that succeeded but could not be removed. Their work is not repeated. */
  readonly #succeeded = new Set<string>();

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
      const job = await store.lease({ kind: this.handler.kind, id }, clock.now(), clock.now() + LEASE_MS);
      return job && (await this.#record(job, await this.#attempt(job)));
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

  async #attempt(job: LeasedJob): Promise<JobResult> {
    const { uptime, clock, log } = this.#parts;
    // A first attempt means that the job was added anew, and so has new work to do.
    if (this.#succeeded.delete(job.id) && job.attempts > 1) return 'done';
    this.#extendAt.set(job, clock.now() + LEASE_MS / 2);
    try {
      return await this.handler.run(job);
    } catch (error) {
      if (error instanceof Outage) uptime.interrupt(error.message);
      else if (!(error instanceof TryLater)) logError(log, `The job ${job.kind}:${job.id} failed`, error);
      return 'retry';
    } finally {
      this.#extendAt.delete(job);
    }
  }

  async #record(job: LeasedJob, result: JobResult): Promise<number | undefined> {
    const { store, clock, log } = this.#parts;
    if (typeof result === 'object') {
      await store.reschedule(job, result.runAt, 0);
      return result.runAt;
    }
    if (result === 'retry' && (job.attempts < MAX_ATTEMPTS || this.handler.isEssential)) {
      const retryAt = clock.now() + backOffMs(job.attempts, HOUR);
      await store.reschedule(job, retryAt, job.attempts);
      return retryAt;
    }
    if (result === 'retry') log.warn(`The job ${job.kind}:${job.id} was given up after ${job.attempts} attempts.`);
    this.#succeeded.add(job.id);
    await store.remove(job);
    this.#succeeded.delete(job.id);
    return undefined;
  }
}
