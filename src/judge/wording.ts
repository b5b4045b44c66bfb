import type { Translator } from '../language/translator.js';
import type { Analysis } from '../opponents/analysis.js';
import {
  type Board,
  type Cell,
  coordinatesOf,
  freeCells,
  type Mark,
  markOfPly,
  otherMark,
  sizeOf,
} from '../rules/board.js';
import { drawBoard } from '../rules/drawing.js';
import type { Unreadable, Verdict } from './judge.js';
import { DEFAULT_DIGITS, meaningOf } from './signs.js';

/** These characters are safe to echo, as they are visible and mean nothing to Markdown, mentions or a terminal. */
const SAFE_CHARACTER = /^(?![\p{Default_Ignorable_Code_Point}\u2800])(?:[\p{L}\p{N}\p{So} .,:!?+=%$&^-])$/u;
/** Markdown needs two signs, so any one sign of ASCII is safe by itself. The exception is the backslash. */
const SAFE_ALONE = /^(?!\\)[!-~]$/;
const MAX_QUOTE_LENGTH = 12;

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

/** Shortens a user's text for an error message, and replaces each unsafe character with its code point. */
function escaped(text: string): string {
  if (SAFE_ALONE.test(text)) return text;
  const characters = [...text];
  const codePoint = (character: string): string =>
    `(U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`;
  const shown = characters.slice(0, MAX_QUOTE_LENGTH).map((one) => (SAFE_CHARACTER.test(one) ? one : codePoint(one)));
  return shown.join('') + (characters.length > MAX_QUOTE_LENGTH ? '…' : '');
}
