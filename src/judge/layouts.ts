import { BLANK } from './signs.js';

/** What is written for each cell, in the rows that the writer made. Nothing in it has been checked. */
export type Rows = readonly (readonly string[])[];

/** Cuts a text into rows, or declines a text that is laid out in another way. */
type Layout = (text: string) => Rows | undefined;

export const COLUMN_NUMBERS = /^\s*1 +2 +3(?: +4(?: +5)?)?(?!\S)/;

/** The first layout that accepts a text is the only one asked, so a faulty board cannot pass as another. */
export function rowsOf(text: string): Rows {
  const bare = withoutBrackets(text).replace(/["'“”‘’]/g, '');
  return grid(bare) ?? commas(bare) ?? semicolons(bare) ?? tabs(bare) ?? plainSigns(bare);
}

/** Brackets around one sign make a cell, as in a winning line. Any others make a row, over any number of lines. */
function withoutBrackets(text: string): string {
  const cellsOpened = text.replace(/\[ \]/g, ' . ').replace(/\[([^\s[\],])\]/g, ' $1 ');
  if (!/[[{(]/.test(cellsOpened)) return cellsOpened;
  // As in source code, a comma before a closing bracket adds no cell.
  return cellsOpened.replace(/\s+/g, ' ').replace(/[[{(]|,? ?[\]})][ ,;]*/g, '\n');
}

/** Cells between bars, with or without ruled lines, numbers and a frame. */
const grid: Layout = (text) => {
  if (!text.includes('|')) return undefined;
  const columns = text.match(COLUMN_NUMBERS)?.[0].match(/\d/g)?.length;
  const lines = linesBetweenRules(text.replace(COLUMN_NUMBERS, ''));
  // 1 and 2 are also signs, so it takes a third row or the column numbers to show that they count rows.
  const isNumbered =
    (columns !== undefined || lines.length >= 3) && lines.every((line, index) => line.startsWith(`${index + 1}`));
  const rows = fieldsOf(isNumbered ? lines.map((line) => line.slice(1)) : lines, '|');
  return rows && withoutFrame(rows, columns ?? rows.length);
};

/** A ruled line ends a row even in the middle of a line: Discord turns pasted line ends into spaces. */
function linesBetweenRules(text: string): string[] {
  return text
    .split(/[\n/;]/)
    .filter((line) => !isRule(line.replace(/\s/g, '')))
    .flatMap((line) => line.replace(/\S+/g, (word) => (isRule(word) ? '\n' : word)).split('\n'))
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

/** Single dashes, as in `-|-|-`, are free cells, and so is the gap between two bars. */
const isRule = (text: string): boolean => /^[-=+|:]{5,}$/.test(text) && /--|==|\+/.test(text) && !text.includes('||');

/**
 * An outer bar is either a frame or the side of a free cell. The board is square, so its size tells which.
 * A single row has no such check, and its outer bars mean what they usually do: a frame.
 */
function withoutFrame(rows: Rows, size: number): Rows {
  const isFramed = rows.every((row) => row[0] === BLANK && row.at(-1) === BLANK);
  const fits = size === 1 || (size >= 3 && rows.every((row) => row.length === size + 2));
  return isFramed && fits ? rows.map((row) => row.slice(1, -1)) : rows;
}

/** Values with a separator between them. An empty value is a free cell, at the edge of a row too. */
const separatedBy =
  (separator: string, rowEnd: RegExp): Layout =>
  (text) => {
    if (!text.includes(separator)) return undefined;
    const lines = text.split(rowEnd).filter((line) => line.includes(separator) || line.trim() !== '');
    const rows = fieldsOf(lines, separator);
    return rows && withoutTrailingSeparators(rows);
  };

const commas = separatedBy(',', /[\n/;|]/);
const semicolons = separatedBy(';', /[\n/]/);
const tabs = separatedBy('\t', /[\n/;]/);

/** A separator after every row, or every row but the last, is a habit. After only some it is a mistake. */
function withoutTrailingSeparators(rows: Rows): Rows {
  const size = rows.length;
  const isHabit = rows.every(
    (row, index) => (row.length === size + 1 && row.at(-1) === BLANK) || (index === size - 1 && row.length === size),
  );
  return isHabit && size >= 3 ? rows.map((row) => row.slice(0, size)) : rows;
}

/** Declines if the separator stands between whole rows, as in `XOX,XOO,OXX`, and not between cells. */
function fieldsOf(lines: readonly string[], separator: string): Rows | undefined {
  const rows = lines.map((line) => line.split(separator).map((field) => field.trim() || BLANK));
  const dividesCells =
    rows.some((row) => row.length > 1 && row.some((field) => field.length === 1 && field !== BLANK)) ||
    (rows.length > 0 && rows.every((row) => row.every((field) => field === BLANK)));
  if (!dividesCells) return undefined;
  return rows.some((row) => row.some((field) => field.length > 1)) ? rows.flatMap(brokenAtSpaces) : rows;
}

/** Two values in one field, as in `x,o,x o,x,o`, are the end of one row and the start of the next. */
function brokenAtSpaces(fields: readonly string[]): Rows {
  const rows: string[][] = [[]];
  for (const field of fields) {
    const [first = BLANK, ...others] = field.match(/\S+/g) ?? [];
    rows.at(-1)?.push(first);
    rows.push(...others.map((value) => [value]));
  }
  return rows;
}

/** Every character is a cell. Spaces divide cells in `X O X`, and rows in `XOX XOO OXX`. */
function plainSigns(text: string): Rows {
  const rows: string[][] = [];
  for (const line of text.split(/[\n/;,|]/)) {
    const words = line.match(/\S+/g);
    if (words?.every((word) => word.length === 1)) rows.push(words);
    else if (words) rows.push(...words.map((word) => [...word]));
  }
  return rows;
}
