// This file reads boards with spaces for empty cells, where only a mark's position in its row tells its column.
import { upTo } from '../rules/board.js';
import { withoutGridLines } from './grid-lines.js';
import { type Rows, SIZES } from './rows.js';

export interface AlignedText {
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
export function alignedText(text: string): AlignedText | undefined {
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
export function alignedRows({ lines, enclosure }: AlignedText): Rows[] {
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
