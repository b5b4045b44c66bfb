import type { LiveGame } from '../games/game.js';
import type { Shift } from '../games/store.js';
import { type Clock, MINUTE, SECOND } from '../support/time.js';

const MAX_GRACE_MS = 5 * MINUTE;

/** A longer gap between two beats means that the computer slept or the process was frozen. */
const MAX_BEAT_MS = 2 * SECOND;

/** How long service must have been back before this game's clock may end it. */
export const graceOf = (game: LiveGame): number => Math.min(game.turnMs, MAX_GRACE_MS);

/** Discord gives a server to the shard `shardKey % shardCount`, and DMs to shard 0. */
export const shardKeyOf = (guildId: string | null): number => (guildId === null ? 0 : Number(BigInt(guildId) >> 22n));

/** Knows since when players have been able to move, so that downtime costs nobody a game. */
export class Uptime {
  readonly #now: Clock;
  readonly #connectedAt = new Map<number, number>();
  #shardCount = 1;
  #restoredAt = 0;
  #beatAt: number;
  #isInterrupted = false;

  constructor(now: Clock) {
    this.#now = now;
    this.#beatAt = now();
  }

  get isInterrupted(): boolean {
    return this.#isInterrupted;
  }

  connected(shardId: number, shardCount: number): void {
    this.#shardCount = shardCount;
    this.#connectedAt.set(shardId, this.#now());
  }

  disconnected(shardId: number): void {
    this.#connectedAt.delete(shardId);
  }

  /** Stops all clocks, until `restore`. */
  interrupt(): void {
    this.#isInterrupted = true;
  }

  restore(): void {
    this.#isInterrupted = false;
    this.#restoredAt = this.#now();
  }

  /** Must be called at least every second. Returns the time. */
  beat(): number {
    const now = this.#now();
    if (now - this.#beatAt > MAX_BEAT_MS) this.#restoredAt = now;
    this.#beatAt = now;
    return now;
  }

  /** The time before which no clock may end this game: `Infinity` while its players cannot reach us. */
  safeUntil(game: LiveGame): number {
    this.beat();
    const connectedAt = this.#connectedAt.get(shardKeyOf(game.guildId) % this.#shardCount);
    if (connectedAt === undefined || this.#isInterrupted) return Infinity;
    return Math.max(connectedAt, this.#restoredAt) + graceOf(game);
  }

  /** The connected shards. Those that have outlasted every grace, nearly always all, make one shift. */
  shifts(): Shift[] {
    const now = this.beat();
    const shardsByUpMs = new Map<number, number[]>();
    for (const [shardId, connectedAt] of this.#connectedAt) {
      const upMs = Math.min(now - Math.max(connectedAt, this.#restoredAt), MAX_GRACE_MS);
      shardsByUpMs.set(upMs, [...(shardsByUpMs.get(upMs) ?? []), shardId]);
    }
    return [...shardsByUpMs].map(([upMs, shardIds]) => ({ shardCount: this.#shardCount, shardIds, upMs }));
  }
}
