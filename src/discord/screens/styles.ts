// The text that shows a position, in each style. grid.ts makes the buttons that go with it.

import type { Translator } from '../../language/translator.js';
import { type Cell, coordinatesOf, MARKS, markOfPly, sizeOf, upTo } from '../../rules/board.js';
import { drawBoard, drawOverview } from '../../rules/drawing.js';
import { type Box, type BoxState, boxOf, boxStates, cellIn, cellsOfBox, spotOf } from '../../rules/nested.js';
import { rulesOf } from '../../rules/variants.js';
import { codeBlock, small } from './parts.js';
import { boxName, cellName, drawnCellName, placeName, type Theme } from './theme.js';
import type { BoardView } from './view.js';

/** The whole board, with a legend of the signs on it that need one. */
export function drawing({ t, style }: Theme, view: BoardView): string {
  if (style === 'spoken') return spokenBoard(t, view);
  if (style === 'emoji') {
    const drawn = emojiBoard(view);
    return withLegend(drawn, emojiLegend(t, drawn));
  }
  const { position, zoom, line, suggested } = view;
  const drawn = zoom ? drawOverview(position, [...zoom.inPlay, ...line], suggested) : drawBoard(position.board, view);
  return withLegend(codeBlock(drawn), [
    zoom && !view.isClosed && `\`[ ]\` ${t('legend.inPlay')}`,
    drawn.includes('(') && `\`( )\` ${t('legend.lastMove')}`,
    drawn.includes('~') && `\`~\` ${t('legend.full')}`,
    drawn.includes('*') && `\`*\` ${t('legend.suggested')}`,
  ]);
}

/** The drawing for a screen that also has the board's buttons. The emoji style has none where the buttons show it all. */
export const drawingAboveGrid = (theme: Theme, view: BoardView): string | undefined =>
  theme.style === 'emoji' && !view.zoom ? undefined : drawing(theme, view);

/** In ultimate, says what the buttons stand for. */
export function zoomLine({ t }: Theme, { zoom, isClosed }: BoardView): string | undefined {
  if (!zoom || isClosed) return undefined;
  if (zoom.box === undefined) return t('board.pickBox');
  const { row, column } = coordinatesOf(cellIn(zoom.box, 0), 9);
  return t('board.inBox', { box: boxName(t, zoom.box), rows: `${row}–${row + 2}`, columns: `${column}–${column + 2}` });
}

export function lastMoveLine(theme: Theme, { position, lastMove }: BoardView): string | undefined {
  if (lastMove === undefined) return undefined;
  const cell = drawnCellName(theme, position.variant, lastMove);
  return small(theme.t('board.lastMove', { mark: markOfPly(position.moves.length - 1), cell }));
}

function withLegend(drawn: string, entries: readonly (string | false | undefined)[]): string {
  const legend = entries.filter(Boolean).join(' · ');
  return legend ? `${drawn}\n${small(legend)}` : drawn;
}

// The emoji style, for phones. It never uses a server's own emoji: 81 of those would not fit in a message.

const MARK_SIGNS = { X: '❌', O: '⭕' };
const LAST_MOVE_SIGNS = { X: '❎', O: '🅾️' };
const FADING_SIGNS = { X: '✖️', O: '🔘' };
const WON_SIGNS = { X: '🔷', O: '🔴' };
const [FREE, IN_PLAY, FULL, BACKGROUND, SUGGESTED] = ['▫️', '🟨', '➖', '⬛', '⭐'];

/** The cells of a won small board that make up its winner's large letter. */
const LETTER_SPOTS = { X: [0, 2, 4, 6, 8], O: [0, 1, 2, 3, 5, 6, 7, 8] };

/** An em space, which parts the small boards more clearly than a plain one. */
const GAP = '\u2003';

function emojiBoard(view: BoardView): string {
  const { board } = view.position;
  const size = sizeOf(board);
  const states = view.zoom ? boxStates(board) : [];
  const startsBox = (index: number): boolean => view.zoom !== undefined && index > 0 && index % 3 === 0;
  const rows = upTo(size).map((row) => {
    const signs = upTo(size).map((column) => {
      const cell = row * size + column;
      return `${startsBox(column) ? GAP : ''}${signAt(view, cell, states[boxOf(cell)] ?? 'open')}`;
    });
    return `${startsBox(row) ? '\n' : ''}${signs.join('')}`;
  });
  return rows.join('\n');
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
  return meanings.filter(([sign]) => drawn.includes(sign)).map((entry) => entry.join(' '));
}

function signAt({ position, lastMove, suggested, fading, zoom }: BoardView, cell: Cell, state: BoxState): string {
  const mark = position.board[cell];
  if (mark && cell === lastMove) return LAST_MOVE_SIGNS[mark];
  if (state === 'full') return FULL;
  if (state !== 'open') return LETTER_SPOTS[state].includes(spotOf(cell)) ? WON_SIGNS[state] : BACKGROUND;
  if (mark) return fading.includes(cell) ? FADING_SIGNS[mark] : MARK_SIGNS[mark];
  if (cell === suggested) return SUGGESTED;
  return zoom?.inPlay.includes(boxOf(cell)) ? IN_PLAY : FREE;
}

// The spoken style, for screen readers: the board and the labels of its buttons in words.

/** Ultimate is told one small board at a time, and without the cells of those that are closed or empty. */
function spokenBoard(t: Translator, view: BoardView): string {
  const { board } = view.position;
  const size = sizeOf(board);
  if (!view.zoom) return spokenRows(t, view, upTo(board.length), size).join('\n');
  const lines = boxStates(board).map((state, box) => {
    const cells = cellsOfBox(box);
    const hasDetail = state === 'open' && !isBlank(view, box);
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
