import type { Coordinates } from '../rules/board.js';

/** The longest text that is read as a board. */
export const MAX_LENGTH = 1000;

/** Why a text is no board. */
export type Unreadable =
  | { readonly error: 'tooLong'; readonly limit: number }
  | { readonly error: 'cellCount'; readonly count: number }
  /** The cells would fill a board, but this row holds `count` of them where `expected` belong. */
  | { readonly error: 'unevenRows'; readonly row: number; readonly count: number; readonly expected: number }
  /** A sign that means nothing, or one from another way of writing than the rest, like a 1 among letters. */
  | ({ readonly error: 'unknownSign' | 'mixedSigns'; readonly sign: string } & Coordinates);
