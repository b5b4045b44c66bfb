// The emoji style, for phones. It never uses a server's own emoji: 81 of those would not fit in a message.

import type { Translator } from '../../../language/translator.js';
import { type Cell, MARKS, sizeOf, upTo } from '../../../rules/board.js';
import { type BoxState, boxOf, boxStates, spotOf } from '../../../rules/nested.js';
import type { BoardView } from '../view.js';

/**
 * X is blue and O is red, like their buttons. The only blue X is a letter of the kind that flags are made of, so a
 * zero-width space keeps two of them from being read as a flag.
 */
const MARK_SIGNS = { X: '🇽\u200b', O: '⭕' };
const LAST_MOVE_SIGNS = { X: '❎', O: '🅾️' };
const FADING_SIGNS = { X: '✖️', O: '🔘' };
const WON_SIGNS = { X: '🔷', O: '🔴' };
const [FREE, IN_PLAY, FULL, BACKGROUND, SUGGESTED, CORNER] = ['◽', '🟨', '➖', '▪️', '⭐', '#️⃣'];

/** The cells of a won small board that make up its winner's large letter. */
const LETTER_SPOTS = { X: [0, 2, 4, 6, 8], O: [0, 1, 2, 3, 5, 6, 7, 8] };

/** An en space, which parts the small boards more clearly than a plain one. */
const GAP = '\u2002';

const keycap = (digit: number): string => `${digit}\ufe0f\u20e3`;

/** Has numbered rows and columns. */
export function emojiBoard(view: BoardView): string {
  const { board } = view.position;
  const size = sizeOf(board);
  const states = view.zoom ? boxStates(board) : [];
  const startsBox = (index: number): boolean => index === 0 || (view.zoom !== undefined && index % 3 === 0);
  const lineOf = (first: string, signs: readonly string[]): string =>
    first + signs.map((sign, column) => (startsBox(column) ? GAP + sign : sign)).join('');

  const rows = upTo(size).map((row) => {
    const cells = upTo(size).map((column) => row * size + column);
    const signs = cells.map((cell) => signAt(view, cell, states[boxOf(cell)] ?? 'open'));
    return `${row > 0 && startsBox(row) ? '\n' : ''}${lineOf(keycap(row + 1), signs)}`;
  });
  const columnNumbers = upTo(size).map((column) => keycap(column + 1));
  return [lineOf(CORNER, columnNumbers), ...rows].join('\n');
}

/** Explains the signs that `drawn` holds, other than the plain marks. */
export function emojiLegend(t: Translator, drawn: string): string[] {
  const meanings: [string, string][] = [
    [IN_PLAY, t('legend.inPlay')],
    ...MARKS.map((mark): [string, string] => [LAST_MOVE_SIGNS[mark], t('legend.lastMove')]),
    ...MARKS.map((mark): [string, string] => [WON_SIGNS[mark], t('legend.won', { mark })]),
    [FULL, t('legend.full')],
    ...MARKS.map((mark): [string, string] => [FADING_SIGNS[mark], `${mark} ${t('legend.fading')}`]),
    [SUGGESTED, t('legend.suggested')],
  ];
  return meanings.filter(([sign]) => drawn.includes(sign)).map((entry) => entry.join('\u00a0'));
}

function signAt({ position, lastMove, suggested, fading, zoom }: BoardView, cell: Cell, state: BoxState): string {
  const mark = position.board[cell];
  if (mark && cell === lastMove) return LAST_MOVE_SIGNS[mark];
  if (!mark && cell === suggested) return SUGGESTED;
  if (state === 'full') return FULL;
  if (state !== 'open') return LETTER_SPOTS[state].includes(spotOf(cell)) ? WON_SIGNS[state] : BACKGROUND;
  if (mark) return fading.includes(cell) ? FADING_SIGNS[mark] : MARK_SIGNS[mark];
  return zoom?.inPlay.includes(boxOf(cell)) ? IN_PLAY : FREE;
}
