import {
  type Board,
  boxesInPlay,
  boxOf,
  type Cell,
  freeCells,
  type Line,
  lineOf,
  lineOfBoxes,
  type Mark,
  markOfPly,
  otherMark,
} from './board.js';
import { rulesOf, type Variant } from './variants.js';

/** The state of a game after some moves. A position is never changed: a move makes a new one. */
export interface Position {
  readonly variant: Variant;
  readonly moves: readonly Cell[];
  readonly board: Board;
}

/** How a game ended. In misère the line is the loser's; in ultimate it lists small boards, not cells. */
export type Outcome = { readonly winner: Mark; readonly line: Line } | { readonly winner: null; readonly line: null };

export type IllegalMove = 'gameOver' | 'offBoard' | 'cellTaken' | 'wrongBox';

const DRAW: Outcome = Object.freeze({ winner: null, line: null });

export const startPosition = (variant: Variant = 'classic'): Position => positionAfter(variant, []);

/** The position after moves that are known to be legal. It checks nothing, so use `play` for a move from a player. */
export function positionAfter(variant: Variant, moves: readonly Cell[]): Position {
  const { size, marksEach = Infinity } = rulesOf(variant);
  const board = new Array<Mark | null>(size * size).fill(null);
  const oldestKept = moves.length - 2 * marksEach;
  moves.forEach((cell, ply) => {
    if (ply >= oldestKept) board[cell] = markOfPly(ply);
  });
  return { variant, moves, board };
}

export const toMove = (position: Position): Mark => markOfPly(position.moves.length);

/** The result, or `undefined` while the game goes on. */
export function outcomeOf({ variant, moves, board }: Position): Outcome | undefined {
  const { inRow, lineLoses, plyLimit, nested } = rulesOf(variant);
  const mover = markOfPly(moves.length - 1);
  const line = nested ? lineOfBoxes(board, mover) : lineOf(board, inRow, mover);
  if (line) return { winner: lineLoses ? otherMark(mover) : mover, line };
  const hasRoom = nested ? boxesInPlay(board, moves.at(-1)).length > 0 : board.includes(null);
  return hasRoom && moves.length !== plyLimit ? undefined : DRAW;
}

export function legalMoves(position: Position): Cell[] {
  if (outcomeOf(position)) return [];
  const free = freeCells(position.board);
  if (!rulesOf(position.variant).nested) return free;
  const boxes = boxesInPlay(position.board, position.moves.at(-1));
  return free.filter((cell) => boxes.includes(boxOf(cell)));
}

/** The position after a move, or the reason why the move cannot be made. */
export function play(position: Position, cell: Cell): Position | IllegalMove {
  const { variant, moves, board } = position;
  if (outcomeOf(position)) return 'gameOver';
  if (!Number.isInteger(cell) || board[cell] === undefined) return 'offBoard';
  if (board[cell] !== null) return 'cellTaken';
  if (rulesOf(variant).nested && !boxesInPlay(board, moves.at(-1)).includes(boxOf(cell))) return 'wrongBox';
  return positionAfter(variant, [...moves, cell]);
}

/** The cells whose marks will vanish on their owner's next move. Only variants with `marksEach` have any. */
export function fadingCells(position: Position): Cell[] {
  const { marksEach } = rulesOf(position.variant);
  if (!marksEach || outcomeOf(position)) return [];
  const oldest = position.moves.length - 2 * marksEach;
  return position.moves.filter((_, ply) => ply === oldest || ply === oldest + 1);
}
