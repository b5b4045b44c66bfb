// The text that shows a position, in each style. grid.ts makes the buttons that go with it.
import { coordinatesOf, markOfPly } from '../../rules/board.js';
import { drawBoard, drawOverview } from '../../rules/drawing.js';
import { cellIn } from '../../rules/nested.js';
import { emojiBoard, emojiLegend } from './emoji-board.js';
import { boxName, drawnCellName } from './names.js';
import { codeBlock, small } from './parts.js';
import { spokenBoard } from './spoken.js';
import type { Theme } from './theme.js';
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
