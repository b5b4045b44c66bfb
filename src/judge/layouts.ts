// This file cuts a text into cells. Either each cell is visible or has a delimiter beside it, or else spaces are the
// empty cells and only a mark's position tells its column. A text may allow both, and then both are returned.
import { upTo } from '../rules/board.js';
import { hasBoardShape, type Rows, SIZES, signsIn, withoutGridLines } from './rows.js';
import { BLANK, type Notation } from './signs.js';

export interface Layouts {
  readonly text: string;
  /** These are the rows as they were written. An error counts its cells in them. */
  readonly written: Rows;
  /** These are all the ways to cut the text into cells. Some of them may be no board. */
  readonly candidates: readonly Rows[];
}

/** Cuts a text into cells in every way that its writer may have meant. `size` is the board's size, if it is known. */
export function layoutsOf(text: string, notation: Notation, size?: number): Layouts {
  const aligned = alignedText(text);
  const byPosition = aligned ? alignedRows(aligned) : [];
  const lines = aligned?.lines ?? [];
  const isFramed = aligned?.enclosure === 'bars';

  const [first] = byPosition;
  if (first && aligned?.enclosure && lines.length > 1) {
    // An indent as wide as the frame could still be an empty first cell, in a grid whose marks are not centred.
    const mayBeGrid = isFramed && text.includes(`${' '.repeat(lines[0]?.length ?? 0)}|${lines[0]}|`);
    return { text, written: first, candidates: mayBeGrid ? [separatedRows(text, size), ...byPosition] : byPosition };
  }

  // `| X |` may be three cells, of which the outer two are empty. `| X     |` can only be a row in a frame.
  const isFrame =
    isFramed && lines.some((line) => line.length >= 3 && line.includes(' ') && !/^( *)\S\1$|^ *$/.test(line));
  const written = separatedRows(isFrame ? lines.join('\n') : text, size);
  return { text, written, candidates: [...squaresIn(written, notation, size), ...byPosition] };
}

/** Tells whether the text seems to have spaces for its empty cells, so that an error can say so. */
export function usesSpaces(text: string, notation: Notation): boolean {
  const lines = alignedText(text)?.lines ?? [];
  const hasGaps = lines.some((line) => (lines.length >= 3 ? / / : /^ | {2}/).test(line));
  return hasGaps && ![...lines.join('')].some((sign) => notation.isPlaceholder(sign));
}

// In the layouts below, every cell is visible or has a delimiter beside it. A space is never a cell.

/** The first delimiter that stands between cells is the only one tried, so a faulty board cannot pass as another. */
const DELIMITERS = [
  { delimiter: '|', rowEnd: /[\n/;]/ },
  { delimiter: ',', rowEnd: /[\n/;|]/ },
  { delimiter: ';', rowEnd: /[\n/]/ },
  { delimiter: '\t', rowEnd: /[\n/;]/ },
];

/** Cuts a text into rows of cells. `size` is the board's size, if column numbers gave it. */
function separatedRows(text: string, size?: number): Rows {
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

/**
 * A spreadsheet exports the empty rows and columns around a board too. This returns every square of the table that
 * could be the board, which is every square that leaves out only empty fields.
 */
function squaresIn(rows: Rows, notation: Notation, knownSize?: number): Rows[] {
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
    const cells = signsIn(square);
    return hasBoardShape(square) && !cells.includes(BLANK) && cells.some((cell) => notation.isPlaceholder(cell));
  });
  return filled && !knownSize ? [filled] : squaresOf(knownSize ?? Math.min(rows.length, width));
}

/** Returns each index at which a range of `size` can start, so that it lies within `length` and covers `used`. */
const startsCovering = (used: readonly number[], size: number, length: number): number[] =>
  upTo(Math.max(length - size + 1, 0)).filter((start) => used.every((index) => index >= start && index < start + size));

// In the layouts below, spaces are the empty cells, and only a mark's position in its row tells its column.

interface AlignedText {
  /** Each line is the text of one row, with all its spaces. */
  readonly lines: readonly string[];
  /** Bars, or a list's quotes or brackets, show where each row starts and ends. Bare lines may be indented or trimmed. */
  readonly enclosure: 'bars' | 'list' | undefined;
}

