// Practice is play against the bot from a move of a review. It is no stored game: its whole state is in its buttons.
import type { Mark } from '../../rules/board.js';
import type { Box } from '../../rules/nested.js';
import { outcomeOf, type Position } from '../../rules/position.js';
import { type ButtonId, NOBODY } from './button-id.js';
import { drawingAboveGrid, lastMoveLine, zoomLine } from './drawing.js';
import { grid } from './grid.js';
import { bold, button, card, row, type Screen, small, text } from './parts.js';
import { writePosition } from './position-code.js';
import type { Theme } from './theme.js';
import { viewOf } from './view.js';

export const practiceId = (position: Position, action: 'practice' | 'practiceback'): ButtonId => ({
  subject: NOBODY,
  ply: 0,
  action,
  argument: writePosition(position),
});

/** `mark` is the reader's side, and `box` the small board that they picked, in ultimate. */
export function practiceScreen(theme: Theme, position: Position, mark: Mark, box?: Box): Screen {
  const { t } = theme;
  const view = viewOf(position, { box });
  const winner = outcomeOf(position)?.winner;
  const result = winner === null ? 'board.draw' : winner === mark ? 'practice.won' : 'practice.lost';
  const body = text(
    t('practice.title', { mark: bold(mark) }),
    small(`${bold(t(`variant.${position.variant}`))} · ${t(`rule.${position.variant}`)}`),
    drawingAboveGrid(theme, view),
    view.isClosed ? t(result) : zoomLine(theme, view),
    lastMoveLine(theme, view),
  );
  const back = practiceId(position, 'practiceback');
  const rows = grid(theme, view, (kind, index) => ({ ...back, ply: index, action: `practice${kind}` }));
  return [card(theme.color, body, ...rows, ...(view.zoom?.isChosen ? [row(button(t('button.back'), back))] : []))];
}
