import type { Cell } from '../../rules/board.js';
import type { Rules } from '../../rules/variants.js';
import { type Bits, bit, cellsIn, countOf, holdsLine, lineBits, wholeBoard } from '../bitboard.js';
import { ranked } from '../ranking.js';
import type { Value } from '../score.js';
import { FULL_LINE, Prospects } from './prospects.js';
import { Transpositions } from './transpositions.js';

/** A side either plays to win, or plays not to lose. */
export type Goal = 'win' | 'draw';

/** One side reaches its goal exactly when the other misses the opposite one. */
const against = (goal: Goal): Goal => (goal === 'win' ? 'draw' : 'win');

/** The value that follows from which goals can be reached. */
export const valueFrom = (canReach: (goal: Goal) => boolean): Value =>
  canReach('win') ? 'win' : canReach('draw') ? 'draw' : 'loss';

/**
 * Solves boards too large for a table, by asking only yes-or-no questions: alpha-beta with a null window.
 * Its shortcuts assume that marks stay and that lines are good, so they hold for neither misère nor vanishing.
 */
export class ThreatSearch {
  readonly #board: Bits;
  readonly #lines: Bits[];
  readonly #linesThrough: Bits[][];
  readonly #own: Prospects;
  readonly #enemy: Prospects;
  readonly #known: Transpositions;

  constructor(rules: Rules) {
    this.#board = wholeBoard(rules);
    this.#lines = lineBits(rules);
    this.#linesThrough = cellsIn(this.#board).map((cell) => this.#lines.filter((line) => line & bit(cell)));
    this.#own = new Prospects(rules);
    this.#enemy = new Prospects(rules);
    this.#known = new Transpositions(rules.size);
  }

  /** Whether the side to move, which holds `mine`, can force its goal. */
  reaches(goal: Goal, mine: Bits, theirs: Bits): boolean {
    const own = this.#own.survey(mine, theirs);
    if (own.wins) return true;
    const enemy = this.#enemy.survey(theirs, mine);
    if (countOf(enemy.wins) > 1) return false;

    // Erdős and Selfridge: a defender who always takes the heaviest cell keeps the attacker's potential from growing,
    // and the attacker's first move can at most double it. So with too little of it, no line is ever completed.
    if (goal === 'win' && own.potential < FULL_LINE / 2) return false;
    if (goal === 'draw' && enemy.potential < FULL_LINE) return true;

    // A threat must be blocked. A fork must be parried, or put off with a threat of one's own.
    const candidates = enemy.wins || (enemy.parries() | own.threats) & this.#board & ~(mine | theirs);
    if (candidates & own.forks) return true;

    const key = this.#known.keyOf(mine, theirs, goal === 'win');
    const answer = this.#known.get(key) ?? this.#anyReaches(goal, mine, theirs, candidates);
    this.#known.set(key, answer);
    return answer;
  }

  /** Whether it can still force its goal after taking this cell. */
  reachesBy(cell: Cell, goal: Goal, mine: Bits, theirs: Bits): boolean {
    const marks = mine | bit(cell);
    return holdsLine(marks, this.#lines) || !this.reaches(against(goal), theirs, marks);
  }

  /** The worth of the lines through a cell that are still open to the side that holds `marks`. */
  weightOf(cell: Cell, marks: Bits, blockers: Bits): number {
    let weight = 0;
    for (const line of this.#linesThrough[cell] ?? []) {
      if (!(line & blockers)) weight += FULL_LINE >> countOf(line & ~marks);
    }
    return weight;
  }

  /** Tries the heaviest cells first: a good move ends the loop, so the order decides the size of the search. */
  #anyReaches(goal: Goal, mine: Bits, theirs: Bits, candidates: Bits): boolean {
    const weightOf = (cell: Cell): number => this.weightOf(cell, mine, theirs) + this.weightOf(cell, theirs, mine);
    return ranked(cellsIn(candidates), weightOf).some((cell) => !this.reaches(against(goal), theirs, mine | bit(cell)));
  }
}
