// Marks, cells and lines on a square board of any size, and the nine small boards that ultimate is made of.

export const MARKS = ['X', 'O'] as const;

/** A player's symbol. X always moves first. */
export type Mark = (typeof MARKS)[number];

/** Cells are numbered row by row, from 0. */
export type Cell = number;

/** The mark on each cell of a square board, or `null` for a free cell. */
export type Board = readonly (Mark | null)[];

export type Line = readonly Cell[];

/** A cell's row and column as players see them, counted from 1. */
export interface Coordinates {
  readonly row: number;
  readonly column: number;
}

export const otherMark = (mark: Mark): Mark => (mark === 'X' ? 'O' : 'X');

/** The mark that makes a ply. A ply is one player's move, and plies are counted from 0. */
export const markOfPly = (ply: number): Mark => (ply % 2 === 0 ? 'X' : 'O');

/** 0, 1, … up to but not including `count`. */
export function upTo(count: number): number[] {
  const numbers = [];
  for (let next = 0; next < count; next++) numbers.push(next);
  return numbers;
}

export const sizeOf = (board: Board): number => Math.sqrt(board.length);

export const cellsOf = (board: Board): Cell[] => upTo(board.length);

export const freeCells = (board: Board): Cell[] => cellsOf(board).filter((cell) => board[cell] === null);

export const coordinatesOf = (cell: Cell, size: number): Coordinates => ({
  row: Math.floor(cell / size) + 1,
  column: (cell % size) + 1,
});

/** The cell at these coordinates, or `undefined` if they are off the board. */
export function cellAt({ row, column }: Coordinates, size: number): Cell | undefined {
  const fits = (n: number): boolean => Number.isInteger(n) && n >= 1 && n <= size;
  return fits(row) && fits(column) ? (row - 1) * size + column - 1 : undefined;
}

const DIRECTIONS = [
  { down: 0, right: 1 },
  { down: 1, right: 0 },
  { down: 1, right: 1 },
  { down: 1, right: -1 },
];

const knownLines = new Map<number, readonly Line[]>();

/** Every straight run of `inRow` cells: rows, then columns, then diagonals. */
export function linesOf(size: number, inRow: number): readonly Line[] {
  const key = size * size + inRow;
  const lines = knownLines.get(key) ?? listLines(size, inRow);
  knownLines.set(key, lines);
  return lines;
}

function listLines(size: number, inRow: number): Line[] {
  const starts = upTo(size * size).map((cell) => coordinatesOf(cell, size));
  return DIRECTIONS.flatMap(({ down, right }) =>
    starts.map(({ row, column }) =>
      upTo(inRow).map((step) => cellAt({ row: row + down * step, column: column + right * step }, size)),
    ),
  ).filter((run): run is Cell[] => !run.includes(undefined));
}

/** The first line that `mark` has completed. */
export function lineOf(board: Board, inRow: number, mark: Mark): Line | undefined {
  const isHeld = (cell: Cell): boolean => board[cell] === mark;
  return linesOf(sizeOf(board), inRow).find((line) => line.every(isHeld));
}

/** One of the nine small boards of ultimate, numbered like the cells of a classic board. */
export type Box = number;

export type BoxState = Mark | 'full' | 'open';

const BOXES: readonly Box[] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export const boxOf = (cell: Cell): Box => Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3);

/** A cell's index within its small board. A move there sends the opponent to the small board with the same index. */
export const spotOf = (cell: Cell): Box => (Math.floor(cell / 9) % 3) * 3 + (cell % 3);

export const cellIn = (box: Box, spot: number): Cell =>
  Math.floor(box / 3) * 27 + (box % 3) * 3 + Math.floor(spot / 3) * 9 + (spot % 3);

export const cellsOfBox = (box: Box): Cell[] => BOXES.map((spot) => cellIn(box, spot));

export function boxStates(board: Board): BoxState[] {
  return BOXES.map((box) => {
    const small = cellsOfBox(box).map((cell) => board[cell] ?? null);
    return MARKS.find((mark) => lineOf(small, 3, mark)) ?? (small.includes(null) ? 'open' : 'full');
  });
}

/**
 * The small boards in which the next move may be made: the one that `lastMove` sends the opponent to, or every open one
 * if that one is won or full.
 */
export function boxesInPlay(board: Board, lastMove: Cell | undefined): Box[] {
  const states = boxStates(board);
  const open = BOXES.filter((box) => states[box] === 'open');
  return lastMove !== undefined && open.includes(spotOf(lastMove)) ? [spotOf(lastMove)] : open;
}

/** The first line of three small boards that `mark` has won, if there is one. */
export function lineOfBoxes(board: Board, mark: Mark): Line | undefined {
  const won = boxStates(board).map((state) => (state === mark ? mark : null));
  return lineOf(won, 3, mark);
}
