// The judge says who has won a typed board, and words its verdict. It leaves reading the text to parser.ts.

import type { Translator } from '../language/translator.js';
import type { Analysis } from '../opponents/analysis.js';
import {
  type Board,
  type Cell,
  cellsOf,
  coordinatesOf,
  freeCells,
  type Line,
  linesOf,
  MARKS,
  type Mark,
  markOfPly,
  otherMark,
  sizeOf,
} from '../rules/board.js';
import { drawBoard } from '../rules/drawing.js';
import { type Position, positionAfter } from '../rules/position.js';
import { rulesOf, type Variant } from '../rules/variants.js';
import { parseBoard, type Unreadable } from './parser.js';
import { COMMON_DIGITS, DEFAULT_DIGITS, meaningOf, parseDigits } from './signs.js';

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

/** Draws the board as the judge understood it, so that a reader can check it. The deciding line is in brackets. */
export const drawVerdict = ({ board, line }: Verdict): string => drawBoard(board, { line });

/** Returns the sentences that go under the board: the result, then any note or analysis. */
export function describeVerdict(t: Translator, verdict: Verdict, analysis?: Analysis): string[] {
  return [
    describeResult(t, verdict),
    ...describeUnreachable(t, verdict),
    ...describeDigits(t, verdict),
    ...(analysis ? describeAnalysis(t, verdict.board, analysis) : []),
  ];
}

export function describeUnreadable(t: Translator, unreadable: Unreadable, digits = DEFAULT_DIGITS): string {
  switch (unreadable.error) {
    case 'ambiguousSpaces':
    case 'ambiguousFields':
    case 'ambiguousZero':
    case 'ambiguousMinus':
      return t(`judge.${unreadable.error}`);
    case 'tooLong':
      return t('judge.tooLong', { count: unreadable.limit });
    case 'cellCount':
      return unreadable.count === 0 ? t('judge.noCells') : t('judge.cellCount', { count: unreadable.count });
    case 'unevenRows':
      return t('judge.unevenRows', unreadable);
    case 'unknownSign':
    case 'mixedSigns':
      return t(`judge.${unreadable.error}`, { ...unreadable, ...meaningOf(digits), sign: escaped(unreadable.sign) });
  }
}

function describeResult(t: Translator, { board, misere, winner, line, finished, unreachable }: Verdict): string {
  if (unreachable === 'bothHaveLines') return t('judge.noWinner');
  if (!winner || !line) return t(finished ? 'judge.draw' : 'judge.unfinished');
  const name = (cell: Cell): string => t('cell.rowAndColumn', { ...coordinatesOf(cell, sizeOf(board)) });
  const ends = { from: name(Math.min(...line)), to: name(Math.max(...line)) };
  return t(misere ? 'judge.winsMisere' : 'judge.wins', { winner, loser: otherMark(winner), ...ends });
}

function describeUnreachable(t: Translator, { board, unreachable }: Verdict): string[] {
  if (!unreachable) return [];
  const count = (mark: Mark): number => board.filter((held) => held === mark).length;
  return [t(`judge.unreachable.${unreachable}`, { x: count('X'), o: count('O') })];
}

function describeDigits(t: Translator, { digits, suggestedDigits: other }: Verdict): string[] {
  if (!digits) return [];
  const suggestion = other ? [t('judge.suggestedDigits', { ...meaningOf(other), digits: other })] : [];
  return [t('judge.digits', meaningOf(digits)), ...suggestion];
}

function describeAnalysis(t: Translator, board: Board, { value, best }: Analysis): string[] {
  const free = freeCells(board).length;
  const outlook = t(`judge.value.${value}`, { mark: markOfPly(board.length - free) });
  if (value === 'loss') return [outlook];
  if (best.length === free && free > 1) return [outlook, t('judge.anyMove')];
  const moves = best.map((cell) => coordinatesOf(cell, sizeOf(board))).map(({ row, column }) => `(${row}, ${column})`);
  return [outlook, t('judge.bestMoves', { count: moves.length, moves: moves.join(' ') })];
}

/** These characters are safe to echo, as they are visible and mean nothing to Markdown, mentions or a terminal. */
const SAFE_CHARACTER = /^(?![\p{Default_Ignorable_Code_Point}\u2800])(?:[\p{L}\p{N}\p{So} .,:!?+=%$&^-])$/u;
/** Markdown needs two signs, so any one sign of ASCII is safe by itself. The exception is the backslash. */
const SAFE_ALONE = /^(?!\\)[!-~]$/;
const MAX_QUOTE_LENGTH = 12;

/** Shortens a user's text for an error message, and replaces each unsafe character with its code point. */
function escaped(text: string): string {
  if (SAFE_ALONE.test(text)) return text;
  const characters = [...text];
  const codePoint = (character: string): string =>
    `(U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`;
  const shown = characters.slice(0, MAX_QUOTE_LENGTH).map((one) => (SAFE_CHARACTER.test(one) ? one : codePoint(one)));
  return shown.join('') + (characters.length > MAX_QUOTE_LENGTH ? '…' : '');
}
