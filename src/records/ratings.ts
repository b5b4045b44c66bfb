import glicko2 from 'glicko2-lite';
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
