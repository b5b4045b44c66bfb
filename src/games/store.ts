// What games need from the database. `store/` implements it in SQL. Any call may throw an `Outage`.

import type { Variant } from '../rules/variants.js';
import type { Job, JobKey, ScheduleStore } from '../scheduler/jobs.js';
import type { Game, LiveGame } from './game.js';
import type { Refusal } from './refusal.js';
import type { SettingStore, Style } from './settings.js';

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
