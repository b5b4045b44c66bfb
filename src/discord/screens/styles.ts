// How each style shows a position. grid.ts makes the buttons that go with it.

import type { Style } from '../../games/settings.js';
import type { Translator } from '../../language/translator.js';
import {
  type Box,
  type BoxState,
  boxOf,
  boxStates,
  type Cell,
  cellIn,
  cellsOfBox,
  coordinatesOf,
  MARKS,
  markOfPly,
  sizeOf,
  spotOf,
  upTo,
} from '../../rules/board.js';
import { drawBoard, drawOverview } from '../../rules/drawing.js';
import { rulesOf } from '../../rules/variants.js';
import { attachedPicture } from './content.js';
import { type Block, codeBlock, type Lines, small } from './parts.js';
import { boardSvg } from './pictures/board.js';
import { toPng } from './pictures/png.js';
import { boxName, cellName, drawnCellName, placeName, type Theme } from './theme.js';
import type { BoardView } from './view.js';

/** `caption` names the last move. It is added where the drawing has no sign for that move, or cannot be seen. */
type Draw<Drawing = Block> = (theme: Theme, view: BoardView, caption?: string) => Drawing;

const inText: Draw<string> = ({ t }, view, caption) => {
  const { position, zoom, line, suggested } = view;
  const drawn = zoom ? drawOverview(position, [...zoom.inPlay, ...line], suggested) : drawBoard(position.board, view);
  const legend = [
    zoom && !view.isClosed && `\`[ ]\` ${t('legend.inPlay')}`,
    drawn.includes('(') && `\`( )\` ${t('legend.lastMove')}`,
    drawn.includes('~') && `\`~\` ${t('legend.full')}`,
    drawn.includes('*') && `\`*\` ${t('legend.suggested')}`,
  ];
  return withSmallPrint(codeBlock(drawn), zoom ? legend : [...legend, caption]);
};

const inPicture: Draw = (theme, view, caption) =>
  attachedPicture({
    name: 'board.png',
    description: altText(theme, view),
    make: () => toPng(boardSvg(view, theme.color)),
    fallback: inText(theme, view, caption),
  });

const inEmoji: Draw = ({ t }, view) => {
  const drawn = emojiBoard(view);
  return withSmallPrint(drawn, emojiLegend(t, drawn));
};

const inWords: Draw = ({ t }, view, caption) => withSmallPrint(spokenBoard(t, view), [caption]);

const DRAWINGS: Record<Style, Draw> = { text: inText, picture: inPicture, emoji: inEmoji, spoken: inWords };

/** The whole board, with a legend of the signs on it that need one. `blocks` puts it among a screen's lines. */
export const drawing: Draw = (theme, view, caption) => DRAWINGS[theme.style](theme, view, caption);

/** For a screen that also has the board's buttons. Rows of three never wrap, so there the emoji style draws nothing. */
export const drawingAboveGrid: Draw = (theme, view, caption) =>
  theme.style === 'emoji' && sizeOf(view.position.board) === 3 ? small(caption ?? '') : drawing(theme, view, caption);

/** In ultimate, says what the buttons stand for. */
export function zoomLine({ t }: Theme, { zoom, isClosed }: BoardView): string | undefined {
  if (!zoom || isClosed) return undefined;
  if (zoom.box === undefined) return t('board.pickBox');
  const { row, column } = coordinatesOf(cellIn(zoom.box, 0), 9);
  return t('board.inBox', { box: boxName(t, zoom.box), rows: `${row}–${row + 2}`, columns: `${column}–${column + 2}` });
}

export function lastMoveCaption(theme: Theme, { position, lastMove }: BoardView): string | undefined {
  if (lastMove === undefined) return undefined;
  const cell = drawnCellName(theme, position.variant, lastMove);
  return theme.t('board.lastMove', { mark: markOfPly(position.moves.length - 1), cell });
}

