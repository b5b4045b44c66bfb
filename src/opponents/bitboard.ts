import { type Cell, linesOf } from '../rules/board.js';
import { type Position, toMove } from '../rules/position.js';
import type { Rules } from '../rules/variants.js';

/** A set of up to 30 cells, in which bit n stands for cell n. */
export type Bitboard = number;

export const bit = (cell: Cell): Bitboard => 1 << cell;

export const bitboardOf = (cells: readonly Cell[]): Bitboard => cells.reduce((bits, cell) => bits | bit(cell), 0);

export const lowestCell = (bits: Bitboard): Cell => 31 - Math.clz32(bits & -bits);

export const withoutLowest = (bits: Bitboard): Bitboard => bits & (bits - 1);

export function cellsIn(bits: Bitboard): Cell[] {
  const cells: Cell[] = [];
  for (let rest = bits; rest !== 0; rest = withoutLowest(rest)) cells.push(lowestCell(rest));
  return cells;
}

/** Counts the set bits. JavaScript has no instruction for that, so this adds them in pairs, then fours, then bytes. */
export function popCount(bits: Bitboard): number {
  const pairs = bits - ((bits >> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

export const boardMask = ({ size }: Rules): Bitboard => bit(size * size) - 1;

export const lineMasks = ({ size, inRow }: Rules): Bitboard[] => linesOf(size, inRow).map(bitboardOf);

export function hasLine(marks: Bitboard, lines: readonly Bitboard[]): boolean {
  for (const line of lines) if ((marks & line) === line) return true;
  return false;
}

/** The marks of the side to move, and those of the other side. */
export function sidesOf(position: Position): { mine: Bitboard; theirs: Bitboard } {
  const mover = toMove(position);
  const sides = { mine: 0, theirs: 0 };
  position.board.forEach((mark, cell) => {
    if (mark === mover) sides.mine |= bit(cell);
    else if (mark) sides.theirs |= bit(cell);
  });
  return sides;
}
