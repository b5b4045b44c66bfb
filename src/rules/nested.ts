import { type Board, type Cell, type Line, lineOf, MARKS, type Mark } from './board.js';

/** One of the nine small boards of ultimate, numbered like the cells of a classic board. */
export type Box = number;

export type BoxState = Mark | 'full' | 'open';

const BOXES: readonly Box[] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export const boxOf = (cell: Cell): Box => Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3);

/** A cell's place within its small board, which is also the small board that it sends the opponent to. */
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

/** The small boards that the next move may go to: the one that `lastMove` points at, or any if that is closed. */
export function boxesInPlay(board: Board, lastMove: Cell | undefined): Box[] {
  const states = boxStates(board);
  const open = BOXES.filter((box) => states[box] === 'open');
  return lastMove !== undefined && open.includes(spotOf(lastMove)) ? [spotOf(lastMove)] : open;
}

/** Three small boards in a line, all won by `mark`. */
export function lineOfBoxes(board: Board, mark: Mark): Line | undefined {
  const won = boxStates(board).map((state) => (state === mark ? mark : null));
  return lineOf(won, 3, mark);
}
