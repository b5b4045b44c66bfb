// People write more than cells: titles, the names of rows and columns, and labels. This file removes each of these.

import { SIZES, withoutGridLines } from './rows.js';
import type { Notation } from './signs.js';

/** Rows and columns are counted from 1, from 0 or from A. */
const COUNTS = ['12345', '01234', 'abcde'];

const GAP = '[ \\t|,;]*';
const HEADERS = COUNTS.map(([a, b, c, d, e]) => `${a}${GAP}${b}${GAP}${c}(?:${GAP}${d}(?:${GAP}${e})?)?`);
/** The names of the columns end with their line, or with the space that Discord leaves of a line end. */
const COLUMN_NAMES = new RegExp(`^[\\s|,;]*(?:${HEADERS.join('|')})(?:${GAP}(?:\\n|$)|(?= ))`, 'i');
/** A 0 that runs into other digits is a cell. */
const ROW_NAME = /^[\s|]*([1-5a-e]|0(?!\d))(?:\)| *[,;:\t])?/i;
const DELIMITER = /[,;|\t]/;

/** A line with a run of nine letters, dots or empty fields holds a whole board, whatever else it says. */
const RUN_OF_CELLS = /(?:[xob._][\s,;/|]*){9}|^[,;\t]{9}/i;

/** Rows show as a line end, bars, brackets, or the space that Discord leaves of a line end between commas. */
const SEVERAL_ROWS = /[^\n ] *\n[\n ]*[^\n ]|\||^\s*[[{(]|,, ,,/;

/** Removes titles above the board and notes below it. A text that has nothing else is left as it is. */
export function withoutTitles(text: string, notation: Notation): string {
  if (!text.includes('\n') || notation.countForeign(text) < 2) return text;
  const lines = text.split('\n');
  const titles = lines.flatMap((line, index) => (isTitle(line, notation) ? [index] : []));
  const firstRow = lines.findIndex((line, index) => /[^\s,;"]/.test(line) && !titles.includes(index));
  const lastRow = lines.findLastIndex((line, index) => /[^\s,;"]/.test(line) && !titles.includes(index));
  // An empty board in CSV has no visible row, and is taken to be below all the titles.
  const above = titles.findLast((index) => firstRow < 0 || index < firstRow) ?? -1;
  const below = titles.find((index) => firstRow >= 0 && index > lastRow);
  const rest = lines.slice(above + 1, below).join('\n');
  return /[^\n]/.test(rest) ? rest : text;
}

/** One foreign letter or digit may be a typo in a row. Two make a title, unless the line also holds cells. */
function isTitle(line: string, notation: Notation): boolean {
  if (notation.countForeign(line) < 2 || RUN_OF_CELLS.test(line) || (/\d/.test(line) && COLUMN_NAMES.test(line)))
    return false;
  // The number of a grid's row is foreign too, and would make a title of a row with one typo.
  if (/^\s*\d.*\|.*\|/.test(line)) return false;
  const fields = line.split(DELIMITER).map(contentOf);
  // A row of numbered cells is no title in any notation, or the rows that are left could pass for a board.
  const filled = fields.filter(Boolean);
  const areShort = filled.every((field) => /^_*(?:\d\d?|\D)_*$/.test(field));
  if (areShort && SIZES.includes(filled.length) && /\d/.test(line)) return false;
  const cells = fields.filter((field) => notation.has(field));
  // A line with enough fields for a board and a label is a title only if it has no cell at all.
  return cells.length < (fields.length > 9 ? 1 : 2);
}

/** Removes the numbers or letters that name the rows and columns. Those of the columns also give the board's size. */
export function withoutCoordinates(text: string): { text: string; size?: number } {
  const header = text.match(COLUMN_NAMES)?.[0] ?? '';
  if (!header && !/[2c]/i.test(text)) return { text };
  const size = header.match(/\w/g)?.length;
  const body = text.slice(header.length);
  const rows = withoutRowNames(body, size !== undefined);
  // Above a board of digits, `0 1 2` could be one row too many, so it counts columns only if the rows are counted too.
  if (rows === undefined && header.includes('0') && /\d/.test(body)) return { text };
  return { text: rows ?? body, size };
}

/** Returns `undefined` unless every row begins with its name. As on a chessboard, they may count from the bottom. */
function withoutRowNames(text: string, hasHeader: boolean): string | undefined {
  const lines = withoutGridLines(text)
    .split(/[\n/]/)
    .filter((line) => line.trim() !== '');
  // In a text that was pasted into Discord, only the numbers show where the rows begin.
  const rows = lines.length === 1 ? text.trimStart().split(/ (?=\d)/) : lines;
  // 0, 1 and 2 are also signs, so it takes a third row or the names of the columns to show that they count rows.
  if (rows.length < 3 && !hasHeader) return undefined;
  const names = rows.map((row) => row.match(ROW_NAME)?.[1]?.toLowerCase() ?? '?');
  // A square of digits is a whole board, even if its first column happens to hold 0, 1 and 2.
  const isSquare = rows.every((row) => /^[\d\s|,;]+$/.test(row) && row.match(/\d/g)?.length === rows.length);
  if (isSquare && !hasHeader && names[0] !== '1') return undefined;
  const areCounted = [names, names.toReversed()].some((order) =>
    COUNTS.some((count) => count.startsWith(order.join(''))),
  );
  if (!areCounted) return undefined;
  // A dot after the number could be an empty cell, unless every row has one, as in a numbered list.
  const isList = rows.every((row) => /^\s*\w\. /.test(row));
  return rows.map((row) => row.replace(isList ? /^\s*\w\./ : ROW_NAME, '')).join('\n');
}

/**
 * Removes the fields before and after a board on one line, such as the id and the result in a data set.
 * A number may be a label or a cell, so this can return several texts, with and without the outer numbers.
 */
export function withoutLabels(text: string, notation: Notation): string[] {
  // Most lines of a stream hold nothing but letters and commas, and the second test lets them skip the work below.
  if (SEVERAL_ROWS.test(text) || !/[^xob.,\s]/i.test(text)) return [];
  const delimiter = ['\t', ',', ';'].find((candidate) => text.includes(candidate)) ?? ' ';
  const isWord = (field: string): boolean =>
    field !== '' && notation.countForeign(field) >= Math.min(2, field.length / 2);
  const withNumbers = trimFields(text.split(delimiter), isWord);
  if (notation.name === 'numbered') {
    // Numbered cells fit only in their own places, so leaving out the wrong number gives no board.
    const [first, last] = [withNumbers[0], withNumbers.at(-1)].map((field = '') =>
      /^-?\p{N}+$/u.test(contentOf(field)),
    );
    const starts = first ? [0, 1] : [0];
    const ends = last ? [undefined, -1] : [undefined];
    return starts.flatMap((start) => ends.map((end) => withNumbers.slice(start, end).join(delimiter)));
  }
  const numberless = trimFields(withNumbers, (field) => isWord(field) || /^-?\d+$/.test(field));

  // In a board of digits, the outer numbers are cells. One number beside only empty cells could be either.
  const rest = numberless.join(delimiter);
  const mayBeLabels = !/\d/.test(rest) && (/[xo]/i.test(rest) || withNumbers.length - numberless.length === 1);
  return [withNumbers.join(delimiter), ...(mayBeLabels ? [rest] : [])];
}

/** Removes the labels at both ends of a line. Empty fields before the last labels stay, as they may be cells. */
function trimFields(fields: readonly string[], isLabel: (content: string) => boolean): readonly string[] {
  const contents = fields.map(contentOf);
  // A single letter is more likely a mistyped cell than a label, unless it is a result at the end of the line.
  const labels = contents.map(
    (field, index) => isLabel(field) && (index >= fields.length - 2 || !/^\p{L}$/u.test(field)),
  );
  const start = labels.indexOf(false);
  const lastCell = contents.findLastIndex((field, index) => field !== '' && !labels[index]);
  const end = labels.indexOf(true, Math.max(start, lastCell));
  return start < 0 ? fields : fields.slice(start, end < 0 ? undefined : end);
}

/** Tells a title or a CSV header from a mistyped board, most of whose fields or characters would still be signs. */
export function isHeader(line: string, notation: Notation): boolean {
  const fields = line.split(DELIMITER).map(contentOf).filter(Boolean);
  const parts = fields.length >= 9 ? fields : [...fields.join('').replace(/\s/g, '')];
  // Numbers are cells too in a line that has a mark, and is about as long as a board.
  const hasNumbers = parts.length >= 8 && parts.some((part) => /^(?:[xo]|-1)$/i.test(part));
  const cells = parts.filter((part) => notation.has(part) || (hasNumbers && /^-?\d\d?$/.test(part)));
  return notation.countForeign(line) >= 2 && cells.length <= parts.length / 2;
}

const contentOf = (field: string): string => field.replace(/["']/g, '').trim();
