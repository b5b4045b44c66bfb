// The spoken style, for screen readers: the board and the labels of its buttons in words.

import type { Translator } from '../../../language/translator.js';
import { type Cell, coordinatesOf, sizeOf, upTo } from '../../../rules/board.js';
import { type Box, type BoxState, boxStates, cellsOfBox, spotOf } from '../../../rules/nested.js';
import { rulesOf } from '../../../rules/variants.js';
import { boxName, cellName, placeName } from '../theme.js';
import type { BoardView } from '../view.js';

/** Ultimate is told one small board at a time, with the cells only of the `detailed` ones that are open and not empty. */
export function spokenBoard(t: Translator, view: BoardView, detailed: readonly Box[] = upTo(9)): string {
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
