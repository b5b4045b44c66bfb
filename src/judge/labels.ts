// People write more than cells: titles, row and column numbers, and labels. Each function here removes one of these.
import { withoutGridLines } from './grid-lines.js';
import type { Signs } from './signs.js';

const COLUMN_NUMBERS = /^[\s|,;]*1[ \t|,;]+2[ \t|,;]+3(?:[ \t|,;]+4(?:[ \t|,;]+5)?)?(?:[ \t|,;]*(?:\n|$)|(?= ))/;
const ROW_NUMBER = /^[\s|]*(\d)(?: *[,;\t])?/;
const DELIMITER = /[,;|\t]/;

/** A line with a run of nine letters, dots or empty fields holds a whole board, whatever else it says. */
const RUN_OF_CELLS = /(?:[xob._][\s,;/|]*){9}|^[,;\t]{9}/i;

/** Rows show as a line end, bars, brackets, or the space that Discord leaves of a line end between commas. */
const SEVERAL_ROWS = /[^\n ] *\n[\n ]*[^\n ]|\||^\s*[[{(]|,, ,,/;

/** Removes titles above the board and notes below it. A text that has nothing else is left as it is. */
export function withoutTitles(text: string, signs: Signs): string {
  if (!text.includes('\n') || signs.countForeign(text) < 2) return text;
  const lines = text.split('\n');
  const titles = lines.flatMap((line, index) => (isTitle(line, signs) ? [index] : []));
  const firstRow = lines.findIndex((line, index) => /[^\s,;"]/.test(line) && !titles.includes(index));
  const lastRow = lines.findLastIndex((line, index) => /[^\s,;"]/.test(line) && !titles.includes(index));
  // An empty board in CSV has no visible row, and is taken to be below all the titles.
  const above = titles.findLast((index) => firstRow < 0 || index < firstRow) ?? -1;
  const below = titles.find((index) => firstRow >= 0 && index > lastRow);
  const rest = lines.slice(above + 1, below).join('\n');
  return /[^\n]/.test(rest) ? rest : text;
}

/** One foreign letter or digit may be a typo in a row. Two make a title, unless the line also holds cells. */
function isTitle(line: string, signs: Signs): boolean {
  if (signs.countForeign(line) < 2 || RUN_OF_CELLS.test(line) || COLUMN_NUMBERS.test(line)) return false;
  // The number of a grid's row is foreign too, and would make a title of a row with one typo.
  if (/^\s*\d.*\|.*\|/.test(line)) return false;
  const fields = line.split(DELIMITER).map(contentOf);
  const cells = fields.filter((field) => signs.has(field));
  // A line with enough fields for a board and a label is a title only if it has no cell at all.
  return cells.length < (fields.length > 9 ? 1 : 2);
}

/** Removes the numbers of rows and columns. Column numbers also give the size of the board. */
export function withoutNumbers(text: string): { text: string; size?: number } {
  const size = text.match(COLUMN_NUMBERS)?.[0].match(/\d/g)?.length;
  if (!size && !(text.includes('3') && DELIMITER.test(text))) return { text };
  const body = text.replace(COLUMN_NUMBERS, '');
  const lines = withoutGridLines(body)
    .split(/[\n/]/)
    .filter((line) => line.trim() !== '');
  // 1 and 2 are also signs, so it takes a third row or the column numbers to show that they count rows.
  const isNumbered =
    (size || lines.length >= 3) && lines.every((line, index) => line.match(ROW_NUMBER)?.[1] === `${index + 1}`);
  return { text: isNumbered ? lines.map((line) => line.replace(ROW_NUMBER, '')).join('\n') : body, size };
}

/**
 * Removes the fields before and after a board on one line, such as the id and the result in a data set.
 * A number may be a label or a cell, so this can return two texts: one with the outer numbers and one without.
 */
export function withoutLabels(text: string, signs: Signs): string[] {
  // Most lines of a stream hold nothing but letters and commas, and the second test lets them skip the work below.
  if (SEVERAL_ROWS.test(text) || !/[^xob.,\s]/i.test(text)) return [];
  const delimiter = ['\t', ',', ';'].find((candidate) => text.includes(candidate)) ?? ' ';
  const isWord = (field: string): boolean => field !== '' && signs.countForeign(field) >= Math.min(2, field.length / 2);
  const withNumbers = trimFields(text.split(delimiter), isWord);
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
export function isHeader(line: string, signs: Signs): boolean {
  const fields = line.split(DELIMITER).map(contentOf).filter(Boolean);
  const parts = fields.length >= 9 ? fields : [...fields.join('').replace(/\s/g, '')];
  return signs.countForeign(line) >= 2 && parts.filter((part) => signs.has(part)).length <= parts.length / 2;
}

const contentOf = (field: string): string => field.replace(/["']/g, '').trim();
