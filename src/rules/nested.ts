import { type Board, type Cell, type Line, lineOf, MARKS, type Mark } from './board.js';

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
