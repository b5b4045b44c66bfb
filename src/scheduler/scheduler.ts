import { logError, Outage } from '../support/errors.js';
import { backOffMs, Tasks } from '../support/tasks.js';
import { SECOND } from '../support/time.js';
import { type DueTime, GAME_CLOCK, type Job, type JobHandler } from './jobs.js';
import { Worker, type WorkerParts } from './worker.js';

const TICK_MS = 250;

/** This process knows when its own jobs are due. It asks the database this often, to learn of other processes' jobs. */
const IDLE_POLL_MS = 10 * SECOND;

const JOBS_PER_POLL = 100;

interface SchedulerParts extends WorkerParts {
  /** Throws an `Outage` unless both the database and Discord work. */
  readonly checkHealth: () => Promise<void>;
}

/** The one timer of the bot. It runs every game's clock and every job in the outbox when it falls due. */
export class Scheduler {
  /** The polls and jobs in progress. */
  readonly tasks: Tasks;
  readonly #parts: SchedulerParts;
  readonly #workers = new Map<string, Worker>();
  readonly #chores: { readonly intervalMs: number; readonly run: () => Promise<void>; dueAt: number }[] = [];
  #timer: NodeJS.Timeout | undefined;
  #isStopped = false;
  #isPolling = false;
  #pollAt = 0;
  #tickedAt = 0;
  /** How often in a row the scheduler itself has failed, and the end of the pause that followed. */
  #failures = 0;
  #pausedUntil = 0;

  constructor(parts: SchedulerParts) {
    this.#parts = parts;
    this.tasks = new Tasks(parts.log);
  }

  register<Payload>(handler: JobHandler<Payload>): void {
    this.#workers.set(handler.kind, new Worker(handler, this.#parts));
  }

  /** Repeats housekeeping that needs no stored job, because any later run does the same work. */
  every(intervalMs: number, run: () => Promise<void>): void {
    this.#chores.push({ intervalMs, run, dueAt: 0 });
  }

  start(): void {
    this.#timer = setInterval(() => this.tick(), TICK_MS).unref();
  }

  /** Stops looking for work. The jobs that answers in flight add are still started. */
  stop(): void {
    this.#isStopped = true;
    clearInterval(this.#timer);
  }

  /** For a process that only stores jobs, such as a command on the command line. */
  leaveJobsToOthers(): void {
    this.#workers.clear();
  }

  /** Takes note of a job that is in the database, and starts it at once if it is due. */
  notify({ kind, id, dueAt, guildId }: DueTime & Partial<Job>): void {
    const worker = this.#workers.get(kind);
    if (!worker || worker.handler.isPaused?.()) return;
    // A host may end any game from any process. The process that has the game's server finds the job when it polls.
    if (worker.handler.needsShard && guildId !== undefined && this.#parts.uptime.isElsewhere(guildId)) return;
    this.#pollAt = Math.min(this.#pollAt, dueAt);
    if (dueAt > this.#parts.clock.now() || this.#parts.uptime.isInterrupted) return;
    if (worker.canStart(id)) this.#guard(this.#run(worker, id));
    else worker.hasBacklog = true;
  }

  /** Makes the next tick ask the database for due jobs. */
  pollSoon(): void {
    this.#pollAt = 0;
  }

  tick(): void {
    const { uptime, clock } = this.#parts;
    uptime.heartbeat();
    const now = clock.now();
    if (now < this.#tickedAt) this.#forgetPlannedTimes();
    this.#tickedAt = now;
    if (this.#isStopped || this.#isPolling || now < this.#pausedUntil) return;
    this.#isPolling = true;
    this.#guard(
      this.#poll().finally(() => {
        this.#isPolling = false;
      }),
    );
  }

  async #poll(): Promise<void> {
    const { store, uptime, clock, checkHealth } = this.#parts;
    if (uptime.isInterrupted) {
      await checkHealth();
      uptime.restore();
      this.pollSoon();
    }
    for (const worker of this.#workers.values()) await worker.extendLeases();

    const now = clock.now();
    if (uptime.shards.ids.length === 0) return;
    this.#startChores(now);
    if (now < this.#pollAt) return;
    this.#pollAt = now + IDLE_POLL_MS;
    // This comes before any job, so that no game's clock runs in ignorance of a long outage.
    await this.#noteInService();
    const kinds = [...this.#workers].filter(([, { handler }]) => !handler.isPaused?.()).map(([kind]) => kind);
    const jobs = await store.upcoming(kinds, uptime.shards, now + IDLE_POLL_MS, JOBS_PER_POLL);
    if (jobs.every(({ dueAt }) => dueAt > now)) this.#failures = 0;
    for (const job of jobs) this.notify(job);
  }

  #startChores(now: number): void {
    for (const chore of this.#chores.filter(({ dueAt }) => dueAt <= now)) {
      chore.dueAt = now + chore.intervalMs;
      this.tasks.run('do the housekeeping', chore.run());
    }
  }

  /**
   * After a long outage every game must look at its clock again. If the clock was set back, every job must, since it
   * may have been planned for what is now the far future.
   */
  async #noteInService(): Promise<void> {
    const { store, uptime, clock } = this.#parts;
    const { hadLongOutage, wasClockSetBack } = await uptime.noteInService(store);
    if (!hadLongOutage && !wasClockSetBack) return;
    const making = store.makeDue(
      wasClockSetBack ? [...this.#workers.keys()] : [GAME_CLOCK],
      uptime.shards,
      clock.now(),
    );
    this.#guard(making.then(() => this.#pollNow()));
  }

  /** The clock was set back, so these times may now lie far ahead. */
  #forgetPlannedTimes(): void {
    this.#pollAt = 0;
    this.#pausedUntil = 0;
    for (const chore of this.#chores) chore.dueAt = 0;
  }

  #pollNow(): void {
    this.pollSoon();
    this.tick();
  }

  async #run(worker: Worker, id: string): Promise<void> {
    const dueAgainAt = await worker.run(id);
    this.#pollAt = Math.min(this.#pollAt, dueAgainAt ?? Infinity);
    // Waiting until half of the worker is free lets one query fetch many jobs.
    if (!worker.hasBacklog || worker.load > 0.5) return;
    worker.hasBacklog = false;
    this.#pollNow();
  }

  /** Pauses the scheduler when its own queries fail, so that a lasting fault floods neither the log nor the database. */
  #guard(work: Promise<void>): void {
    const { uptime, clock, log } = this.#parts;
    const pause = (error: unknown): void => {
      if (this.#isStopped || clock.now() < this.#pausedUntil) return;
      if (error instanceof Outage) uptime.interrupt(error.message);
      else logError(log, 'The scheduler failed', error);
      this.#pausedUntil = clock.now() + backOffMs(++this.#failures);
      this.pollSoon();
    };
    this.tasks.run('run the scheduler', work.catch(pause));
  }
}
