// The judge says who has won a typed board. Start here: `parser.ts` reads the text, and `wording.ts` words the result.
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
import type { Unreadable } from './parser.js';
import { parseBoard } from './parser.js';
import { COMMON_DIGITS, DEFAULT_DIGITS, parseDigits } from './signs.js';

export type { Unreadable };

/** The reason why no game that X starts can arrive at a board. */
type Unreachable = 'bothHaveLines' | 'tooManyX' | 'tooManyO' | 'movedAfterLine' | 'separateLines';

export interface Verdict {
  readonly board: Board;
  readonly misere: boolean;
  /** The winner is `null` for a draw, an unfinished game, or a board on which both sides have a line. */
  readonly winner: Mark | null;
  /** This line decided the game. In misère it is the loser's. */
  readonly line: Line | null;
  readonly finished: boolean;
  /** This is `null` if a game can arrive at the board. */
  readonly unreachable: Unreachable | null;
  /** These digits were read as X, O and an empty cell. A board that is not written in digits has none. */
  readonly digits?: string;
  /** If the board is unreachable, but would be reachable with other common digits, these are those digits. */
  readonly suggestedDigits?: string;
}

interface JudgeOptions {
  /** In misère, whoever makes a line loses. */
  readonly misere?: boolean;
  /** These three different digits stand for X, O and an empty cell. The default is `'102'`, and one may be -1: `'1,0,-1'`. */
  readonly digits?: string;
}

/** Reads a 3x3, 4x4 or 5x5 board as people write it, and says who has won. Tell the results apart by `'error' in`. */
export function judge(text: string, options: JudgeOptions = {}): Verdict | Unreadable {
  const { misere = false, digits: given = DEFAULT_DIGITS } = options;
  const digits = parseDigits(String(given));
  if (!digits) throw new RangeError(`Expected three different digits, for X, O and an empty cell, but got ${given}.`);

  const parsed = parseBoard(text, digits);
  if ('error' in parsed) return parsed;
  const verdict = verdictOn(parsed.board, misere);
  if (!parsed.digits) return verdict;

  const suggestedDigits = verdict.unreachable && COMMON_DIGITS.find((other) => isReachable(text, other));
  return { ...verdict, digits: parsed.digits, ...(suggestedDigits && { suggestedDigits }) };
}

function isReachable(text: string, digits: string): boolean {
  const parsed = parseBoard(text, digits);
  return !('error' in parsed) && parsed.digits === digits && !verdictOn(parsed.board, false).unreachable;
}

function verdictOn(board: Board, misere: boolean): Verdict {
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

/** Returns the position to play on from, unless the board is finished, unreachable, or misère on more than 3x3. */
export function positionToPlay({ board, misere, finished, unreachable }: Verdict): Position | undefined {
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
 * A board that passes these checks is always reachable: taking back a move that lies on every line leaves a board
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
