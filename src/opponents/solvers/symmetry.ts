import { type Cell, upTo } from '../../rules/board.js';
import { type Bitboard, bit, bitboardOf } from '../bitboard.js';

/** A rotation or reflection of the board. Element n is the cell of the original board that lands on cell n. */
export type Symmetry = readonly Cell[];

/** The eight symmetries of a square: its four rotations, each with and without a reflection. */
export function symmetriesOf(size: number): Symmetry[] {
  const cells = upTo(size * size);
  const rotate = (cell: Cell): Cell => (cell % size) * size + size - 1 - Math.floor(cell / size);
  const reflect = (cell: Cell): Cell => cell - (cell % size) + size - 1 - (cell % size);
  const once = cells.map(rotate);
  const twice = once.map(rotate);
  return [cells, once, twice, twice.map(rotate)].flatMap((rotated) => [rotated, rotated.map(reflect)]);
}

const CHUNK = 9;
const CHUNK_MASK = bit(CHUNK) - 1;

/** Applies a symmetry to a bitboard of up to 27 cells. For speed it maps nine cells at a time through lookup tables. */
export class BitSymmetry {
  readonly #low: Int32Array;
  readonly #middle: Int32Array;
  readonly #high: Int32Array;

  constructor(symmetry: Symmetry) {
    const imagesFrom = (first: Cell): Int32Array =>
      Int32Array.from({ length: bit(CHUNK) }, (_, chunk) =>
        bitboardOf(symmetry.slice(first, first + CHUNK).filter((_, index) => chunk & bit(index))),
      );
    this.#low = imagesFrom(0);
    this.#middle = imagesFrom(CHUNK);
    this.#high = imagesFrom(2 * CHUNK);
  }

  imageOf(bits: Bitboard): Bitboard {
    return (
      (this.#low[bits & CHUNK_MASK] ?? 0) |
      (this.#middle[(bits >> CHUNK) & CHUNK_MASK] ?? 0) |
      (this.#high[bits >> (2 * CHUNK)] ?? 0)
    );
  }
}
