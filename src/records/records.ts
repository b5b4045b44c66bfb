import { type EndedGame, type HeadToHead, NO_SCORE, type RatingChange, scoreAfter } from '../games/game.js';
import type { Level } from '../opponents/levels.js';
import { type Mark, otherMark } from '../rules/board.js';
import { DAY } from '../support/time.js';
import { isProvisional, type Rating, rate } from './ratings.js';

/** A game won with a hint is counted, but not as a win. */
export type GameResult = 'win' | 'draw' | 'loss' | 'hinted';

export type Tally = Readonly<Partial<Record<GameResult, number>>>;

export interface PlayerRecord {
  readonly against: Readonly<Partial<Record<'people' | Level, Tally>>>;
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
}

export type BothRatings = Readonly<Record<Mark, Rating>>;

export const NO_RECORD: PlayerRecord = { against: {}, streak: 0, bestStreak: 0, lastResults: [] };
export const NO_PAIR_RECORD: PairRecord = { score: NO_SCORE, ratedAt: [] };
export const RATED_GAMES_A_DAY = 10;
const RESULTS_KEPT = 10;

function resultFor(mark: Mark, { ending, hinted }: EndedGame): GameResult {
  if (ending.winner === null) return 'draw';
  if (ending.winner !== mark) return 'loss';
  return hinted ? 'hinted' : 'win';
}

export function recordAfter(record: PlayerRecord, game: EndedGame, mark: Mark): PlayerRecord {
  const result = resultFor(mark, game);
  const opponent = game.level ?? 'people';
  const tally = record.against[opponent];
  const streak = result === 'win' ? record.streak + 1 : 0;
  return {
    against: { ...record.against, [opponent]: { ...tally, [result]: (tally?.[result] ?? 0) + 1 } },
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
}

/** What a result between two people does to their score and, if the game is rated, to their `ratings`. */
export function settle(game: EndedGame, pair: PairRecord, ratings: BothRatings | undefined): Settlement {
  const { at, winner } = game.ending;
  const score = scoreAfter(pair.score, game);
  const ratedAt = pair.ratedAt.filter((time) => time > at - DAY);
  const ending = { ...game.ending, lifetime: score };
  if (!ratings) return { game: { ...game, ending }, pair: { score, ratedAt } };
  if (game.isPastDailyLimit || ratedAt.length >= RATED_GAMES_A_DAY) {
    return { game: { ...game, ending: { ...ending, ratings: 'dailyLimit' } }, pair: { score, ratedAt } };
  }

  const rated = (mark: Mark): Rating =>
    rate(ratings[mark], [{ opponent: ratings[otherMark(mark)], score: winner ? Number(winner === mark) : 0.5 }], at);
  const after = { X: rated('X'), O: rated('O') };
  const change = (mark: Mark): RatingChange => ({
    before: Math.round(ratings[mark].rating),
    after: Math.round(after[mark].rating),
    isProvisional: isProvisional(after[mark]),
  });
  return {
    game: { ...game, ending: { ...ending, ratings: { X: change('X'), O: change('O') } } },
    pair: { score, ratedAt: [...ratedAt, at] },
    ratings: after,
  };
}
