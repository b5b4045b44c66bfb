// What every leaderboard is made of: its rows, and the names on them.

import type { Rating } from './records.js';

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

/** A rank lapses after this many days without a rated game, and returns with the next one. */
export const RANK_LIFE_DAYS = 90;

/** Discord's own limit for a nickname or a display name. */
const MAX_LENGTH = 32;

/** Control characters, line breaks, halves of a character, and the marks that change the direction of text. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}\p{Bidi_Control}]/gu;

const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}\u2800]/u;

/** A display name as one line that any database can store, or `undefined` if nothing of it can be seen. */
export function cleanName(name: string): string | undefined {
  const cleaned = [...name.replace(UNPRINTABLE, '').trim()].slice(0, MAX_LENGTH).join('').trimEnd();
  return VISIBLE.test(cleaned) ? cleaned : undefined;
}
