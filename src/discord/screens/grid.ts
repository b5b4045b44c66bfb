// The buttons that show a position, in each style. styles.ts makes the drawing that goes with them.
//
// Discord does not promise how wide a button is, and a phone wraps a row that does not fit. So a label is one character
// or one emoji, except in the spoken style, and the rows belong outside a card, whose padding would take their room.

import { type APIActionRowComponent, ButtonStyle } from 'discord-api-types/v10';
import { boxStates, type Cell, cellsOf, cellsOfBox, coordinatesOf, type Mark, sizeOf } from '../../rules/board.js';
import { rulesOf } from '../../rules/variants.js';
import { type Button, button, rowsOf } from './parts.js';
import { spokenBox, spokenCell } from './styles.js';
import { buttonEmoji, type Theme } from './theme.js';
import type { BoardView } from './view.js';

const FREE = '·';
const SUGGESTED = '★';
const BOX_ARROWS = ['◤', '▲', '◥', '◀', '◆', '▶', '◣', '▼', '◢'];
const MARK_STYLES = { X: ButtonStyle.Primary, O: ButtonStyle.Danger } as const;

/** Makes the id of the button for a cell or, in ultimate, for a small board. */
type GridIds = (kind: 'cell' | 'box', index: number) => string;

export function grid(theme: Theme, view: BoardView, idOf: GridIds): APIActionRowComponent<Button>[] {
  const { position, zoom } = view;
  const cells = zoom?.box === undefined ? cellsOf(position.board) : cellsOfBox(zoom.box);
  const buttons =
    zoom && zoom.box === undefined
      ? boxButtons(theme, view, idOf)
      : cells.map((cell) => cellButton(theme, view, cell, idOf('cell', cell)));
  return rowsOf(buttons, Math.sqrt(buttons.length));
}

function cellButton(theme: Theme, view: BoardView, cell: Cell, id: string): Button {
  const mark = view.position.board[cell];
  const isFading = view.fading.includes(cell);
  const made = mark
    ? markButton(theme, mark, id, { style: styleOf(view, mark, cell), isFading })
    : button(freeLabel(view, cell), id, ButtonStyle.Secondary, view.isClosed);
  return theme.style === 'spoken' ? { ...made, label: spokenCell(theme.t, view, cell) } : made;
}

/** A row of four or five may wrap, and its cells can then still be told by the numbers of their columns. */
function freeLabel({ position, suggested, zoom }: BoardView, cell: Cell): string {
  const size = sizeOf(position.board);
  if (cell === suggested) return SUGGESTED;
  return zoom || size === 3 ? FREE : String(coordinatesOf(cell, size).column);
}

function boxButtons(theme: Theme, view: BoardView, idOf: GridIds): Button[] {
  return boxStates(view.position.board).map((state, box) => {
    const id = idOf('box', box);
    const label = state === 'full' ? '~' : (BOX_ARROWS[box] ?? FREE);
    const made =
      state === 'X' || state === 'O'
        ? markButton(theme, state, id, { style: styleOf(view, state, box) })
        : button(label, id, ButtonStyle.Secondary, view.isClosed || state === 'full');
    return theme.style === 'spoken' ? { ...made, label: spokenBox(theme.t, view, box, state) } : made;
  });
}

/** A line that wins is green. One that loses is red, and the other marks turn grey because O is red anyway. */
function styleOf({ position, line, fading }: BoardView, mark: Mark, index: number): Button['style'] {
  if (line.length > 0 && rulesOf(position.variant).lineLoses) {
    return line.includes(index) ? ButtonStyle.Danger : ButtonStyle.Secondary;
  }
  if (line.includes(index)) return ButtonStyle.Success;
  return fading.includes(index) ? ButtonStyle.Secondary : MARK_STYLES[mark];
}

interface MarkEmphasis {
  readonly style?: Button['style'];
  readonly isFading?: boolean;
}

export function markButton(theme: Theme, mark: Mark, id: string, emphasis: MarkEmphasis = {}): Button {
  const { style = MARK_STYLES[mark], isFading } = emphasis;
  const taken = button(isFading ? mark.toLowerCase() : mark, id, style, true);
  const emoji = theme.emoji[mark];
  return emoji ? { ...taken, emoji: buttonEmoji(emoji), label: undefined } : taken;
}
