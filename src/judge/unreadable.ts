import type { Coordinates } from '../rules/board.js';

/** A longer text is refused unread, which bounds the time and memory that one board can take. */
export const MAX_LENGTH = 1000;

/** The reason why a text cannot be read as a board. */
export type Unreadable =
  | { readonly error: 'tooLong'; readonly limit: number }
  | { readonly error: 'cellCount'; readonly count: number }
  /** The cells would fill a board, but this row holds `count` of them where `expected` belong. */
  | { readonly error: 'unevenRows'; readonly row: number; readonly count: number; readonly expected: number }
  /** An unknown sign means nothing. A mixed one belongs to another way of writing, like a 1 among letters. */
  | ({ readonly error: 'unknownSign' | 'mixedSigns'; readonly sign: string } & Coordinates)
  /** The text does not show which of its spaces, or which of its fields, are cells. */
  | { readonly error: 'ambiguousSpaces' | 'ambiguousFields' }
  /** A 0 in the first cell could be an O or that cell's number. A -1 could be one cell, or a dash and a 1. */
  | { readonly error: 'ambiguousZero' | 'ambiguousMinus' };
