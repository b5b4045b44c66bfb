import type { Ending } from '../games/game.js';
import type { Mark } from '../rules/board.js';

/** A month in UTC, such as `2030-01`. */
export type Month = string;

/** The points that each of two people has won from the other in one month. */
export interface PairPoints extends Readonly<Record<Mark, number>> {
  readonly month: Month;
}

export const POINTS = { win: 2, draw: 1, fromOneOpponent: 10 } as const;

export const monthOf = (time: number): Month => new Date(time).toISOString().slice(0, 'yyyy-mm'.length);

/** The first moment of the month that is `months` after the one that holds `time`. */
export function startOfMonth(time: number, months: number): number {
  const date = new Date(time);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months);
}

export const pointsIn = (month: Month, points: PairPoints | null): PairPoints =>
  points?.month === month ? points : { month, X: 0, O: 0 };

/** A pair's points after a win or a draw. */
export function pointsAfter(before: PairPoints, { winner }: Ending): PairPoints {
  const after = (mark: Mark): number => {
    const won = winner === null ? POINTS.draw : winner === mark ? POINTS.win : 0;
    return Math.min(before[mark] + won, POINTS.fromOneOpponent);
  };
  return { month: before.month, X: after('X'), O: after('O') };
}
