import { setTimeout as sleep } from 'node:timers/promises';

const HEARTBEAT_MS = 1000;

/** What the clock needs of the bot, to let time pass as though the bot had been up throughout. */
interface Timekeeper {
  idle(): Promise<void>;
  heartbeat(): void;
  nextDueAt(): Promise<number>;
  runDueJobs(): Promise<void>;
}

/** The time of the bot and the fake Discord. It runs like the real one, and can be moved on. */
export class MovableClock {
  #aheadMs: number;
  /** Set while the clock is being moved, when real time does not count. */
  #heldAt: number | undefined;

  constructor(startAt = Date.now()) {
    this.#aheadMs = startAt - Date.now();
  }

  now(): number {
    return this.#heldAt ?? Date.now() + this.#aheadMs;
  }

  sleep(ms: number): Promise<void> {
    return sleep(this.#heldAt === undefined ? ms : 0);
  }

  /** Stops at each time at which something falls due, so that jobs run in order, and so do the jobs that they add. */
  async moveOn(ms: number, bot: Timekeeper): Promise<void> {
    await bot.idle();
    this.#heldAt = this.now();
    const end = this.#heldAt + ms;
    try {
      await bot.runDueJobs();
      while (this.#heldAt < end) {
        const stop = Math.min(end, await bot.nextDueAt());
        while (this.#heldAt < stop) {
          this.#heldAt = Math.min(stop, this.#heldAt + HEARTBEAT_MS);
          bot.heartbeat();
        }
        await bot.runDueJobs();
      }
    } finally {
      this.#aheadMs = this.#heldAt - Date.now();
      this.#heldAt = undefined;
    }
  }
}
