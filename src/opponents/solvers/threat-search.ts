// Proves wins and draws on the larger boards, by following the threats that leave the other side little choice.

import type { Cell } from '../../rules/board.js';
import type { Rules } from '../../rules/variants.js';
import {
  type Bitboard,
  bit,
  boardMask,
  cellsIn,
  hasLine,
  lineMasks,
  lowestCell,
  popCount,
  withoutLowest,
} from '../bitboard.js';
import { ranked } from '../ranking.js';
import type { Value } from '../score.js';
import { BitSymmetry, symmetriesOf } from './symmetry.js';

/** The weight of a completed line. Each mark that a line still lacks halves its weight. */
const FULL_LINE = 256;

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

/** The result that a side tries to force. `'draw'` means a draw or better. */
type Goal = 'win' | 'draw';

/** A side can force its goal exactly when the other side cannot force the opposing goal. */
const opposingGoal = (goal: Goal): Goal => (goal === 'win' ? 'draw' : 'win');

/** The value that follows from which goals can be reached. */
export const valueFrom = (canReach: (goal: Goal) => boolean): Value =>
  canReach('win') ? 'win' : canReach('draw') ? 'draw' : 'loss';

/**
 * Solves boards that are too large for a tablebase, by alpha-beta search with a null window: it only asks whether a
 * goal can be forced. Its pruning assumes that marks stay and that a line wins, so it fits neither misère nor
 * vanishing.
 */
export class ThreatSearch {
  readonly #board: Bitboard;
  readonly #lines: Bitboard[];
  readonly #linesThrough: Bitboard[][];
  readonly #own: Threats;
  readonly #opponent: Threats;
  readonly #transpositions: TranspositionTable;

  constructor(rules: Rules) {
    this.#board = boardMask(rules);
    this.#lines = lineMasks(rules);
    this.#linesThrough = cellsIn(this.#board).map((cell) => this.#lines.filter((line) => line & bit(cell)));
    this.#own = new Threats(rules);
    this.#opponent = new Threats(rules);
    this.#transpositions = new TranspositionTable(rules.size);
  }

  /** Whether the side to move, which holds `mine`, can force its goal. */
  reaches(goal: Goal, mine: Bitboard, theirs: Bitboard): boolean {
    const own = this.#own.scan(mine, theirs);
    if (own.wins) return true;
    const opponent = this.#opponent.scan(theirs, mine);
    if (popCount(opponent.wins) > 1) return false;

    // By the Erdős–Selfridge theorem, a defender who always takes the cell of highest weight keeps the attacker's
    // potential from growing, and the attacker's first move can at most double it. So an attacker whose potential is
    // too low never completes a line.
    if (goal === 'win' && own.potential < FULL_LINE / 2) return false;
    if (goal === 'draw' && opponent.potential < FULL_LINE) return true;

    // The opponent's threat must be blocked. The opponent's fork must be prevented, or delayed by making a threat.
    const candidates = opponent.wins || (opponent.defences() | own.threats) & this.#board & ~(mine | theirs);
    if (candidates & own.forks) return true;

    const key = this.#transpositions.keyOf(mine, theirs, goal === 'win');
    const answer = this.#transpositions.get(key) ?? this.#anyReaches(goal, mine, theirs, candidates);
    this.#transpositions.set(key, answer);
    return answer;
  }

  /** Whether the side to move can still force its goal after taking this cell. */
  reachesBy(cell: Cell, goal: Goal, mine: Bitboard, theirs: Bitboard): boolean {
    const marks = mine | bit(cell);
    return hasLine(marks, this.#lines) || !this.reaches(opposingGoal(goal), theirs, marks);
  }

  /** The total weight of the lines through a cell that are still open to the side that holds `marks`. */
  weightOf(cell: Cell, marks: Bitboard, blockers: Bitboard): number {
    let weight = 0;
    for (const line of this.#linesThrough[cell] ?? []) {
      if (!(line & blockers)) weight += FULL_LINE >> popCount(line & ~marks);
    }
    return weight;
  }

  /**
   * Tries the cells of highest weight first. The first move that reaches the goal ends the loop, so good move ordering
   * keeps the search small.
   */
  #anyReaches(goal: Goal, mine: Bitboard, theirs: Bitboard, candidates: Bitboard): boolean {
    const weightOf = (cell: Cell): number => this.weightOf(cell, mine, theirs) + this.weightOf(cell, theirs, mine);
    return ranked(cellsIn(candidates), weightOf).some(
      (cell) => !this.reaches(opposingGoal(goal), theirs, mine | bit(cell)),
    );
  }
}

/** 2^18 slots of eight bytes make 2 MB. */
const SLOT_BITS = 18;

/**
 * Caches the yes-or-no result of a search for each position. Rotations and reflections of a position share an entry.
 * The size is fixed, so a new entry may replace an old one. Whole keys are stored, so a collision never gives a wrong
 * result.
 */
class TranspositionTable {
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
