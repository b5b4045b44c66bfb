// What the functions in this folder need from the world around them. They know Discord, the host and the database only
// by these interfaces.

import type { EnginePool } from '../opponents/engine-pool.js';
import type { Random } from '../opponents/random.js';
import type { Variant } from '../rules/variants.js';
import type { Job, JobKey, ScheduleStore } from '../scheduler/jobs.js';
import type { Scheduler } from '../scheduler/scheduler.js';
import type { Uptime } from '../scheduler/uptime.js';
import type { Clock } from '../support/time.js';
import type { Actor, Game, LiveGame } from './game.js';
import type { Refusal } from './refusal.js';
import type { ServerSettings, SettingStore, Style } from './settings.js';

/** Each function in this folder that is not pure takes this as its first argument. */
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

// The rest is what games need from the database. `store/` implements it in SQL. Any call may throw an `Outage`.

/** A game's next version, and all that must be stored with it or not at all. */
export interface GameWrite {
  readonly game: Game;
  readonly jobs?: readonly Job[];
  /** A job that this write makes needless. */
  readonly completes?: JobKey;
  /** The typed command that caused the write. */
  readonly commandId?: string;
}

export interface GameStore {
  /** A live or finished game. */
  get(id: string): Promise<Game | undefined>;
  /** A channel's live games, oldest first. */
  inChannel(channelId: string): Promise<LiveGame[]>;
  /** Those of a channel's live games that take their players' seats, oldest first. */
  seatedIn(channelId: string): Promise<LiveGame[]>;
  /** The newest of a channel's live games that take no seats. */
  newestSeatless(channelId: string): Promise<LiveGame | undefined>;
  /** The live games and challenges that name this person, oldest first. */
  ofPlayer(userId: string): Promise<LiveGame[]>;
  /** The finished game that was played as this game's rematch. */
  finishedRematchOf(id: string): Promise<Game | undefined>;
  /**
   * Stores a game if the stored version is the one before it, and otherwise resolves to `undefined`. A game that has
   * ended is counted in its players' records, and comes back with the new ratings.
   */
  save(write: GameWrite): Promise<Game | undefined>;
  moveFinishedBoard(id: string, messageId: string): Promise<void>;
  countLive(): Promise<number>;
  countFinished(): Promise<number>;
}

/** A typed command names no game, so a second delivery of it could hit the person's next game. This prevents that. */
export interface CommandStore {
  has(id: string): Promise<boolean>;
  /** Resolves to whether the command was new. */
  add(id: string): Promise<boolean>;
}

/** The style that each person last chose, which holds in every server. */
export interface StyleStore {
  get(userId: string): Promise<Style | undefined>;
  set(userId: string, style: Style): Promise<void>;
}

/** A person may hold at most `limit` different items under one topic at a time, each until it expires. */
interface Claim {
  readonly userId: string;
  readonly topic: string;
  readonly item: string;
  /** The game for which the claim is made. */
  readonly gameId: string;
  readonly limit: number;
  readonly now: number;
  readonly until: number;
}

export interface QuotaStore {
  /** Grants a claim, or resolves to the time from which it could be granted. */
  claim(claim: Claim): Promise<'granted' | number>;
  /** Gives back what a person claimed for a game. */
  release(userId: string, gameId: string): Promise<void>;
}

/** Whether a person is the one who asks to play, or the one whom they ask for. */
export type Role = 'self' | 'opponent';

/** The store within one transaction. */
export interface StoreTransaction {
  /** As the store's `guard`, but it also locks the person, so that the answer holds until this transaction ends. */
  readonly guard: Store['guard'];
  readonly games: GameStore;
  readonly quotas: QuotaStore;
  /** Waits until no other transaction holds the lock of this name, and then holds it until this one ends. */
  lock(name: string): Promise<void>;
  /** Reads a live game, which nobody else can save until this transaction ends. */
  lockGame(id: string): Promise<LiveGame | undefined>;
  addJob(job: Job): Promise<void>;
}

export interface Store<Tx extends StoreTransaction = StoreTransaction> {
  readonly games: GameStore;
  readonly commands: CommandStore;
  readonly settings: SettingStore;
  readonly styles: StyleStore;
  readonly records: {
    /** Whether two people have played as many rated games in the day before `now` as a pair may. */
    isPastDailyLimit(guildId: string, userId: string, otherId: string, now: number): Promise<boolean>;
    /** How many more of a person's rated games in this variant were as X than as O. */
    xSurplus(guildId: string, userId: string, variant: Variant): Promise<number>;
  };
  /** Resolves to a refusal if a feature keeps this person from playing in this server. `role` says who is told. */
  guard(guildId: string | null, userId: string, role?: Role): Promise<Refusal | undefined>;
  readonly quotas: QuotaStore;
  readonly schedule: ScheduleStore;
  /** Use `transact` in save.ts instead, which also tells the scheduler and the host what was written. */
  transaction<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result>;
}
