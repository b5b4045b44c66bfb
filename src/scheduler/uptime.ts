import type { Logger } from '../support/errors.js';
import { type Clock, HOUR, MINUTE, SECOND } from '../support/time.js';
import { type ScheduleStore, type Shards, shardKeyOf } from './jobs.js';

/** A longer gap between two heartbeats means that the computer slept or the process was frozen. */
const MAX_HEARTBEAT_GAP_MS = 2 * SECOND;

/** How often the database is told that the bot is up. */
const NOTE_EVERY_MS = 2 * MINUTE;

/** An outage is long if it lasted more than this. */
const LONG_OUTAGE_MS = HOUR;

/** If the clock is set back by less than this, no work is late enough to matter. */
const HARMLESS_STEP_BACK_MS = MINUTE;

/** What a shard last told the database, and what it learned. */
interface Note {
  readonly at: number;
  readonly upSince: number;
  readonly longOutageEndedAt: number;
}

/** What has happened since the database last heard from this process's shards. */
interface News {
  readonly hadLongOutage: boolean;
  readonly wasClockSetBack: boolean;
}

/** Knows since when players have been able to move, so that downtime costs nobody a game. */
export class Uptime {
  readonly #clock: Clock;
  readonly #log: Logger;
  /** By shard id. */
  readonly #connectedAt = new Map<number, number>();
  readonly #notes = new Map<number, Note>();
  #shardCount = 1;
  #restoredAt = 0;
  #heartbeatAt: number;
  #isInterrupted = false;

  constructor(clock: Clock, log: Logger) {
    this.#clock = clock;
    this.#log = log;
    this.#heartbeatAt = clock.now();
  }

  get isInterrupted(): boolean {
    return this.#isInterrupted;
  }

  /** The shards that this process is connected to. */
  get shards(): Shards {
    return { count: this.#shardCount, ids: [...this.#connectedAt.keys()] };
  }

  /** Whether this process is connected, but not to the server's shard. */
  isElsewhere(guildId: string | null): boolean {
    return this.#connectedAt.size > 0 && !this.#connectedAt.has(shardKeyOf(guildId) % this.#shardCount);
  }

  connected(shardId: number, shardCount: number): void {
    this.#shardCount = shardCount;
    this.#connectedAt.set(shardId, this.#clock.now());
  }

  disconnected(shardId: number): void {
    this.#connectedAt.delete(shardId);
  }

  /** Stops every game's clock, because the database or Discord is down. The scheduler finds out when it is back. */
  interrupt(cause: string): void {
    if (!this.#isInterrupted) this.#log.warn(`${cause} The clocks are stopped until that passes.`);
    this.#isInterrupted = true;
  }

  restore(): void {
    this.#log.info('Service is back. Every clock gets a fresh turn.');
    this.#isInterrupted = false;
    this.#restoredAt = this.#clock.now();
  }

  /** Gives every clock a fresh turn, because a click has just been lost through no fault of its player. */
  noteLostClick(): void {
    this.#restoredAt = this.#clock.now();
  }

  /** Must be called at least once a second, since a gap counts as downtime. So does a step of the clock, either way. */
  heartbeat(): void {
    const now = this.#clock.now();
    if (Math.abs(now - this.#heartbeatAt) > MAX_HEARTBEAT_GAP_MS) {
      this.#restoredAt = now;
      for (const [shardId, at] of this.#connectedAt) this.#connectedAt.set(shardId, Math.min(at, now));
    }
    this.#heartbeatAt = now;
  }

  /** A restart forgets how long the bot was away, and a replica may be away while others serve, so the database keeps track. */
  async noteInService(store: ScheduleStore): Promise<News> {
    let [hadLongOutage, wasClockSetBack] = [false, false];
    for (const shardId of this.shards.ids) {
      const [upSince, now, last] = [this.#shardUpSince(shardId), this.#clock.now(), this.#notes.get(shardId)];
      if (upSince === Infinity || (last?.upSince === upSince && now - last.at < NOTE_EVERY_MS)) continue;
      const { lastSeenAt = now, longOutageEndedAt } = await store.noteInService(shardId, upSince, now, LONG_OUTAGE_MS);
      this.#notes.set(shardId, { at: now, upSince, longOutageEndedAt });
      hadLongOutage ||= lastSeenAt < upSince - LONG_OUTAGE_MS;
      wasClockSetBack ||= lastSeenAt > now + HARMLESS_STEP_BACK_MS;
    }
    return { hadLongOutage, wasClockSetBack };
  }

  /** When this server's last long outage ended, or 0. */
  longOutageEndedAt(guildId: string | null): number {
    return this.#notes.get(shardKeyOf(guildId) % this.#shardCount)?.longOutageEndedAt ?? 0;
  }

  /** The time since which this server's players have been able to move, or `Infinity` while they cannot. */
  upSince(guildId: string | null): number {
    return this.#shardUpSince(shardKeyOf(guildId) % this.#shardCount);
  }

  #shardUpSince(shardId: number): number {
    this.heartbeat();
    const connectedAt = this.#connectedAt.get(shardId);
    return connectedAt === undefined || this.#isInterrupted ? Infinity : Math.max(connectedAt, this.#restoredAt);
  }
}
