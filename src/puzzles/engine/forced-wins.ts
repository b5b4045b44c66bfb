import { type Bitboard, bit, boardMask, cellsIn, popCount } from '../../opponents/bitboard.js';
import { Threats } from '../../opponents/solvers/threat-search.js';
import type { Cell } from '../../rules/board.js';
import type { Rules } from '../../rules/variants.js';

/**
 * Searches for wins that take at most a given number of the attacker's moves, whatever the defence. The opponents'
 * solvers cannot do this, because they find who wins but not how soon.
 */
export class ForcedWins {
  readonly #board: Bitboard;
  readonly #attack: Threats;
  readonly #defence: Threats;

  constructor(rules: Rules) {
    this.#board = boardMask(rules);
    this.#attack = new Threats(rules);
    this.#defence = new Threats(rules);
  }

  /** Whether the attacker, who is to move, wins within `moves` moves. */
  canWin(attacker: Bitboard, defender: Bitboard, moves: number): boolean {
    if (moves < 1) return false;
    const { wins, forks } = this.#attack.scan(attacker, defender);
    if (wins) return true;
    if (moves === 1 || (moves === 2 && !forks)) return false;

    // A threat of the defender's must be blocked, and two cannot be.
    const blocks = this.#defence.scan(defender, attacker).wins;
    if (popCount(blocks) > 1) return false;
    const candidates = blocks || this.#free(attacker, defender);
    if (candidates & forks) return true;
    return moves > 2 && cellsIn(candidates).some((cell) => !this.#canHold(attacker | bit(cell), defender, moves - 1));
  }

  /** Whether the attacker wins within `moves` moves, of which the first is on this free cell. */
  winsBy(cell: Cell, attacker: Bitboard, defender: Bitboard, moves: number): boolean {
    if (this.#attack.scan(attacker, defender).wins & bit(cell)) return true;
    return moves > 1 && !this.#canHold(attacker | bit(cell), defender, moves - 1);
  }

  /** Every first move that wins within `moves` moves, in ascending order. */
  winningMoves(attacker: Bitboard, defender: Bitboard, moves: number): Cell[] {
    return cellsIn(this.#free(attacker, defender)).filter((cell) => this.winsBy(cell, attacker, defender, moves));
  }

  /** Whether the defender, who is to move, survives `moves` more moves of the attacker's. */
  #canHold(attacker: Bitboard, defender: Bitboard, moves: number): boolean {
    const free = this.#free(attacker, defender);
    const defence = this.#defence.scan(defender, attacker);
    if (defence.wins || !free) return true;
    const attack = this.#attack.scan(attacker, defender);
    if (moves === 1) return popCount(attack.wins) < 2;

    // The attacker's threat must be blocked. A fork must be prevented, or delayed by making a threat.
    const candidates = attack.wins || (attack.defences() | defence.threats) & free;
    return cellsIn(candidates).some((cell) => !this.canWin(attacker, defender | bit(cell), moves));
  }

  #free(attacker: Bitboard, defender: Bitboard): Bitboard {
    return this.#board & ~(attacker | defender);
  }
}