/** This is the distance in characters from one cell to the next: 1 in `XOX`, and 2 in `X O X`. */
const STEPS = [1, 2, 3, 4];

/** A line may hold several framed rows, because Discord turns pasted line ends into spaces. */
const FRAMED_LINE = /^\s*(?:\|[^|]*\| ?)*\s*$/;
const QUOTED = /"[^"]*"|'[^']*'/g;
const BRACKETED = /[[{(][^[\]{}()]*[\]})]/g;
const LIST_PUNCTUATION = /^[\s,;/+[\]{}()]*$/;

/** Finds the rows of a text that may use spaces as cells. Rows with delimiters between their cells do not. */
function alignedText(text: string): AlignedText | undefined {
  if (!text.includes(' ')) return undefined;
  const kind = text.includes('|') ? 'bars' : 'list';
  const enclosed = kind === 'bars' ? framedRows(text) : listedRows(text);
  const body = enclosed?.join('\n') ?? text;
  if (/[,;|\t"'[{(]/.test(body)) return undefined;
  return enclosed ? { lines: body.split(/[\n/]/), enclosure: kind } : { lines: bareRows(body), enclosure: undefined };
}

/** A blank line above or below the marks is a row only if it is as wide as the first line with a mark. */
function bareRows(text: string): string[] {
  const lines = text.split(/[\n/]/);
  const width = lines.find((line) => line.trim() !== '')?.length;
  const isRow = (line: string): boolean => (width ? line.length === width || line.trim() !== '' : line !== '');
  const rows = lines.slice(lines.findIndex(isRow), lines.findLastIndex(isRow) + 1);
  // A board has no more rows than a row has characters, so blank lines past that are left over.
  const hasSurplus = width && rows[0]?.trim() && rows.slice(width).every((line) => line.trim() === '');
  return hasSurplus ? rows.slice(0, width) : rows;
}

/** Returns what stands between the bars, if each row has bars at its ends and none inside. */
function framedRows(text: string): string[] | undefined {
  const body = withoutGridLines(text);
  const rows = body.match(/\|[^|\n]*\|/g)?.map(inside) ?? [];
  const isFramed = SIZES.includes(rows.length) && body.split('\n').every((line) => FRAMED_LINE.test(line.trim()));
  return isFramed ? rows : undefined;
}

function listedRows(text: string): string[] | undefined {
  const pattern = /["']/.test(text) ? QUOTED : BRACKETED;
  return LIST_PUNCTUATION.test(text.replace(pattern, '')) ? text.match(pattern)?.map(inside) : undefined;
}

const inside = (enclosed: string): string => enclosed.slice(1, -1);

/** Returns the board for each way of laying evenly spaced columns over the lines so that they cover every mark. */
function alignedRows({ lines, enclosure }: AlignedText): Rows[] {
  const size = lines.length;
  const width = lines[0]?.length ?? 0;
  if (size === 1 && enclosure) return [lines.map((line) => [...line])];
  // A short line could have lost a mark as well as a space, so it is never padded.
  if (!SIZES.includes(size) || lines.some((line) => line.length !== width)) return [];

  const marked = upTo(width).filter((index) => lines.some((line) => line[index] !== ' '));
  const grids: number[][] = [];
  for (const start of upTo((marked[0] ?? 1) + 1)) {
    for (const step of STEPS) {
      const coversMarks = marked.every((index) => (index - start) % step === 0 && index - start < size * step);
      if (coversMarks) grids.push(upTo(size).map((column) => start + column * step));
    }
  }
  const rowsAt = (columns: readonly number[]): Rows => lines.map((line) => columns.map((index) => line[index] ?? ' '));
  const spaceAfter = (columns: readonly number[]): number => width - 1 - Math.max(...columns);

  if (enclosure) return grids.filter((grid) => grid[0] === spaceAfter(grid) && spaceAfter(grid) <= 1).map(rowsAt);
  const fitting = grids.filter((grid) => spaceAfter(grid) >= 0);
  // If no line ends in a space, an editor may have trimmed them all: `X O` could have been `X O  `.
  const mayBeTrimmed = !lines.some((line) => line.endsWith(' '));
  return (mayBeTrimmed && fitting.length > 0 ? grids : fitting).map(rowsAt);
}
