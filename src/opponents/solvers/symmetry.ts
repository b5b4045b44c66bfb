import type { Cell } from '../../rules/board.js';
import { type Bits, bit, bitsOf } from '../bitboard.js';

/** A turn or reflection of the board: for each cell of the image, the cell that it shows. */
export type Symmetry = readonly Cell[];

/** The eight symmetries of a square: its four turns, each also mirrored. */
export function symmetriesOf(size: number): Symmetry[] {
  const cells = Array.from({ length: size * size }, (_, cell) => cell);
  const turn = (cell: Cell): Cell => (cell % size) * size + size - 1 - Math.floor(cell / size);
  const mirror = (cell: Cell): Cell => cell - (cell % size) + size - 1 - (cell % size);
  const once = cells.map(turn);
  const twice = once.map(turn);
  return [cells, once, twice, twice.map(turn)].flatMap((turned) => [turned, turned.map(mirror)]);
}

const CHUNK = 9;
const CHUNK_MASK = bit(CHUNK) - 1;

/** A symmetry for bitboards of up to 27 cells, which moves nine cells at a time by looking them up. */
export class BitSymmetry {
  readonly #low: Int32Array;
  readonly #middle: Int32Array;
  readonly #high: Int32Array;

  constructor(symmetry: Symmetry) {
    const imagesFrom = (first: Cell): Int32Array =>
      Int32Array.from({ length: bit(CHUNK) }, (_, chunk) =>
        bitsOf(symmetry.slice(first, first + CHUNK).filter((_, index) => chunk & bit(index))),
      );
    this.#low = imagesFrom(0);
    this.#middle = imagesFrom(CHUNK);
    this.#high = imagesFrom(2 * CHUNK);
  }

  imageOf(bits: Bits): Bits {
    return (
      (this.#low[bits & CHUNK_MASK] ?? 0) |
      (this.#middle[(bits >> CHUNK) & CHUNK_MASK] ?? 0) |
      (this.#high[bits >> (2 * CHUNK)] ?? 0)
    );
  }
}
