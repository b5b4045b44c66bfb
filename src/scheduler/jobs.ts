/** Names a job. There is one job for each key, so adding a job again replaces the earlier one. */
export interface JobKey {
  /** Picks the handler. */
  readonly kind: string;
  readonly id: string;
}

/**
 * Work that must happen even if the process dies. A job says what to look at, and its handler reads the current state
 * when it runs, so running a job early, late or twice is harmless.
 */
export interface Job<Payload = unknown> extends JobKey {
  /** The process that has this server's shard runs the job. DMs, which have no server, are on shard 0. */
  readonly guildId: string | null;
  readonly dueAt: number;
  readonly payload: Payload;
}

export type DueTime = Pick<Job, 'kind' | 'id' | 'dueAt'>;

/** A job that one process has reserved for a while, so that no other process runs it at the same time. */
export interface LeasedJob<Payload = unknown> extends JobKey {
  readonly leaseId: number;
  /** How often the job has been started without success, this time included. */
  readonly attempts: number;
  readonly payload: Payload;
}

/** A job that has more to do later says when. One that throws is run again after a pause that doubles each time. */
// biome-ignore lint/suspicious/noConfusingVoidType: a job that is done returns nothing
export type JobResult = { readonly runAt: number } | void;

export interface JobHandler<Payload = unknown> {
  readonly kind: string;
  /** How many jobs of this kind may run at once in one process. */
  readonly concurrency?: number;
  /** A failing job of this kind is never given up. */
  readonly isEssential?: boolean;
  /** A job of this kind is never started early by the process that stored it, if that lacks the server's shard. */
  readonly needsShard?: boolean;
  /** While this returns true, the jobs of this kind stay in the database. */
  isPaused?(): boolean;
  run(job: LeasedJob<Payload>): Promise<JobResult>;
}

/** The kind under which live games are scheduled. Their due time is in the game's own row, and the game is the payload. */
export const GAME_CLOCK = 'clock';

export interface Shards {
  readonly count: number;
  readonly ids: readonly number[];
}

/** What the database knew of a shard's time in service. */
interface ServiceRecord {
  /** The time of the note before this one, or `undefined` if there was none. */
  readonly lastSeenAt: number | undefined;
  /** When the shard's last long outage ended, or 0. */
  readonly longOutageEndedAt: number;
}

export interface ScheduleStore {
  add(job: Job): Promise<void>;
  /** For each kind, the first `limit` jobs of these shards that are due by the time `until`. */
  upcoming(kinds: readonly string[], shards: Shards, until: number, limit: number): Promise<DueTime[]>;
  /** Reserves a job that is due at `now`. Resolves to `undefined` if it is gone, or another process was first. */
  lease(key: JobKey, now: number, until: number): Promise<LeasedJob | undefined>;
  /** Removes a job that has become needless before it ran. */
  cancel(key: JobKey): Promise<void>;
  /** Makes those jobs of these shards due now that are not about to run anyway. */
  makeDue(kinds: readonly string[], shards: Shards, now: number): Promise<void>;
  /** Notes that a shard is in service now, and has been since `upSince`. A gap of over `gapMs` is a long outage. */
  noteInService(shardId: number, upSince: number, now: number, gapMs: number): Promise<ServiceRecord>;
  // The next three do nothing if the job has been added again, or leased by another process, in the meantime.
  extendLease(job: LeasedJob, until: number): Promise<void>;
  reschedule(job: LeasedJob, dueAt: number, attempts: number): Promise<void>;
  remove(job: LeasedJob): Promise<void>;
}

/** Discord gives a server to the shard `shardKey % shardCount`. */
export const shardKeyOf = (guildId: string | null): number => (guildId === null ? 0 : Number(BigInt(guildId) >> 22n));
