import { type APIActionRowComponent, ButtonStyle } from 'discord-api-types/v10';
import type { Game } from '../../games/game.js';
import { type Cell, cellsOf, type Mark, sizeOf, upTo } from '../../rules/board.js';
import { type Box, boxesInPlay, boxStates, cellsOfBox } from '../../rules/nested.js';
import { fadingCells, outcomeOf, type Position } from '../../rules/position.js';
import { rulesOf } from '../../rules/variants.js';
import type { ButtonId } from './button-id.js';
import { buttonEmoji } from './emoji.js';
import { type Button, button, row } from './parts.js';
import type { Theme } from './theme.js';

const FREE = '·';
const BOX_ARROWS = ['◤', '▲', '◥', '◀', '◆', '▶', '◣', '▼', '◢'];
const MARK_STYLES = { X: ButtonStyle.Primary, O: ButtonStyle.Danger } as const;

/** What the buttons of ultimate stand for: the cells of one small board, or with no `box` the small boards. */
export interface Zoom {
  readonly box?: Box;
  /** The player picked the small board, and may pick another. */
  readonly isChosen?: boolean;
}

export function zoomOf(game: Game, { variant, board, moves }: Position, wanted?: Box): Zoom | undefined {
  if (!rulesOf(variant).nested) return undefined;
  const boxes = game.state === 'ended' ? [] : boxesInPlay(board, moves.at(-1));
  if (boxes.length === 1) return { box: boxes[0] };
  return wanted !== undefined && boxes.includes(wanted) ? { box: wanted, isChosen: true } : {};
}

export function grid(theme: Theme, game: Game, position: Position, zoom?: Zoom): APIActionRowComponent<Button>[] {
  const cells = zoom?.box === undefined ? cellsOf(position.board) : cellsOfBox(zoom.box);
  const buttons =
    zoom && zoom.box === undefined ? boxButtons(theme, game, position) : cellButtons(theme, game, position, cells);
  const size = zoom ? 3 : sizeOf(position.board);
  return upTo(size).map((index) => row(...buttons.slice(index * size, (index + 1) * size)));
}

function cellButtons(theme: Theme, game: Game, position: Position, cells: readonly Cell[]): Button[] {
  const line = outcomeOf(position)?.line;
  const fading = fadingCells(position);
  return cells.map((cell) => {
    const id: ButtonId = { subject: game.id, ply: game.moves.length, action: 'cell', argument: String(cell) };
    const mark = position.board[cell];
    if (!mark) return freeButton(FREE, id, game.state === 'ended');
    const isLast = cell === game.moves.at(-1);
    return markButton(theme, mark, id, { isLast, isInLine: line?.includes(cell), isFading: fading.includes(cell) });
  });
}

function boxButtons(theme: Theme, game: Game, position: Position): Button[] {
  const line = outcomeOf(position)?.line;
  return boxStates(position.board).map((state, box) => {
    const id: ButtonId = { subject: game.id, ply: game.moves.length, action: 'box', argument: String(box) };
    if (state === 'full') return freeButton('~', id, true);
    if (state === 'open') return freeButton(BOX_ARROWS[box] ?? FREE, id, game.state === 'ended');
    return markButton(theme, state, id, { isInLine: line?.includes(box) });
  });
}

const freeButton = (label: string, id: ButtonId, isClosed: boolean): Button =>
  button(label, id, ButtonStyle.Secondary, isClosed);

interface MarkEmphasis {
  readonly isLast?: boolean;
  readonly isInLine?: boolean;
  readonly isFading?: boolean;
}

export function markButton(theme: Theme, mark: Mark, id: ButtonId, emphasis: MarkEmphasis = {}): Button {
  const { isLast, isInLine, isFading } = emphasis;
  const style = isInLine ? ButtonStyle.Success : isFading ? ButtonStyle.Secondary : MARK_STYLES[mark];
  const letter = isFading ? mark.toLowerCase() : mark;
  const taken = button(isLast ? `(${letter})` : letter, id, style, true);
  const emoji = theme.emoji[mark];
  return emoji ? { ...taken, emoji: buttonEmoji(emoji), label: isLast ? '«' : undefined } : taken;
}
