import {
  type Board,
  type Cell,
  cellsOf,
  type Line,
  linesOf,
  MARKS,
  type Mark,
  markOfPly,
  otherMark,
  sizeOf,
} from '../rules/board.js';
import { type Position, positionAfter } from '../rules/position.js';
import { rulesOf, type Variant } from '../rules/variants.js';
import { parseBoard } from './parser.js';
import type { Unreadable } from './unreadable.js';

export type { Unreadable };

/** Why no game that X starts can arrive at a board. */
export type Unreachable = 'bothHaveLines' | 'tooManyX' | 'tooManyO' | 'movedAfterLine' | 'separateLines';

export interface Verdict {
  readonly board: Board;
  readonly misere: boolean;
  /** `null` for a draw, an unfinished game, or a board on which both sides have a line. */
  readonly winner: Mark | null;
  /** The line that decided the game. In misère it is the loser's. */
  readonly line: Line | null;
  readonly finished: boolean;
  /** `null` if a game can arrive at this board. */
  readonly unreachable: Unreachable | null;
}

/** Reads a 3x3, 4x4 or 5x5 board as people write it, and says who has won. Tell the results apart by `'error' in`. */
export function judge(text: string, { misere = false }: { misere?: boolean } = {}): Verdict | Unreadable {
  const board = parseBoard(text);
  if ('error' in board) return board;

  const { size, inRow } = rulesOf(variantOf(board));
  const lines = linesOf(size, inRow).filter((line) => holderOf(board, line));
  const holders = MARKS.filter((mark) => lines.some((line) => holderOf(board, line) === mark));
  const holder = holders.length === 1 ? holders[0] : undefined;
  return {
    board,
    misere,
    winner: holder ? (misere ? otherMark(holder) : holder) : null,
    line: (holder && lines[0]) ?? null,
    finished: lines.length > 0 || !board.includes(null),
    unreachable: holders.length > 1 ? 'bothHaveLines' : whyUnreachable(board, holder, lines),
  };
}

/** The position to play on from, unless the board is finished, unreachable, or misère on more than 3x3. */
export function positionOf({ board, misere, finished, unreachable }: Verdict): Position | undefined {
  const variant = variantOf(board);
  if (finished || unreachable || (misere && variant !== 'classic')) return undefined;
  // The board has no line, so any order of its marks is a legal game.
  const moves: Cell[] = [];
  MARKS.forEach((mark, firstPly) => {
    for (const [turn, cell] of cellsHeldBy(board, mark).entries()) moves[firstPly + 2 * turn] = cell;
  });
  return positionAfter(misere ? 'misere' : variant, moves);
}

/**
 * These conditions are also sufficient: taking back a move that lies on every line leaves a board
 * without lines, and the marks of such a board can be played in any order.
 */
function whyUnreachable(board: Board, holder: Mark | undefined, lines: readonly Line[]): Unreachable | null {
  const crosses = cellsHeldBy(board, 'X').length;
  const noughts = cellsHeldBy(board, 'O').length;
  if (crosses > noughts + 1) return 'tooManyX';
  if (noughts > crosses) return 'tooManyO';
  if (!holder) return null;
  if (holder !== markOfPly(crosses + noughts - 1)) return 'movedAfterLine';
  const couldBeLastMove = (cell: Cell): boolean => lines.every((line) => line.includes(cell));
  return cellsHeldBy(board, holder).some(couldBeLastMove) ? null : 'separateLines';
}

function variantOf(board: Board): Variant {
  const size = sizeOf(board);
  if (size === 3) return 'classic';
  return size === 4 ? '4x4' : '5x5';
}

function holderOf(board: Board, line: Line): Mark | undefined {
  const mark = board[line[0] ?? 0];
  return mark && line.every((cell) => board[cell] === mark) ? mark : undefined;
}

const cellsHeldBy = (board: Board, mark: Mark): Cell[] => cellsOf(board).filter((cell) => board[cell] === mark);
