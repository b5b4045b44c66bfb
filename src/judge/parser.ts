// This file turns a text into a board, or says why it cannot. It normalizes the text, removes the labels around the board
// (labels.ts), cuts it into cells by its layout (layouts.ts), and reads their signs (signs.ts).

import { type Board, type Coordinates, coordinatesOf, upTo } from '../rules/board.js';
import { isHeader, withoutCoordinates, withoutLabels, withoutTitles } from './labels.js';
import { type Layouts, layoutsOf, usesSpaces } from './layouts.js';
import { hasBoardShape, type Rows, SIZES, signsIn } from './rows.js';
import { asWritten, DEFAULT_DIGITS, type Notation, notationsFor, type Reading } from './signs.js';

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

const STARTS_WITH_EMPTY_ROW = /^[,;\t"]+\n/;
/** A spreadsheet pads its title with delimiters, to the width of the table. */
const PADDED_TITLE = /^\n*.*[,;\t]\n/;

/** These are the ways to cut a text into the cells of one notation. */
interface Cuts {
  readonly notation: Notation;
  readonly layouts: readonly Layouts[];
}

/**
 * Cuts the text into cells in every way that its writer may have meant, and keeps the results that are boards.
 * The text is readable only if they are all the same board, so the parser never chooses between two.
 */
export function parseBoard(text: string, digits: string = DEFAULT_DIGITS): Reading | Unreadable {
  if (text.length > MAX_LENGTH) return { error: 'tooLong', limit: MAX_LENGTH };
  const normalized = normalize(text);
  const allCuts: Cuts[] = [];
  const readings: Reading[] = [];
  for (const notation of notationsFor(digits)) {
    for (const respelt of notation.respell(normalized)) {
      const cuts = { notation, layouts: layoutsWithAndWithoutLabels(respelt, notation) };
      allCuts.push(cuts);
      for (const rows of shapedRows(cuts)) {
        const reading = notation.read(signsIn(rows));
        if (reading) readings.push(reading);
      }
    }
  }

  const [first] = readings;
  if (!first) return whyUnreadable(allCuts);
  const other = readings.find(({ board }) => board !== first.board && board.join() !== first.board.join());
  return other ? whyAmbiguous(first, other, allCuts) : first;
}

/** What looks like a label may be a cell, so the text is cut both before and after each kind of label is removed. */
function layoutsWithAndWithoutLabels(text: string, notation: Notation): Layouts[] {
  const untitled = withoutTitles(text, notation);
  const inner = withoutCoordinates(untitled);
  const layouts = [text, untitled, ...withoutLabels(untitled, notation)]
    .filter((version, index, all) => all.indexOf(version) === index)
    .map((version) => layoutsOf(version, notation));
  if (inner.text !== untitled) layouts.push(layoutsOf(inner.text, notation, inner.size));
  // The empty row under a spreadsheet's title may be a gap, even if the table is square with it.
  if (untitled !== text && STARTS_WITH_EMPTY_ROW.test(untitled) && PADDED_TITLE.test(text)) {
    layouts.push(layoutsOf(untitled, notation, untitled.match(/.+/g)?.slice(1).length));
  }
  return layouts;
}

const shapedRows = ({ layouts }: Cuts): Rows[] =>
  ([] as Rows[]).concat(...layouts.map(({ candidates }) => candidates)).filter(hasBoardShape);

function whyAmbiguous(first: Reading, other: Reading, allCuts: readonly Cuts[]): Unreadable {
  if (first.notation === 'plain' && other.notation === 'signed') return { error: 'ambiguousMinus' };
  const differsAtFirstCell = first.board.slice(1).join() === other.board.slice(1).join();
  if (other.notation === 'numbered' && differsAtFirstCell) return { error: 'ambiguousZero' };
  const hasSpaces = allCuts.some(
    ({ notation, layouts }) =>
      notation.name === first.notation && layouts.some(({ text }) => usesSpaces(text, notation)),
  );
  return { error: hasSpaces ? 'ambiguousSpaces' : 'ambiguousFields' };
}

/** The fault is looked for in the rows that are closest to being right. */
function whyUnreadable(allCuts: readonly Cuts[]): Unreadable {
  const { notation, rows, text, isShaped, wrong } = allCuts.map(nearestRows).reduce(closerOf);
  const cells = signsIn(rows);

  const isKnown = (sign: string): boolean => notation.has(sign) || (isShaped && !!allCuts[0]?.notation.has(sign));
  const unknown = cells.findIndex((sign) => !isKnown(sign));
  if (unknown >= 0) return { error: 'unknownSign', ...signAt(rows, unknown) };
  if (isShaped) return { error: 'mixedSigns', ...signAt(rows, wrong[0] ?? 0) };

  const expected = Math.sqrt(cells.length);
  const uneven = SIZES.includes(expected) && rows.find((row) => row.length !== expected);
  if (uneven) return { error: 'unevenRows', row: rows.indexOf(uneven) + 1, count: uneven.length, expected };
  if (cells.length > 0 && usesSpaces(text, notation)) return { error: 'ambiguousSpaces' };
  return { error: 'cellCount', count: cells.length };
}

interface NearestRows {
  readonly notation: Notation;
  readonly text: string;
  readonly rows: Rows;
  readonly isShaped: boolean;
  /** These are the indexes of the signs that do not belong. */
  readonly wrong: readonly number[];
}

/** Returns the rows that have the fewest labels left, preferring those with a board's shape. */
function nearestRows(cuts: Cuts): NearestRows {
  const { notation, layouts } = cuts;
  const { text = '', written = [] } = layouts.at(-1) ?? {};
  const shaped = shapedRows(cuts).at(-1);
  const cells = signsIn(shaped ?? written);
  const wrong = shaped
    ? notation.misfits(cells)
    : upTo(cells.length).filter((index) => !notation.has(cells[index] ?? ''));
  return { notation, text, rows: shaped ?? written, isShaped: shaped !== undefined, wrong };
}

/**
 * A board's shape counts most, then few wrong signs, then knowing what -1 is, then nearly enough cells, and then few
 * rows. A tie goes to `best`.
 */
function closerOf(best: NearestRows, next: NearestRows): NearestRows {
  const cellsOff = ({ rows }: NearestRows): number =>
    Math.min(...SIZES.map((size) => Math.abs(size * size - signsIn(rows).length)));
  const order =
    Number(best.isShaped) - Number(next.isShaped) ||
    next.wrong.length - best.wrong.length ||
    Number(signsIn(next.rows).includes('-1')) - Number(signsIn(best.rows).includes('-1')) ||
    cellsOff(next) - cellsOff(best) ||
    next.rows.length - best.rows.length;
  return order < 0 ? next : best;
}

/** The coordinates are those on the board if the rows make one, and otherwise those in the rows as written. */
function signAt(rows: Rows, index: number): { sign: string } & Coordinates {
  const written = rows.flatMap((signs, row) =>
    signs.map((sign, column) => ({ sign: asWritten(sign), row: row + 1, column: column + 1 })),
  );
  const found = written[index];
  if (!found) throw new RangeError(`There is no sign ${index}.`);
  return hasBoardShape(rows) ? { ...found, ...coordinatesOf(index, Math.sqrt(written.length)) } : found;
}

// Normalizing gives each character one spelling, and removes a code fence or source code around the board.

/** The last of these draws a key around a digit, as in the emoji that bots number their cells with. */
const INVISIBLE = /\u200b|\ufe0e|\ufe0f|\ufeff|\u20e3/g;
const CODE_FENCE = /```(?:text|txt|ansi|c|cpp|csv|js|json|py)(?=\s)|`/g;

/** Quotes around several lines or a grid enclose no single row. The `echo` of Windows passes such quotes on. */
const QUOTED_WHOLE = /^\s*(["'])(?=[^"']*[|\n])([^"']*)\1\s*$/;

const COMMENT = /\/\*.*?\*\/|\/\/[^\n]*/gs;
/** This matches the name in front of a list: `int board[3][3] =` in code, or `"board":` in JSON. */
const DECLARATION = /^[^={\n]*=\s*(?=[[{(])|"\w+"\s*:/m;
/** This matches what NumPy and its like put around a list: `np.array(` in front, and `dtype=int8` behind. */
const ARRAY_CALL = /\b[a-z][\w.]+(?=\(\s*\[)|\bdtype=[\w.<'"]+/gi;
const NULL = /\b(?:null|None)\b/g;

/** Some programs export the digit 1 as `1.0`, `1.` or `1.00e+00`. */
const DECIMAL = /(?<![\w.])(\d)(?:\.0*|(?:\.0*)?e\+00)(?![\w.])/gi;

/** Text that is copied out of Discord has each emoji's shortcode in place of the emoji. */
const SHORTCODES = new Map([
  [':x:', '❌'],
  [':heavy_multiplication_x:', '✖'],
  [':negative_squared_cross_mark:', '❎'],
  [':regional_indicator_x:', 'X'],
  [':o:', '⭕'],
  [':o2:', 'O'],
  [':regional_indicator_o:', 'O'],
  [':white_large_square:', '⬜'],
  [':black_large_square:', '⬛'],
  ...'zero one two three four five six seven eight nine'
    .split(' ')
    .map((name, digit) => [`:${name}:`, `${digit}`] as const),
]);

function normalize(text: string): string {
  const plain = withoutDecimals(text)
    .normalize('NFKC')
    .replace(INVISIBLE, '')
    .replace(/\r\n?/g, '\n')
    .replace(/、/g, ',')
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[─-╿]/g, asciiStroke)
    .replace(/:\w+:/g, (shortcode) => SHORTCODES.get(shortcode.toLowerCase()) ?? shortcode)
    .replace(QUOTED_WHOLE, '$2')
    .replace(CODE_FENCE, '');
  return /[[{(]/.test(plain) ? withoutCellBrackets(withoutCode(plain)) : plain;
}

/** `1.0` could also be a row of three cells, so it is a number only if the text has enough of them for a board. */
const withoutDecimals = (text: string): string =>
  (text.match(DECIMAL)?.length ?? 0) >= 9 ? text.replace(DECIMAL, '$1') : text;

function asciiStroke(boxDrawing: string): string {
  if ('│┃║'.includes(boxDrawing)) return '|';
  return '─━═'.includes(boxDrawing) ? '-' : '+';
}

/** Only a list in brackets counts as code, because in `*#./*#.` the slash and the star start no comment. */
const withoutCode = (text: string): string =>
  /[,=]/.test(text)
    ? text.replace(COMMENT, ' ').replace(ARRAY_CALL, '').replace(DECLARATION, '').replace(NULL, '""')
    : text;

/** Brackets around one sign mark a cell, as in the bot's winning line. Spaces keep the columns aligned. */
const withoutCellBrackets = (text: string): string =>
  text.replace(/\[ \]/g, ' . ').replace(/\[([^\s[\],]|[-−+ \d]\d)\]/g, ' $1 ');

// The command line uses the predicates below to tell a board, even a mistyped one, from the other things that it is given.

/** A word with fewer characters is more likely a file's name than a board that lacks some cells. */
const SHORTEST_MISTYPED_BOARD = 7;

export const isBoard = (text: string, digits: string): boolean => !('error' in parseBoard(text, digits));

/** Returns the board only if its empty cells show their numbers. */
export function numberedBoard(text: string, digits: string): Board | undefined {
  const reading = parseBoard(text, digits);
  return 'error' in reading || reading.notation !== 'numbered' ? undefined : reading.board;
}

/** A board with one wrong letter or a missing cell counts too, so that its writer is told about that fault. */
export const looksLikeBoard = (text: string, digits: string): boolean =>
  isBoard(text, digits) ||
  (text.length >= SHORTEST_MISTYPED_BOARD &&
    notationsFor(digits).some((notation) => notation.countForeign(normalize(text)) < 2));

/** Tells whether a line in a list of boards holds nothing, or only a code fence. */
export function isBlankLine(line: string): boolean {
  if (line.length > MAX_LENGTH) return false;
  if (/^\s*(?:```\w*\s*)?$/.test(line)) return true;
  // A spreadsheet exports an empty row as a line of delimiters, which is a board only if it has just enough fields.
  return /^[\s,"]*$|^[\s;"]*$/.test(line) && !SIZES.includes(Math.sqrt(line.split(/[,;]/).length));
}

/** Tells whether a line above a list of boards is a title or a CSV header. */
export function isHeaderLine(line: string, digits: string): boolean {
  if (line.length > MAX_LENGTH || !isHeader(normalize(line), notationsFor(digits)[0])) return false;
  // The header `1,2,3,4,5,6,7,8,9` would otherwise read as an empty board.
  if (numberedBoard(line, digits)?.every((mark) => mark === null)) return true;
  // A spreadsheet pads its title with commas, which would otherwise read as a label and an empty board.
  return /^[^,;\t]+[,;\s]*$/.test(line) ? !isBoard(line.replace(/[,;\s]+$/, ''), digits) : !isBoard(line, digits);
}
