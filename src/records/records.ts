// What a finished game does to its players' records. These functions are pure, and `store/results.ts` stores their results.

import glicko2 from 'glicko2-lite';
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

/** A Glicko-2 rating. */
export interface Rating {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
  readonly games: number;
  readonly playedAt: number;
  /** How many more of these games were as X than as O. Ratings of formats 1 and 2 count from their next game. */
  readonly xSurplus?: number;
  /** The rating had a rank, which has lapsed. */
  readonly hasLapsed?: boolean;
}

interface RatedGame {
  readonly opponent: Rating;
  /** 1 for a win, 0.5 for a draw, 0 for a loss. */
  readonly score: number;
}

export const UNRATED: Rating = { rating: 1500, deviation: 350, volatility: 0.06, games: 0, playedAt: 0 };

const TAU = 0.5;
const GLICKO2_SCALE = 173.7178;
const IDLE_PERIOD_MS = 7 * DAY;

export const isProvisional = (rating: Rating, now: number): boolean => deviationAt(rating, now) >= 110;

/** A rating grows less certain with each week in which it is not used. */
function deviationAt({ deviation, volatility, playedAt }: Rating, now: number): number {
  const idlePeriods = Math.max(0, Math.floor((now - playedAt) / IDLE_PERIOD_MS));
  return Math.min(UNRATED.deviation, Math.sqrt(deviation ** 2 + idlePeriods * (volatility * GLICKO2_SCALE) ** 2));
}

/** The rating after one rating period. Players want to see a change at once, so each game is a period. */
export function rate(player: Rating, games: readonly RatedGame[], now: number): Rating {
  const results = games.map(
    ({ opponent, score }): glicko2.Opponent => [opponent.rating, deviationAt(opponent, now), score],
  );
  const { rating, rd, vol } = glicko2(player.rating, deviationAt(player, now), player.volatility, results, {
    tau: TAU,
  });
  return { rating, deviation: rd, volatility: vol, games: player.games + games.length, playedAt: now };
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
