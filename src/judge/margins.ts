import { upTo } from '../rules/board.js';
import { cellsIn, hasBoardShape, type Rows } from './rows.js';
import { BLANK, type Signs } from './signs.js';

/**
 * A spreadsheet exports the empty rows and columns around a board too. This returns every square of the table that
 * could be the board, which is every square that leaves out only empty fields.
 */
export function squaresIn(rows: Rows, signs: Signs, knownSize?: number): Rows[] {
  const width = rows[0]?.length ?? 0;
  if (rows.length < 3 || width < 3 || rows.some((row) => row.length !== width)) return [rows];
  // A 3x3 table has no room for a margin, and neither has one whose size the column numbers confirm.
  if (rows.length === width && (width === 3 || width === knownSize)) return [rows];
  const usedRows = upTo(rows.length).filter((row) => rows[row]?.some((field) => field !== BLANK));
  const usedColumns = upTo(width).filter((column) => rows.some((row) => row[column] !== BLANK));

  const squaresOf = (size: number): Rows[] =>
    startsCovering(usedRows, size, rows.length).flatMap((top) =>
      startsCovering(usedColumns, size, width).map((left) =>
        rows.slice(top, top + size).map((row) => row.slice(left, left + size)),
      ),
    );

  // Someone who fills a whole square, and writes a sign for its empty cells, means no cell by an empty field.
  const filled = squaresOf(usedRows.length).find((square) => {
    const cells = cellsIn(square);
    return hasBoardShape(square) && !cells.includes(BLANK) && cells.some((cell) => signs.isPlaceholder(cell));
  });
  return filled && !knownSize ? [filled] : squaresOf(knownSize ?? Math.min(rows.length, width));
}

/** Returns each index at which a range of `size` can start, so that it lies within `length` and covers `used`. */
const startsCovering = (used: readonly number[], size: number, length: number): number[] =>
  upTo(Math.max(length - size + 1, 0)).filter((start) => used.every((index) => index >= start && index < start + size));
