import type { Rating } from './ratings.js';

/** A person's row in a leaderboard. Each kind of leaderboard adds what it ranks by. */
export interface Standing {
  readonly userId: string;
  /** People who are level share a rank. `null` is for those who are listed after all others, without a number. */
  readonly rank: number | null;
}

export interface RatingStanding extends Standing, Rating {}

export interface MonthStanding extends Standing {
  readonly points: number;
}

/** What every kind of leaderboard can be asked. The answers are plain data. */
export interface Leaderboard<Row extends Standing> {
  count(): Promise<number>;
  /** The rows that follow the first `offset`, best first. */
  page(offset: number, limit: number): Promise<Row[]>;
  standingOf(userId: string): Promise<Row | undefined>;
}

/** A rating gets a rank only after this many rated games and opponents, so that luck or a second account earns none. */
export const TO_BE_RANKED = { games: 5, opponents: 3 } as const;
