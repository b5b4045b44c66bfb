import { type Board, type Coordinates, coordinatesOf } from '../rules/board.js';
import { type Rows, rowsOf } from './layouts.js';
import { closestAlphabet, isSign } from './signs.js';
import { MAX_LENGTH, type Unreadable } from './unreadable.js';
import { unwrap, withoutTitle } from './wrapping.js';

const SIZES = [3, 4, 5];

/** Reads a board in three steps: cut the text into rows, check their shape, and look up each sign. */
export function parseBoard(text: string): Board | Unreadable {
  if (text.length > MAX_LENGTH) return { error: 'tooLong', limit: MAX_LENGTH };
  const rows = rowsBelowTitle(unwrap(text));
  // Several times faster than `flat`, which matters in a stream of boards.
  const signs = ([] as string[]).concat(...rows);

  const unknown = signs.findIndex((sign) => !isSign(sign));
  if (unknown >= 0) return { error: 'unknownSign', ...signAt(rows, unknown) };

  const misshapen = faultInShape(rows);
  if (misshapen) return misshapen;

  const alphabet = closestAlphabet(signs);
  const stray = signs.findIndex((sign) => !alphabet.has(sign));
  if (stray >= 0) return { error: 'mixedSigns', ...signAt(rows, stray) };

  return signs.map((sign) => alphabet.get(sign) ?? null);
}

/** A first line that completes the square is a row, however badly it is typed. */
function rowsBelowTitle(text: string): Rows {
  const rows = rowsOf(text);
  return faultInShape(rows) ? rowsOf(withoutTitle(text)) : rows;
}

/** A board is a square, or one list of all its cells, written across or downwards. */
function faultInShape(rows: Rows): Unreadable | undefined {
  const count = rows.reduce((sum, row) => sum + row.length, 0);
  const expected = Math.sqrt(count);
  if (!SIZES.includes(expected)) return { error: 'cellCount', count };
  if (rows.length === 1 || rows.length === count) return undefined;
  const uneven = rows.find((row) => row.length !== expected);
  return uneven && { error: 'unevenRows', row: rows.indexOf(uneven) + 1, count: uneven.length, expected };
}

/** A sign with its place: on the board if the rows make one, and otherwise in the rows as written. */
function signAt(rows: Rows, index: number): { sign: string } & Coordinates {
  const written = rows.flatMap((signs, row) =>
    signs.map((sign, column) => ({ sign, row: row + 1, column: column + 1 })),
  );
  const found = written[index];
  if (!found) throw new RangeError(`There is no sign ${index}.`);
  return faultInShape(rows) ? found : { ...found, ...coordinatesOf(index, Math.sqrt(written.length)) };
}
