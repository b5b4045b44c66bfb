// How each style shows a position. grid.ts makes the buttons that go with it.

import type { Style } from '../../games/settings.js';
import { coordinatesOf, markOfPly, sizeOf } from '../../rules/board.js';
import { drawBoard, drawOverview } from '../../rules/drawing.js';
import { cellIn } from '../../rules/nested.js';
import { attachedPicture } from './files.js';
import { type Block, codeBlock, type Lines, small } from './parts.js';
import { boardSvg } from './pictures/board.js';
import { toPng } from './pictures/png.js';
import { emojiBoard, emojiLegend } from './styles/emoji.js';
import { spokenBoard } from './styles/spoken.js';
import { boxName, drawnCellName, type Theme } from './theme.js';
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
