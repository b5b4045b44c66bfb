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

/** Visible characters that mean nothing to Markdown, to Discord's mentions or to a terminal. */
const HARMLESS = /^(?![\p{Default_Ignorable_Code_Point}\u2800])(?:[\p{L}\p{N}\p{So} .,!?+=%$&^-])$/u;
const MAX_QUOTE_LENGTH = 12;

/** The board as the judge understood it, with the deciding line in brackets. */
export const drawVerdict = ({ board, line }: Verdict): string => drawBoard(board, { line });

/** The lines that go under the board: the result, then any note or analysis. */
export function describeVerdict(t: Translator, verdict: Verdict, analysis?: Analysis): string[] {
  return [
    describeResult(t, verdict),
    ...describeUnreachable(t, verdict),
    ...(analysis ? describeAnalysis(t, verdict.board, analysis) : []),
  ];
}

export function describeUnreadable(t: Translator, unreadable: Unreadable): string {
  switch (unreadable.error) {
    case 'tooLong':
      return t('judge.tooLong', { count: unreadable.limit });
    case 'cellCount':
      return unreadable.count === 0 ? t('judge.noCells') : t('judge.cellCount', { count: unreadable.count });
    case 'unevenRows':
      return t('judge.unevenRows', unreadable);
    case 'unknownSign':
    case 'mixedSigns':
      return t(`judge.${unreadable.error}`, { ...unreadable, sign: harmless(unreadable.sign) });
  }
}

function describeResult(t: Translator, { board, misere, winner, line, finished, unreachable }: Verdict): string {
  if (unreachable === 'bothHaveLines') return t('judge.noWinner');
  if (!winner || !line) return t(finished ? 'judge.draw' : 'judge.unfinished');
  const name = (cell: Cell): string => t('cell', { ...coordinatesOf(cell, sizeOf(board)) });
  const ends = { from: name(Math.min(...line)), to: name(Math.max(...line)) };
  return t(misere ? 'judge.winsMisere' : 'judge.wins', { winner, loser: otherMark(winner), ...ends });
}

function describeUnreachable(t: Translator, { board, unreachable }: Verdict): string[] {
  if (!unreachable) return [];
  const count = (mark: Mark): number => board.filter((held) => held === mark).length;
  return [t(`judge.unreachable.${unreachable}`, { x: count('X'), o: count('O') })];
}

function describeAnalysis(t: Translator, board: Board, { value, best }: Analysis): string[] {
  const free = freeCells(board).length;
  const outlook = t(`judge.value.${value}`, { mark: markOfPly(board.length - free) });
  if (value === 'loss') return [outlook];
  if (best.length === free && free > 1) return [outlook, t('judge.anyMove')];
  const moves = best.map((cell) => coordinatesOf(cell, sizeOf(board))).map(({ row, column }) => `(${row}, ${column})`);
  return [outlook, t('judge.bestMoves', { count: moves.length, moves: moves.join(' ') })];
}

/** Someone's text, cut short, with every character that could do more than be read given as its code point. */
function harmless(text: string): string {
  const characters = [...text];
  const codePoint = (character: string): string =>
    `(U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`;
  const shown = characters.slice(0, MAX_QUOTE_LENGTH).map((one) => (HARMLESS.test(one) ? one : codePoint(one)));
  return shown.join('') + (characters.length > MAX_QUOTE_LENGTH ? '…' : '');
}
