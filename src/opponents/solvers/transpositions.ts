import type { Bits } from '../bitboard.js';
import { BitSymmetry, symmetriesOf } from './symmetry.js';

/** 2^18 slots of eight bytes make 2 MB. */
const SLOT_BITS = 18;

/**
 * Remembers the answer to a yes-or-no question about positions, as one for all that are turns or reflections of each
 * other. Its size is fixed, so a new answer may push out an old one; whole keys are kept, so none is ever wrong.
 */
export class Transpositions {
  readonly #symmetries: BitSymmetry[];
  readonly #boardValues: number;
  /** A slot holds a key for yes, the key negated for no, or 0. */
  readonly #slots = new Float64Array(2 ** SLOT_BITS);

  constructor(size: number) {
    this.#symmetries = symmetriesOf(size).map((symmetry) => new BitSymmetry(symmetry));
    this.#boardValues = 2 ** (size * size);
  }

  /** The least of the position's eight images, and a flag. On 5x5 that is 51 bits, which a double holds exactly. */
  keyOf(mine: Bits, theirs: Bits, flag: boolean): number {
    let least = Infinity;
    for (const symmetry of this.#symmetries) {
      least = Math.min(least, symmetry.imageOf(mine) * this.#boardValues + symmetry.imageOf(theirs));
    }
    return least * 2 + (flag ? 2 : 1);
  }

  get(key: number): boolean | undefined {
    const entry = this.#slots[slotOf(key)] ?? 0;
    return Math.abs(entry) === key ? entry > 0 : undefined;
  }

  set(key: number, answer: boolean): void {
    this.#slots[slotOf(key)] = answer ? key : -key;
  }
}

const slotOf = (key: number): number =>
  (Math.imul(key, 0x9e3779b1) ^ Math.imul(key / 2 ** 26, 0x85ebca6b)) >>> (32 - SLOT_BITS);
