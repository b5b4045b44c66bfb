// This file reads boards in which every cell is visible, or has a delimiter beside it. A space is never a cell here.
import { withoutGridLines } from './grid-lines.js';
import { hasBoardShape, type Rows } from './rows.js';
import { BLANK } from './signs.js';

/** The first delimiter that stands between cells is the only one tried, so a faulty board cannot pass as another. */
const DELIMITERS = [
  { delimiter: '|', rowEnd: /[\n/;]/ },
  { delimiter: ',', rowEnd: /[\n/;|]/ },
  { delimiter: ';', rowEnd: /[\n/]/ },
  { delimiter: '\t', rowEnd: /[\n/;]/ },
];

/** Cuts a text into rows of cells. `size` is the board's size, if column numbers gave it. */
export function separatedRows(text: string, size?: number): Rows {
  const bare = withoutQuotes(withoutBrackets(text));
  for (const { delimiter, rowEnd } of DELIMITERS) {
    if (!bare.includes(delimiter)) continue;
    const isGrid = delimiter === '|';
    const rows = fieldsOf((isGrid ? withoutGridLines(bare) : bare).split(rowEnd), delimiter);
    if (rows) return isGrid ? withoutFrame(rows, size) : withoutTrailingDelimiters(rows);
  }
  return charactersOf(bare);
}

/** Brackets enclose a row, over any number of lines. As in source code, a comma before the closing one adds no cell. */
const withoutBrackets = (text: string): string =>
  /[[{(]/.test(text) ? text.replace(/\s+/g, ' ').replace(/[[{(]|,? ?[\]})][ ,;]*/g, '\n') : text;

/** Where no comma would keep its place, as in NumPy's `'X' ' ' 'O'`, an empty string becomes a dot. */
function withoutQuotes(text: string): string {
  const dotted = /[,;|\t]/.test(text) ? text : text.replace(/(["']).*?\1/g, (all) => all.replace(/^. ?.$/, '.'));
  return dotted.replace(/["']/g, '');
}

/** Returns `undefined` if the delimiter stands between whole rows, as in `XOX,XOO,OXX`, and not between cells. */
function fieldsOf(lines: readonly string[], delimiter: string): Rows | undefined {
  const rows = lines
    .filter((line) => line.includes(delimiter) || line.trim() !== '')
    .map((line) => line.split(delimiter).map((field) => field.trim() || BLANK));
  const dividesCells =
    rows.some((row) => row.length > 1 && row.some((field) => field.length === 1 && field !== BLANK)) ||
    (rows.length > 0 && rows.every((row) => row.every((field) => field === BLANK)));
  if (!dividesCells) return undefined;
  return rows.some((row) => row.some((field) => field.length > 1)) ? rows.flatMap(splitAtSpaces) : rows;
}

/** Discord turns pasted line ends into spaces, so two signs in one field, as in `x,o,x o,x,o`, are in two rows. */
function splitAtSpaces(fields: readonly string[]): Rows {
  const rows: string[][] = [[]];
  for (const field of fields) {
    const [, last = field, first] = field.match(/^(\S)\s+(\S)$/) ?? [];
    rows.at(-1)?.push(last);
    if (first) rows.push([first]);
  }
  return rows;
}

/** Outer bars are a frame, unless the rows need the empty cells beside them to make a square. */
function withoutFrame(rows: Rows, size = rows.length): Rows {
  const isFramed = rows.every((row) => row[0] === BLANK && row.at(-1) === BLANK && row.length !== size);
  return isFramed ? rows.map((row) => row.slice(1, -1)) : rows;
}

/** A delimiter after every row, or every row but the last, adds no cell if the board is complete without it. */
function withoutTrailingDelimiters(rows: Rows): Rows {
  if (hasBoardShape(rows) || rows.slice(0, -1).some((row) => row.at(-1) !== BLANK)) return rows;
  const width = (rows[0]?.length ?? 0) - 1;
  const trimmed = rows.map((row) => (row.length > width && row.at(-1) === BLANK ? row.slice(0, -1) : row));
  return hasBoardShape(trimmed) ? trimmed : rows;
}

/** Every character or emoji shortcode is a cell. Spaces divide cells in `X O X`, and rows in `XOX XOO OXX`. */
function charactersOf(text: string): Rows {
  const rows: string[][] = [];
  for (const line of text.split(/[\n/;,|]/)) {
    const words = line.match(/\S+/g);
    if (words?.every((word) => word.length === 1)) rows.push(words);
    else if (words) rows.push(...words.map((word) => word.match(/:\w+:|./gu) ?? []));
  }
  return rows;
}
