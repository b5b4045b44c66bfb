import { type Board, type Coordinates, coordinatesOf } from '../rules/board.js';
import { DEFAULT_DIGITS } from './digits.js';
import { withoutLabels, withoutNumbers, withoutTitles } from './labels.js';
import { type Layouts, layoutsOf, usesSpaces } from './layouts.js';
import { normalize } from './normalize.js';
import { cellsIn, hasBoardShape, type Rows, SIZES } from './rows.js';
import { Signs } from './signs.js';
import { MAX_LENGTH, type Unreadable } from './unreadable.js';

const STARTS_WITH_EMPTY_ROW = /^[,;\t"]+\n/;
/** A spreadsheet pads its title with delimiters, to the width of the table. */
const PADDED_TITLE = /^\n*.*[,;\t]\n/;

export interface Parsed {
  readonly board: Board;
  /** This is true if the cells are written in digits, whose meaning differs between writers. */
  readonly inDigits: boolean;
}

/**
 * Cuts the text into cells in every way that its writer may have meant, and keeps the results that are boards.
 * The text is readable only if they are all the same board, so the parser never chooses between two.
 */
export function parseBoard(text: string, digits: string = DEFAULT_DIGITS): Parsed | Unreadable {
  if (text.length > MAX_LENGTH) return { error: 'tooLong', limit: MAX_LENGTH };
  const signs = Signs.for(digits);
  const layouts = layoutsWithAndWithoutLabels(normalize(text), signs);
  const [first, ...others] = candidatesOf(layouts)
    .map((rows) => read(rows, signs))
    .filter((parsed) => parsed !== undefined);

  if (!first) return whyUnreadable(layouts, signs);
  if (others.every(({ board }) => board.join() === first.board.join())) return first;
  return { error: layouts.some((layout) => usesSpaces(layout.text, signs)) ? 'ambiguousSpaces' : 'ambiguousFields' };
}

/** What looks like a label may be a cell, so the text is cut both before and after each kind of label is removed. */
function layoutsWithAndWithoutLabels(text: string, signs: Signs): Layouts[] {
  const untitled = withoutTitles(text, signs);
  const unnumbered = withoutNumbers(untitled);
  const layouts = [text, untitled, ...withoutLabels(untitled, signs)]
    .filter((version, index, all) => all.indexOf(version) === index)
    .map((version) => layoutsOf(version, signs));
  if (unnumbered.text !== untitled) layouts.push(layoutsOf(unnumbered.text, signs, unnumbered.size));
  // The empty row under a spreadsheet's title may be a gap, even if the table is square with it.
  if (untitled !== text && STARTS_WITH_EMPTY_ROW.test(untitled) && PADDED_TITLE.test(text)) {
    layouts.push(layoutsOf(untitled, signs, untitled.match(/.+/g)?.slice(1).length));
  }
  return layouts;
}

const candidatesOf = (layouts: readonly Layouts[]): Rows[] =>
  ([] as Rows[]).concat(...layouts.map(({ candidates }) => candidates));

function read(rows: Rows, signs: Signs): Parsed | undefined {
  if (!hasBoardShape(rows)) return undefined;
  const cells = cellsIn(rows);
  const alphabet = signs.alphabetOf(cells);
  if (!alphabet) return undefined;
  // Among letters a zero is just a way to write O, so every mark must be a digit.
  const inDigits = cells.some(isDigit) && cells.every((cell) => isDigit(cell) || !alphabet.get(cell));
  return { board: cells.map((cell) => alphabet.get(cell) ?? null), inDigits };
}

const isDigit = (sign: string): boolean => sign >= '0' && sign <= '9';

/** The fault is looked for in rows that have a board's shape, if there are any, as they are closest to being right. */
function whyUnreadable(layouts: readonly Layouts[], signs: Signs): Unreadable {
  const shaped = candidatesOf(layouts).findLast(hasBoardShape);
  const rows = shaped ?? layouts.at(-1)?.written ?? [];
  const cells = cellsIn(rows);

  const unknown = cells.findIndex((cell) => !signs.has(cell));
  if (unknown >= 0) return { error: 'unknownSign', ...signAt(rows, unknown) };

  if (shaped) {
    const alphabet = signs.closestAlphabet(cells);
    const foreign = cells.findIndex((cell) => !alphabet.has(cell));
    return { error: 'mixedSigns', ...signAt(rows, foreign) };
  }

  const expected = Math.sqrt(cells.length);
  const uneven = SIZES.includes(expected) && rows.find((row) => row.length !== expected);
  if (uneven) return { error: 'unevenRows', row: rows.indexOf(uneven) + 1, count: uneven.length, expected };
  if (cells.length > 0 && usesSpaces(layouts.at(-1)?.text ?? '', signs)) return { error: 'ambiguousSpaces' };
  return { error: 'cellCount', count: cells.length };
}

/** The coordinates are those on the board if the rows make one, and otherwise those in the rows as written. */
function signAt(rows: Rows, index: number): { sign: string } & Coordinates {
  const written = rows.flatMap((signs, row) =>
    signs.map((sign, column) => ({ sign, row: row + 1, column: column + 1 })),
  );
  const found = written[index];
  if (!found) throw new RangeError(`There is no sign ${index}.`);
  return hasBoardShape(rows) ? { ...found, ...coordinatesOf(index, Math.sqrt(written.length)) } : found;
}
