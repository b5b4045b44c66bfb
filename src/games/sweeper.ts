import { messageOf, Outage } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { MINUTE } from '../support/time.js';
import type { GameService } from './service.js';
import { redraw } from './showing.js';
import { keepTime } from './timeouts.js';

const SWEEP_MS = 250;
const MAX_CHANNELS_AT_ONCE = 200;

/** The one timer that serves every game's clock. */
export class Sweeper {
  readonly #service: GameService;
  readonly #log: Logger;
  readonly #attending = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #isSweeping = false;
  #tidiedAt = 0;

  constructor(service: GameService, log: Logger) {
    this.#service = service;
    this.#log = log;
  }

  start(): void {
    this.#timer = setInterval(() => this.tick(), SWEEP_MS).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  tick(): void {
    this.#service.uptime.beat();
    if (this.#isSweeping) return;
    this.#isSweeping = true;
    this.#run(this.#sweep()).then(() => {
      this.#isSweeping = false;
    });
  }

  async #sweep(): Promise<void> {
    const { store, boards, uptime, now } = this.#service;
    if (uptime.isInterrupted) {
      await store.ping();
      if (!(await boards.isReachable())) return;
      uptime.restore();
      this.#log.info('Service is back. Every clock gets a fresh turn.');
    }
    for (const shift of uptime.shifts()) {
      for (const channelId of await store.games.dueChannels(now(), shift, MAX_CHANNELS_AT_ONCE)) {
        this.#attend(channelId);
      }
    }
    if (now() - this.#tidiedAt >= MINUTE) {
      this.#tidiedAt = now();
      await store.quotas.dropExpired(now());
    }
  }

  /** Not awaited, so that one slow board does not hold up the others. */
  #attend(channelId: string): void {
    if (this.#attending.has(channelId) || this.#attending.size >= MAX_CHANNELS_AT_ONCE) return;
    this.#attending.add(channelId);
    this.#run(this.#keepTime(channelId)).then(() => this.#attending.delete(channelId));
  }

  /** Waiting for the boards keeps a flood of timeouts to the pace that Discord allows. */
  async #keepTime(channelId: string): Promise<void> {
    const endings = await keepTime(this.#service, channelId);
    await Promise.all(endings.map((game) => redraw(this.#service, game)));
  }

  #run(work: Promise<void>): Promise<void> {
    const { tasks, uptime } = this.#service;
    const stopClocks = (error: unknown): void => {
      if (!(error instanceof Outage)) throw error;
      if (!uptime.isInterrupted) this.#log.warn(`${messageOf(error)} The clocks are stopped until that passes.`);
      uptime.interrupt();
    };
    return tasks.run('keep time', work.catch(stopClocks));
  }
}
