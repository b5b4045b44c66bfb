import type { Rating } from '../records/ratings.js';
import type { Pairing, PlayerRecord } from '../records/records.js';
import type { Variant } from '../rules/variants.js';
import type { EndedGame, Game, LiveGame } from './game.js';
import type { ChosenSettings } from './settings.js';

/** A channel's live games. Any change to them makes a new revision. */
export interface Channel {
  readonly id: string;
  readonly revision: number;
  readonly games: readonly LiveGame[];
  /** The last few interactions that changed it, so that a second delivery of one can be dropped. */
  readonly applied: readonly string[];
}

export interface SaveOptions {
  readonly interactionId?: string;
  /** Keep an ending for the host until it has been announced. */
  readonly announce?: boolean;
}

/** Shards that have been in service equally long. */
export interface Shift {
  readonly shardCount: number;
  readonly shardIds: readonly number[];
  readonly upMs: number;
}

export interface GameStore {
  channel(id: string): Promise<Channel>;
  /**
   * Puts a game into the channel, or moves it to the finished ones together with its records. Resolves to the game
   * as stored, or to `undefined` if the channel has changed since it was read.
   */
  save(channel: Channel, game: Game, options?: SaveOptions): Promise<Game | undefined>;
  finished(id: string): Promise<EndedGame | undefined>;
  /** The finished game that was played as this one's rematch. */
  finishedRematchOf(id: string): Promise<EndedGame | undefined>;
  moveFinishedBoard(id: string, messageId: string): Promise<void>;
  /** The channels of these shards in which something is overdue, the longest overdue first. */
  dueChannels(now: number, shift: Shift, limit: number): Promise<string[]>;
  /** Endings from before this time that the host has not been told of, oldest first. */
  unannounced(before: number, limit: number): Promise<EndedGame[]>;
  markAnnounced(id: string): Promise<void>;
  countLive(): Promise<number>;
  countFinished(): Promise<number>;
}

export interface Standing extends Rating {
  readonly userId: string;
  readonly place: number;
}

/** `guildId` is `null` for the games that people play in DMs. */
export interface RecordStore {
  player(guildId: string | null, userId: string): Promise<PlayerRecord>;
  /** The pair's history, with the first person as X. */
  pairing(guildId: string | null, userId: string, otherId: string): Promise<Pairing>;
  ratings(guildId: string, userId: string): Promise<Partial<Record<Variant, Rating>>>;
  countRated(guildId: string, variant: Variant): Promise<number>;
  leaders(guildId: string, variant: Variant, skip: number, limit: number): Promise<Standing[]>;
  standing(guildId: string, variant: Variant, userId: string): Promise<Standing | undefined>;
  /** Clears the records of a server, or of one person in it. */
  clear(guildId: string, userId?: string): Promise<void>;
  /** Erases a person everywhere, unless they sit in a game. */
  forget(userId: string): Promise<'forgotten' | 'seated'>;
}

export interface SettingStore {
  read(guildId: string): Promise<ChosenSettings>;
  update(guildId: string, change: (chosen: ChosenSettings) => ChosenSettings): Promise<ChosenSettings>;
}

/** At most `most` different things under one topic may be held at a time, each until it expires. */
export interface Claim {
  readonly userId: string;
  readonly topic: string;
  readonly thing: string;
  readonly most: number;
  readonly now: number;
  readonly until: number;
}

export interface QuotaStore {
  /** Grants a claim, or says when what stands in its way expires. */
  claim(claim: Claim): Promise<'granted' | number>;
  dropExpired(now: number): Promise<void>;
}

/** Everything that outlives the process. Any call may throw an `Outage`. */
export interface Store {
  readonly games: GameStore;
  readonly records: RecordStore;
  readonly settings: SettingStore;
  readonly quotas: QuotaStore;
  /** Resolves if the store takes writes. */
  ping(): Promise<void>;
  close(): Promise<void>;
}
