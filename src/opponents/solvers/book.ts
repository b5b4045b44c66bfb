import type { Board, Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { rulesOf } from '../../rules/variants.js';
import type { Value } from '../score.js';
import books from './book.json' with { type: 'json' };
import { type Symmetry, symmetriesOf } from './symmetry.js';

/**
 * An entry of the opening book is a board, row by row, in which each free cell has the sign for the value of moving
 * there.
 */
export const SIGNS: Readonly<Record<Value, string>> = { win: '+', draw: '=', loss: '-' };

/** The book has an entry for every position with up to this many marks. Rotations and reflections share one entry. */
export const BOOK_PLIES = 2;

/** The board as text after a rotation or reflection, with dots for free cells. */
export const diagramOf = (board: Board, symmetry: Symmetry): string =>
  symmetry.map((cell) => board[cell] ?? '.').join('');

let entries: Map<string, string> | undefined;

/** The value of each move, if the position is in the opening book. */
export function lookUp({ variant, moves, board }: Position): ((cell: Cell) => Value) | undefined {
  if (variant !== '5x5' || moves.length > BOOK_PLIES) return undefined;
  entries ??= new Map(books[variant].map((entry: string) => [entry.replace(/[^XO]/g, '.'), entry]));
  for (const symmetry of symmetriesOf(rulesOf(variant).size)) {
    const entry = entries.get(diagramOf(board, symmetry));
    if (entry) return (cell) => valueOfSign(entry[symmetry.indexOf(cell)]);
  }
  return undefined;
}

const valueOfSign = (sign: string | undefined): Value =>
  sign === SIGNS.win ? 'win' : sign === SIGNS.draw ? 'draw' : 'loss';
