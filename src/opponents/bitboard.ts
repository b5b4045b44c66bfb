import { type Cell, linesOf } from '../rules/board.js';
import { type Position, toMove } from '../rules/position.js';
import type { Rules } from '../rules/variants.js';

/** A set of up to 30 cells, in which bit n stands for cell n. */
export type Bits = number;

export const bit = (cell: Cell): Bits => 1 << cell;

export const bitsOf = (cells: readonly Cell[]): Bits => cells.reduce((bits, cell) => bits | bit(cell), 0);

export const lowestCell = (bits: Bits): Cell => 31 - Math.clz32(bits & -bits);

export const withoutLowest = (bits: Bits): Bits => bits & (bits - 1);

export function cellsIn(bits: Bits): Cell[] {
  const cells: Cell[] = [];
  for (let rest = bits; rest !== 0; rest = withoutLowest(rest)) cells.push(lowestCell(rest));
  return cells;
}

/** Adds the bits up in pairs, then in fours, then in bytes: JavaScript has no instruction for it. */
export function countOf(bits: Bits): number {
  const pairs = bits - ((bits >> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

export const wholeBoard = ({ size }: Rules): Bits => bit(size * size) - 1;

export const lineBits = ({ size, inRow }: Rules): Bits[] => linesOf(size, inRow).map(bitsOf);

export function holdsLine(marks: Bits, lines: readonly Bits[]): boolean {
  for (const line of lines) if ((marks & line) === line) return true;
  return false;
}

/** The marks of the side to move, and those of the other side. */
export function sidesOf(position: Position): { mine: Bits; theirs: Bits } {
  const mover = toMove(position);
  const sides = { mine: 0, theirs: 0 };
  position.board.forEach((mark, cell) => {
    if (mark === mover) sides.mine |= bit(cell);
    else if (mark) sides.theirs |= bit(cell);
  });
  return sides;
}
