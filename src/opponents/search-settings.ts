import type { Level } from './levels.js';

/** How many plies a search looks ahead. `'full'` means to the end of the game, by the variant's solver. */
export type Depth = number | 'full';

/** How much a difficulty level searches before it moves. */
export interface SearchSettings {
  /** On a solved variant, the depth for each move is drawn at random from this list, with these probabilities. */
  readonly depths: readonly { readonly depth: Depth; readonly percent: number }[];
  /** On ultimate, this many random games (playouts) are played before each move. */
  readonly playouts: number;
}

/**
 * People make mistakes by not looking far enough ahead, so the weaker levels limit their depth instead of adding random
 * bad moves. They miss a fork (four plies) more often than a threat (two) or a win (one).
 */
export const SEARCH_SETTINGS: Readonly<Record<Exclude<Level, 'random'>, SearchSettings>> = {
  easy: {
    depths: [
      { depth: 0, percent: 10 },
      { depth: 1, percent: 25 },
      { depth: 2, percent: 50 },
      { depth: 3, percent: 15 },
    ],
    playouts: 20,
  },
  medium: {
    depths: [
      { depth: 1, percent: 8 },
      { depth: 2, percent: 27 },
      { depth: 3, percent: 30 },
      { depth: 4, percent: 35 },
    ],
    playouts: 200,
  },
  hard: {
    depths: [
      { depth: 3, percent: 20 },
      { depth: 4, percent: 20 },
      { depth: 'full', percent: 60 },
    ],
    playouts: 2000,
  },
  perfect: {
    depths: [{ depth: 'full', percent: 100 }],
    playouts: 100_000,
  },
};
