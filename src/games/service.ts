// What the functions in this folder need from the world around them, which they know only by these interfaces.

import type { EnginePool } from '../opponents/engine-pool.js';
import type { Random } from '../opponents/random.js';
import type { Job } from '../scheduler/jobs.js';
import type { Scheduler } from '../scheduler/scheduler.js';
import type { Uptime } from '../scheduler/uptime.js';
import type { Clock } from '../support/time.js';
import type { Actor, Game, LiveGame } from './game.js';
import type { Refusal } from './refusal.js';
import type { ServerSettings } from './settings.js';
import type { GameWrite, Store, StoreTransaction } from './store.js';

/** Each function in this folder takes this as its first argument. */
export interface GameService<Tx extends StoreTransaction = StoreTransaction> {
  readonly store: Store<Tx>;
  readonly display: Display;
  readonly hooks: Hooks;
  readonly settings: ServerSettings;
  readonly engine: EnginePool;
  readonly scheduler: Scheduler;
  readonly uptime: Uptime;
  readonly random: Random;
  readonly clock: Clock;
}

/**
 * The messages on which players see their games. `discord/messages/outbox.ts` implements this, and explains how. A
 * method that asks Discord throws `TryLater` after a fault that may pass.
 */
export interface Display {
  /**
   * Adds to a game's next version what is needed to show it: the message that it will be on, and any jobs for the
   * outbox. `actor` is whoever is about to be answered with the game, if anyone is.
   */
  planShowing(before: Game | undefined, game: Game, actor: Actor | undefined): GameWrite;
  /** The job that draws the stored game on its message. */
  redrawJob(game: Game): Job;
  /** Draws the stored game on its message now. Resolves to `false` if that can never be done. */
  redraw(game: LiveGame): Promise<boolean>;
  /** Reads the game's message. Resolves to `undefined` if that can never be done, as when it was deleted. */
  showsLastMove(game: LiveGame): Promise<boolean | undefined>;
  /** Whether the channel was deleted, its thread was locked, or the bot has lost its access since the last click. */
  isChannelClosed(game: LiveGame): Promise<boolean>;
}

type SeatReason = 'start' | 'accept' | 'rematch' | 'join';

/** How the game calls on the program that embeds it. None of these may throw. */
export interface Hooks {
  /** Whether the host has a listener for the event of this name. */
  listensTo(name: string): boolean;
  /** Resolves to a refusal if the host does not let this person take a seat in the game. */
  admit(userId: string, game: LiveGame, reason: SeatReason): Promise<Refusal | undefined>;
  /** Is called with each change of a game, once that is stored. */
  changed(before: Game | undefined, game: Game): void;
  /** A line of the host's own for an invitation or a final board. */
  lineFor(game: Game): string | undefined;
}

/** The standalone bot allows everything and listens to nothing. */
export const NO_HOOKS: Hooks = {
  listensTo: () => false,
  admit: async () => undefined,
  changed: () => undefined,
  lineFor: () => undefined,
};

/** An event that must reach the host even across a crash. It is a job, which `library/events.ts` runs. */
export interface StoredEvent {
  /** The name that the host gives to `on`. */
  readonly name: string;
  /** Tells this event from the others of its name. */
  readonly id: string;
  /** The listeners are called in the process that has this server's shard. */
  readonly guildId: string | null;
  readonly at: number;
  /** Anything that JSON can hold. */
  readonly payload: unknown;
}

export const eventJobKind = (name: string): string => `event:${name}`;

export function eventJob({ name, id, guildId, at, payload }: StoredEvent): Job {
  return { kind: eventJobKind(name), id, guildId, dueAt: at, payload };
}
