import type { Board, Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { rulesOf } from '../../rules/variants.js';
import type { Value } from '../score.js';
import books from './book.json' with { type: 'json' };
import { type Symmetry, symmetriesOf } from './symmetry.js';

/** A page of the book is a board, row by row, on which each free cell shows the value of moving there. */
export const SIGNS: Readonly<Record<Value, string>> = { win: '+', draw: '=', loss: '-' };

/** The book has a page for every position with up to this many marks, save for turns and reflections. */
export const BOOK_PLIES = 2;

/** The board seen through a symmetry, with dots for free cells. */
export const diagramOf = (board: Board, symmetry: Symmetry): string =>
  symmetry.map((cell) => board[cell] ?? '.').join('');

let pages: Map<string, string> | undefined;

/** The value of each move, if the position is in the opening book. */
export function lookUp({ variant, moves, board }: Position): ((cell: Cell) => Value) | undefined {
  if (variant !== '5x5' || moves.length > BOOK_PLIES) return undefined;
  pages ??= new Map(books[variant].map((page: string) => [page.replace(/[^XO]/g, '.'), page]));
  for (const symmetry of symmetriesOf(rulesOf(variant).size)) {
    const page = pages.get(diagramOf(board, symmetry));
    if (page) return (cell) => valueOfSign(page[symmetry.indexOf(cell)]);
  }
  return undefined;
}

const valueOfSign = (sign: string | undefined): Value =>
  sign === SIGNS.win ? 'win' : sign === SIGNS.draw ? 'draw' : 'loss';
