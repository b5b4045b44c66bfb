// Reads a classic board off its buttons, which is the one thing that all contenders draw alike.
import { gridOf } from '../../test/fake-discord/view.js';

/** Nine of X, O and '.', or nothing if the message is not a board. */
export const boardOf = (message): string =>
  gridOf(message)
    .map(({ label }) => /[XO]/.exec(label)?.[0] ?? '.')
    .join('');

export const marksOn = (board: string): number => board.replaceAll('.', '').length;

export const freeCellsOf = (board: string): number[] => [...board].flatMap((sign, cell) => (sign === '.' ? cell : []));

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) => [...line].map(Number));

export const isOver = (board: string): boolean =>
  !board.includes('.') || LINES.some(([a, b, c]) => board[a] !== '.' && board[a] === board[b] && board[a] === board[c]);
