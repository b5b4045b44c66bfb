import type { Variant } from '../rules/variants.js';
import type { Rating } from './ratings.js';
import type { PairRecord, PlayerRecord } from './records.js';

/** A row of a leaderboard. */
export interface Standing extends Rating {
  readonly userId: string;
  readonly rank: number;
}

/** The questions that can be asked about results. `guildId` is `null` for the games that people play in DMs. */
export interface RecordStore {
  player(guildId: string | null, userId: string): Promise<PlayerRecord>;
  /** The history of two people, with the first of them as X. */
  pair(guildId: string | null, userId: string, otherId: string): Promise<PairRecord>;
  ratings(guildId: string, userId: string): Promise<Partial<Record<Variant, Rating>>>;
  countRated(guildId: string, variant: Variant): Promise<number>;
  leaders(guildId: string, variant: Variant, skip: number, limit: number): Promise<Standing[]>;
  standing(guildId: string, variant: Variant, userId: string): Promise<Standing | undefined>;
  /** Clears the records of a server, or of one person in it. */
  clear(guildId: string, userId?: string): Promise<void>;
  /** Erases a person everywhere, unless they have a seat in a live game. */
  forget(userId: string): Promise<'forgotten' | 'seated'>;
}
