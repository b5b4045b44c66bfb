import type { Cell } from '../../rules/board.js';
import type { Rules } from '../../rules/variants.js';
import { type Bits, bit, countOf, lineBits, lowestCell, withoutLowest } from '../bitboard.js';

/** What a line is worth to a side that needs no more marks in it. Each missing mark halves that. */
export const FULL_LINE = 256;

/** What one side can hope for from its open lines: those that the other side has not yet entered. */
export class Prospects {
  /** The cells that complete a line. */
  wins: Bits = 0;
  /** The cells that threaten to complete one. */
  threats: Bits = 0;
  /** The cells that threaten two different wins at once. */
  forks: Bits = 0;
  /** The worth of all open lines together. */
  potential = 0;

  readonly #lines: Bits[];
  /** For each of the `threats`, the wins that it would threaten. */
  readonly #threatened: Int32Array;

  constructor(rules: Rules) {
    this.#lines = lineBits(rules);
    this.#threatened = new Int32Array(rules.size ** 2);
  }

  /** Looks at a position. The search does this at every step, so one object is filled again and again. */
  survey(marks: Bits, blockers: Bits): this {
    this.wins = this.threats = this.forks = this.potential = 0;
    for (const line of this.#lines) {
      if (line & blockers) continue;
      const gaps = line & ~marks;
      const missing = countOf(gaps);
      this.potential += FULL_LINE >> missing;
      if (missing === 1) this.wins |= gaps;
      if (missing === 2) {
        this.#addThreat(lowestCell(gaps), withoutLowest(gaps));
        this.#addThreat(lowestCell(withoutLowest(gaps)), gaps & -gaps);
      }
    }
    return this;
  }

  /** The cells where one mark of the other side spoils every fork. */
  parries(): Bits {
    let parries = ~0;
    for (let forks = this.forks; forks !== 0; forks = withoutLowest(forks)) {
      const fork = lowestCell(forks);
      const prongs = this.#threatened[fork] ?? 0;
      parries &= bit(fork) | (countOf(prongs) === 2 ? prongs : 0);
    }
    return parries;
  }

  #addThreat(cell: Cell, win: Bits): void {
    const threatened = this.threats & bit(cell) ? (this.#threatened[cell] ?? 0) | win : win;
    this.#threatened[cell] = threatened;
    this.threats |= bit(cell);
    if (threatened !== win) this.forks |= bit(cell);
  }
}
