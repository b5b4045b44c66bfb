import type { Cell } from '../../rules/board.js';
import type { Rules } from '../../rules/variants.js';
import { type Bitboard, bit, lineMasks, lowestCell, popCount, withoutLowest } from '../bitboard.js';

/** The weight of a completed line. Each mark that a line still lacks halves its weight. */
export const FULL_LINE = 256;

/** One side's threats in a position. They come from its open lines, which are the lines with no opposing mark. */
export class Threats {
  /** The cells that complete a line. */
  wins: Bitboard = 0;
  /** The cells that make a threat: after a mark there, one more mark would complete a line. */
  threats: Bitboard = 0;
  /** The cells that threaten two different wins at once. */
  forks: Bitboard = 0;
  /** The Erdős–Selfridge potential, which is the sum of the weights of all open lines. */
  potential = 0;

  readonly #lines: Bitboard[];
  /** For each cell in `threats`, the cells that would complete a line after a mark there. */
  readonly #threatened: Int32Array;

  constructor(rules: Rules) {
    this.#lines = lineMasks(rules);
    this.#threatened = new Int32Array(rules.size ** 2);
  }

  /**
   * Fills in the fields for the side that holds `marks`. The search scans every node, so it reuses one object to avoid
   * allocation.
   */
  scan(marks: Bitboard, blockers: Bitboard): this {
    this.wins = this.threats = this.forks = this.potential = 0;
    for (const line of this.#lines) {
      if (line & blockers) continue;
      const gaps = line & ~marks;
      const missing = popCount(gaps);
      this.potential += FULL_LINE >> missing;
      if (missing === 1) this.wins |= gaps;
      if (missing === 2) {
        this.#addThreat(lowestCell(gaps), withoutLowest(gaps));
        this.#addThreat(lowestCell(withoutLowest(gaps)), gaps & -gaps);
      }
    }
    return this;
  }

  /** The cells where one mark of the other side prevents every fork. */
  defences(): Bitboard {
    let defences = ~0;
    for (let forks = this.forks; forks !== 0; forks = withoutLowest(forks)) {
      const fork = lowestCell(forks);
      const winningCells = this.#threatened[fork] ?? 0;
      defences &= bit(fork) | (popCount(winningCells) === 2 ? winningCells : 0);
    }
    return defences;
  }

  #addThreat(cell: Cell, win: Bitboard): void {
    const threatened = this.threats & bit(cell) ? (this.#threatened[cell] ?? 0) | win : win;
    this.#threatened[cell] = threatened;
    this.threats |= bit(cell);
    if (threatened !== win) this.forks |= bit(cell);
  }
}
