import type { Bitboard } from '../bitboard.js';
import { BitSymmetry, symmetriesOf } from './symmetry.js';

/** 2^18 slots of eight bytes make 2 MB. */
const SLOT_BITS = 18;

/**
 * Caches the yes-or-no result of a search for each position. Rotations and reflections of a position share an entry.
 * The size is fixed, so a new entry may replace an old one. Whole keys are stored, so a collision never gives a wrong
 * result.
 */
export class TranspositionTable {
  readonly #symmetries: BitSymmetry[];
  readonly #boardValues: number;
  /** A slot holds a key for yes, the key negated for no, or 0. */
  readonly #slots = new Float64Array(2 ** SLOT_BITS);

  constructor(size: number) {
    this.#symmetries = symmetriesOf(size).map((symmetry) => new BitSymmetry(symmetry));
    this.#boardValues = 2 ** (size * size);
  }

  /**
   * The key is the smallest of the position's eight symmetric forms, plus a flag that tells two searches of one
   * position apart. On 5x5 that takes 51 bits, which a double holds exactly.
   */
  keyOf(mine: Bitboard, theirs: Bitboard, flag: boolean): number {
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
