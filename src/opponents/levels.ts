// The levels of the bot, and how far each looks before it moves.

import type { SearchOptions } from './ultimate/search.js';

/** The difficulty levels of the bot, from the weakest to the strongest. */
export const LEVELS = Object.freeze(['random', 'easy', 'medium', 'hard', 'perfect'] as const);

export type Level = (typeof LEVELS)[number];

export const levelAbove = (level: Level): Level | undefined => LEVELS[LEVELS.indexOf(level) + 1];

export const levelBelow = (level: Level): Level | undefined => LEVELS[LEVELS.indexOf(level) - 1];

/** How many plies a search looks ahead. `'full'` means to the end of the game, by the variant's solver. */
type Depth = number | 'full';

/**
 * What a level notices before a move in ultimate:
 *
 * - `wins`: a small board, or the game, that it can win now.
 * - `threats`: also a small board to block, and a move that lets the opponent win the game at once.
 * - `everything`: whatever its search finds, such as what the opponent can do in the small board that it sends them to.
 */
export type Sight = 'wins' | 'threats' | 'everything';

interface Skill {
  /** On a solved variant, the depth for each move is drawn at random from this list. */
  readonly depths: readonly { readonly depth: Depth; readonly percent: number }[];
  /** On ultimate, the sight for each move is drawn at random from this list. */
  readonly sights: readonly { readonly sight: Sight; readonly percent: number }[];
  /** On ultimate, the search for a move at which the level sees everything. */
  readonly search?: SearchOptions;
}

/** The top level's search on ultimate. Its noise is enough to vary its games, and costs next to no strength. */
export const STRONGEST_SEARCH: SearchOptions = { nodes: 180_000, noise: 0.005 };

/**
 * People make mistakes by not looking far enough ahead, so the weaker levels limit what they see instead of adding random
 * bad moves. They miss a fork (four plies) more often than a threat (two) or a win (one).
 */
export const SKILLS: Readonly<Record<Exclude<Level, 'random'>, Skill>> = {
  easy: {
    depths: [
      { depth: 0, percent: 10 },
      { depth: 1, percent: 25 },
      { depth: 2, percent: 50 },
      { depth: 3, percent: 15 },
    ],
    sights: [
      { sight: 'wins', percent: 90 },
      { sight: 'threats', percent: 10 },
    ],
  },
  medium: {
    depths: [
      { depth: 1, percent: 8 },
      { depth: 2, percent: 27 },
      { depth: 3, percent: 30 },
      { depth: 4, percent: 35 },
    ],
    sights: [
      { sight: 'threats', percent: 50 },
      { sight: 'everything', percent: 50 },
    ],
    search: { nodes: 1000, depth: 1, noise: 0.1 },
  },
  hard: {
    depths: [
      { depth: 3, percent: 20 },
      { depth: 4, percent: 20 },
      { depth: 'full', percent: 60 },
    ],
    sights: [{ sight: 'everything', percent: 100 }],
    search: { nodes: 4000, depth: 2, noise: 0.16 },
  },
  perfect: {
    depths: [{ depth: 'full', percent: 100 }],
    sights: [{ sight: 'everything', percent: 100 }],
    // Most opponents err in a sharp position, so the level accepts some risk to avoid a draw.
    search: { ...STRONGEST_SEARCH, contempt: 0.5 },
  },
};
