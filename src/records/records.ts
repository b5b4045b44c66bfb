// What a finished game does to its players' records. These functions are pure, and `store/results.ts` stores their results.

import {
  type EndedGame,
  type Ending,
  type HeadToHead,
  NO_SCORE,
  type RatingChange,
  scoreAfter,
} from '../games/game.js';
import { LEVELS, type Level } from '../opponents/levels.js';
import { type Mark, otherMark } from '../rules/board.js';
import type { Variant } from '../rules/variants.js';
import { DAY } from '../support/time.js';
import { isProvisional, type Rating, rate } from './ratings.js';

/** A game won with a hint is counted, but not as a win. */
export type GameResult = 'win' | 'draw' | 'loss' | 'hinted';

export type Tally = Readonly<Partial<Record<GameResult, number>>>;

/** A person's results against people, and against each level of the bot. */
export type Tallies = Readonly<Partial<Record<'people' | Level, Tally>>>;

export interface PlayerRecord {
  readonly variants: Readonly<Partial<Record<Variant, Tallies>>>;
  /** What the first release counted, which kept neither variants apart nor streaks against people and the bot. */
  readonly earlier?: { readonly against: Tallies; readonly bestStreak: number };
  /** Wins in a row against people. Games against the bot neither add to it nor end it. */
  readonly streak: number;
  readonly bestStreak: number;
  /** Oldest first. */
  readonly lastResults: readonly GameResult[];
}

/** The history of two people against each other. */
export interface PairRecord {
  readonly score: HeadToHead;
  /** When their latest rated games ended. */
  readonly ratedAt: readonly number[];
  /** Their points from each other in the latest month in which they played. There are none in DMs. */
  readonly points: PairPoints | null;
}

type BothRatings = Readonly<Record<Mark, Rating>>;

export const NO_RECORD: PlayerRecord = { variants: {}, streak: 0, bestStreak: 0, lastResults: [] };
export const NO_PAIR_RECORD: PairRecord = { score: NO_SCORE, ratedAt: [], points: null };
export const RATED_GAMES_A_DAY = 10;
const RESULTS_KEPT = 10;

export function sumOf(tallies: readonly Tally[]): Tally {
  const sum: Record<string, number> = {};
  for (const [result, games] of tallies.flatMap(Object.entries)) sum[result] = (sum[result] ?? 0) + games;
  return sum;
}

/** The highest level of the bot that was beaten without a hint. */
export const highestBeaten = (tallies: Tallies): Level | undefined => LEVELS.findLast((level) => tallies[level]?.win);

function resultFor(mark: Mark, { ending, hinted }: EndedGame): GameResult {
  if (ending.winner === null) return 'draw';
  if (ending.winner !== mark) return 'loss';
  return hinted ? 'hinted' : 'win';
}

export function recordAfter(record: PlayerRecord, game: EndedGame, mark: Mark): PlayerRecord {
  const result = resultFor(mark, game);
  const opponent = game.level ?? 'people';
  const tallies = record.variants[game.variant];
  const tally = sumOf([tallies?.[opponent] ?? {}, { [result]: 1 }]);
  const streakIfCounted = result === 'win' ? record.streak + 1 : 0;
  const streak = opponent === 'people' ? streakIfCounted : record.streak;
  return {
    ...record,
    variants: { ...record.variants, [game.variant]: { ...tallies, [opponent]: tally } },
    streak,
    bestStreak: Math.max(streak, record.bestStreak),
    lastResults: [...record.lastResults, result].slice(-RESULTS_KEPT),
  };
}

interface Settlement {
  readonly game: EndedGame;
  readonly pair: PairRecord;
  /** The new ratings, if they changed. */
  readonly ratings?: BothRatings;
  /** What each of the two adds to their points for the month. */
  readonly pointsWon: Readonly<Record<Mark, number>>;
}

/** What a result between two people does to their score and points and, if the game is rated, to their `ratings`. */
export function settle(game: EndedGame, pair: PairRecord, ratings: BothRatings | undefined): Settlement {
  const { at, winner } = game.ending;
  const score = scoreAfter(pair.score, game);
  const ratedAt = pair.ratedAt.filter((time) => time > at - DAY);
  const ending = { ...game.ending, lifetime: score };
  const before = pointsIn(monthOf(at), pair.points);
  const points = game.guildId === null ? null : pointsAfter(before, ending);
  const pointsWon = points ? { X: points.X - before.X, O: points.O - before.O } : { X: 0, O: 0 };
  const unrated = { game: { ...game, ending }, pair: { score, ratedAt, points }, pointsWon };
  if (!ratings) return unrated;
  if (game.isPastDailyLimit || ratedAt.length >= RATED_GAMES_A_DAY) {
    return { ...unrated, game: { ...game, ending: { ...ending, ratings: 'dailyLimit' } } };
  }

  const rated = (mark: Mark): Rating => ({
    ...rate(ratings[mark], [{ opponent: ratings[otherMark(mark)], score: winner ? Number(winner === mark) : 0.5 }], at),
    xSurplus: (ratings[mark].xSurplus ?? 0) + (mark === 'X' ? 1 : -1),
  });
  const after = { X: rated('X'), O: rated('O') };
  const change = (mark: Mark): RatingChange => ({
    before: Math.round(ratings[mark].rating),
    after: Math.round(after[mark].rating),
    isProvisional: isProvisional(after[mark], at),
  });
  return {
    game: { ...game, ending: { ...ending, ratings: { X: change('X'), O: change('O') } } },
    pair: { score, ratedAt: [...ratedAt, at], points },
    ratings: after,
    pointsWon,
  };
}

/** A month in UTC, such as `2030-01`. */
export type Month = string;

/** The points that each of two people has won from the other in one month. */
interface PairPoints extends Readonly<Record<Mark, number>> {
  readonly month: Month;
}

export const POINTS = { win: 2, draw: 1, fromOneOpponent: 10 } as const;

export const monthOf = (time: number): Month => new Date(time).toISOString().slice(0, 'yyyy-mm'.length);

/** The first moment of the month that is `months` after the one that holds `time`. */
export function startOfMonth(time: number, months: number): number {
  const date = new Date(time);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months);
}

const pointsIn = (month: Month, points: PairPoints | null): PairPoints =>
  points?.month === month ? points : { month, X: 0, O: 0 };

/** A pair's points after a win or a draw. */
function pointsAfter(before: PairPoints, { winner }: Ending): PairPoints {
  const after = (mark: Mark): number => {
    const won = winner === null ? POINTS.draw : winner === mark ? POINTS.win : 0;
    return Math.min(before[mark] + won, POINTS.fromOneOpponent);
  };
  return { month: before.month, X: after('X'), O: after('O') };
}
