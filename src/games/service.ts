import type { EnginePool } from '../opponents/engine-pool.js';
import type { Random } from '../opponents/random.js';
import type { Scheduler } from '../scheduler/scheduler.js';
import type { Uptime } from '../scheduler/uptime.js';
import type { Clock } from '../support/time.js';
import type { Actor } from './actor.js';
import type { Game, LiveGame } from './game.js';
import type { Host } from './host.js';
import type { ServerSettings } from './server-settings.js';
import type { GameWrite, Store } from './store.js';

/** The messages on which players see their games. `discord/messages/outbox.ts` implements this, and explains how. */
export interface Boards {
  /**
   * Adds to a game's next version what is needed to show it: the message that it will be on, and any jobs for the
   * outbox. `actor` is whoever is about to be answered with the game, if anyone is.
   */
  planShowing(before: Game | undefined, game: Game, actor: Actor | undefined): GameWrite;
  /** Reads the game's message. `unreadable` is for good, as when it was deleted; `retry` is for a passing fault. */
  check(game: LiveGame): Promise<'current' | 'stale' | 'unreadable' | 'retry'>;
  /** Draws the stored game on its message now. */
  redraw(game: LiveGame): Promise<'done' | 'impossible' | 'retry'>;
}

/** All that the functions in this folder need from the world around them. Each takes it as its first argument. */
export interface GameService {
  readonly store: Store;
  readonly boards: Boards;
  readonly host: Host;
  readonly settings: ServerSettings;
  readonly engine: EnginePool;
  readonly scheduler: Scheduler;
  readonly uptime: Uptime;
  readonly random: Random;
  readonly clock: Clock;
}
