import type { Logger } from '../support/log.js';
import { type Clock, SECOND } from '../support/time.js';
import { type ScheduleStore, type Shards, shardKeyOf } from './jobs.js';

/** A longer gap between two heartbeats means that the computer slept or the process was frozen. */
const MAX_HEARTBEAT_GAP_MS = 2 * SECOND;

/** Knows since when players have been able to move, so that downtime costs nobody a game. */
export class Uptime {
  readonly #clock: Clock;
  readonly #log: Logger;
  /** By shard id. */
  readonly #connectedAt = new Map<number, number>();
  readonly #longOutageEndedAt = new Map<number, number>();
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

  /** Must be called at least once a second, since a gap counts as downtime. */
  heartbeat(): void {
    const now = this.#clock.now();
    if (now - this.#heartbeatAt > MAX_HEARTBEAT_GAP_MS) this.#restoredAt = now;
    this.#heartbeatAt = now;
  }

  /** A restart forgets how long the bot was away, and a replica may be away while others serve, so the database keeps track. */
  async noteInService(store: ScheduleStore, longOutageMs: number): Promise<void> {
    for (const shardId of this.shards.ids) {
      const upSince = this.#shardUpSince(shardId);
      if (upSince === Infinity) continue;
      this.#longOutageEndedAt.set(
        shardId,
        await store.noteInService(shardId, upSince, this.#clock.now(), longOutageMs),
      );
    }
  }

  /** When this server's last long outage ended, or 0. */
  longOutageEndedAt(guildId: string | null): number {
    return this.#longOutageEndedAt.get(shardKeyOf(guildId) % this.#shardCount) ?? 0;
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
