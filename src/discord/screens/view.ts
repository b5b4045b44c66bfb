import { type Box, boxesInPlay, type Cell, type Line } from '../../rules/board.js';
import { fadingCells, outcomeOf, type Position } from '../../rules/position.js';
import { rulesOf } from '../../rules/variants.js';

/** What the buttons of ultimate stand for: the cells of one small board, or with no `box` the small boards. */
interface Zoom {
  readonly box?: Box;
  /** The player picked the small board, and may pick another. */
  readonly isChosen?: boolean;
  /** The small boards to point out as the place of the next move. */
  readonly inPlay: readonly Box[];
}

/** A position and all that is pointed out on it. Every style draws from this, whether or not a game is stored for it. */
export interface BoardView {
  readonly position: Position;
  /** No move can be made. */
  readonly isClosed: boolean;
  readonly lastMove: Cell | undefined;
  /** The line that ended the game, or none. In ultimate it lists small boards, not cells. */
  readonly line: Line;
  readonly fading: readonly Cell[];
  /** A free cell to recommend. */
  readonly suggested: Cell | undefined;
  /** Only ultimate has this. */
  readonly zoom: Zoom | undefined;
}

interface ViewOptions {
  /** Play has stopped although the position is unfinished, as after a resignation. */
  readonly isClosed?: boolean;
  /** The small board that the player picked, on a free choice in ultimate. */
  readonly box?: Box;
  readonly suggested?: Cell;
}

export function viewOf(position: Position, options: ViewOptions = {}): BoardView {
  const outcome = outcomeOf(position);
  const isClosed = outcome !== undefined || options.isClosed === true;
  const lastMove = position.moves.at(-1);
  const zoom = rulesOf(position.variant).nested
    ? zoomOn(isClosed ? [] : boxesInPlay(position.board, lastMove), options.box)
    : undefined;
  const line = outcome?.line ?? [];
  return { position, isClosed, lastMove, line, fading: fadingCells(position), suggested: options.suggested, zoom };
}

function zoomOn(inPlay: readonly Box[], picked: Box | undefined): Zoom {
  if (inPlay.length === 1) return { box: inPlay[0], inPlay };
  return picked !== undefined && inPlay.includes(picked)
    ? { box: picked, isChosen: true, inPlay: [picked] }
    : { inPlay };
}