const withSmallPrint = (drawn: string, notes: Lines): string =>
  notes.some(Boolean) ? `${drawn}\n${small(notes.filter(Boolean).join(' · '))}` : drawn;

/** All 81 cells of ultimate would not fit, so only those that the buttons stand for are told. */
function altText(theme: Theme, view: BoardView): string {
  const { zoom } = view;
  const board = spokenBoard(theme.t, view, zoom?.box === undefined ? [] : [zoom.box]);
  return [zoom && lastMoveCaption(theme, view), board].filter(Boolean).join('\n');
}

// The emoji style, for phones. It never uses a server's own emoji: 81 of those would not fit in a message.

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
function emojiBoard(view: BoardView): string {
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
function emojiLegend(t: Translator, drawn: string): string[] {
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

// The spoken style, for screen readers: the board and the labels of its buttons in words.

/** Ultimate is told one small board at a time, with the cells only of the `detailed` ones that are open and not empty. */
function spokenBoard(t: Translator, view: BoardView, detailed: readonly Box[] = upTo(9)): string {
  const { board } = view.position;
  const size = sizeOf(board);
  if (!view.zoom) return spokenRows(t, view, upTo(board.length), size).join('\n');
  const lines = boxStates(board).map((state, box) => {
    const cells = cellsOfBox(box);
    const hasDetail = detailed.includes(box) && state === 'open' && !isBlank(view, box);
    return [`${spokenBox(t, view, box, state)}.`, ...(hasDetail ? spokenRows(t, view, cells, 3) : [])].join(' ');
  });
  return lines.join('\n');
}

/** A cell's place and content, such as "Row 1, column 2: X (last move)". */
export function spokenCell(t: Translator, view: BoardView, cell: Cell): string {
  const place = view.zoom ? placeName(t, spotOf(cell)) : cellName(t, view.position.variant, cell);
  return label(t, place, contentOf(t, view, cell));
}

/** A small board's place and state, such as "Centre small board: won by X". */
export function spokenBox(t: Translator, view: BoardView, box: Box, state: BoxState): string {
  const openName = isBlank(view, box) ? 'legend.empty' : 'legend.open';
  const content = t(state === 'open' ? openName : state === 'full' ? 'legend.full' : 'legend.won', { mark: state });
  const notes = [view.zoom?.inPlay.includes(box) && t('legend.inPlay'), view.line.includes(box) && lineName(t, view)];
  return label(t, boxName(t, box), withNotes(content, notes));
}

function spokenRows(t: Translator, view: BoardView, cells: readonly Cell[], width: number): string[] {
  return upTo(width).map((index) => {
    const inRow = cells.slice(index * width, (index + 1) * width);
    const { row } = coordinatesOf(inRow[0] ?? 0, sizeOf(view.position.board));
    return t('spoken.row', { row, cells: inRow.map((cell) => contentOf(t, view, cell)).join(', ') });
  });
}

const contentOf = (t: Translator, view: BoardView, cell: Cell): string =>
  withNotes(view.position.board[cell] ?? t('legend.empty'), [
    cell === view.lastMove && t('legend.lastMove'),
    cell === view.suggested && t('legend.suggested'),
    view.fading.includes(cell) && t('legend.fading'),
    !view.zoom && view.line.includes(cell) && lineName(t, view),
  ]);

const isBlank = ({ position, suggested }: BoardView, box: Box): boolean =>
  cellsOfBox(box).every((cell) => position.board[cell] === null && cell !== suggested);

const lineName = (t: Translator, { position }: BoardView): string =>
  t(rulesOf(position.variant).lineLoses ? 'legend.losingLine' : 'legend.winningLine');

function withNotes(content: string, notes: readonly (string | false | undefined)[]): string {
  const listed = notes.filter(Boolean).join(', ');
  return listed ? `${content} (${listed})` : content;
}

const label = (t: Translator, place: string, content: string): string =>
  t('spoken.label', { place: place.charAt(0).toUpperCase() + place.slice(1), content });
