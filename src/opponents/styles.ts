import type { Level } from './levels.js';

/** How many plies ahead a player looks before a move. */
export type Horizon = number | 'toTheEnd';

/** How a level plays. */
export interface Style {
  /** On a solved variant: how far it looks, and on how many moves in a hundred. */
  readonly attention: readonly { readonly horizon: Horizon; readonly percent: number }[];
  /** On ultimate: how many games it plays out before a move. */
  readonly playouts: number;
}

/**
 * People do not blunder at random: they look too few moves ahead. So a level never throws in a bad move, it only
 * varies how far it looks, and thus overlooks a fork (four plies) more often than a threat (two) or a win (one).
 */
export const STYLES: Readonly<Record<Exclude<Level, 'random'>, Style>> = {
  easy: {
    attention: [
      { horizon: 0, percent: 10 },
      { horizon: 1, percent: 25 },
      { horizon: 2, percent: 50 },
      { horizon: 3, percent: 15 },
    ],
    playouts: 20,
  },
  medium: {
    attention: [
      { horizon: 1, percent: 8 },
      { horizon: 2, percent: 27 },
      { horizon: 3, percent: 30 },
      { horizon: 4, percent: 35 },
    ],
    playouts: 200,
  },
  hard: {
    attention: [
      { horizon: 3, percent: 20 },
      { horizon: 4, percent: 20 },
      { horizon: 'toTheEnd', percent: 60 },
    ],
    playouts: 2000,
  },
  perfect: {
    attention: [{ horizon: 'toTheEnd', percent: 100 }],
    playouts: 100_000,
  },
};
