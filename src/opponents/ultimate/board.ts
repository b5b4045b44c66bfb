// The rules of ultimate once more, in the form that a search needs: on bitboards, changed in place, with no allocation.
// A box is one of the nine small boards, and a spot is one of the nine cells of a box.

import { type Box, boxOf, type Cell, cellIn, spotOf } from '../../rules/board.js';
import { type Bitboard, bit, bitboardOf, cellsIn, hasLine, lineMasks } from '../bitboard.js';
import { seededRandom, seedFrom } from '../random.js';

/** A move has its box in the upper four bits, and its spot in the lower four. */
export type PackedMove = number;

export const packMove = (cell: Cell): PackedMove => (boxOf(cell) << 4) | spotOf(cell);

export const unpackMove = (move: PackedMove): Cell => cellIn(move >> 4, move & 15);

/** Every packed move is below this. */
export const MOVE_RANGE = 9 << 4;

export const CELL_COUNT = 81;

export const ALL_NINE: Bitboard = 0b111_111_111;

export const LINES_OF_NINE = lineMasks({ size: 3, inRow: 3 });

/** Nine bits have only 512 values, so each fact about them is looked up. The bits may be spots or boxes. */
const tableOf = (fact: (bits: Bitboard) => number): Uint16Array =>
  Uint16Array.from({ length: ALL_NINE + 1 }, (_, bits) => fact(bits));

const NINE = cellsIn(ALL_NINE);
const HAS_LINE = tableOf((bits) => Number(hasLine(bits, LINES_OF_NINE)));
const COMPLETING = tableOf((bits) => bitboardOf(NINE.filter((extra) => HAS_LINE[bits | bit(extra)])));
const IN_BASE_3 = tableOf((bits) => cellsIn(bits).reduce((sum, spot) => sum + 3 ** spot, 0));

/** The spots or boxes that would make a line with these. It does not ask whether they are free. */
export const completing = (bits: Bitboard): Bitboard => COMPLETING[bits] ?? 0;

/** A box as one side sees it: a number in base 3, in which a spot is 0 if free, 1 if its own and 2 if the other's. */
export const patternOf = (own: Bitboard, other: Bitboard): number =>
  (IN_BASE_3[own] ?? 0) + 2 * (IN_BASE_3[other] ?? 0);

/** What one side holds. */
class Side {
  /** The side's spots in each box. */
  readonly marks = new Int32Array(9);
  /** Each box as this side sees it. */
  readonly patterns = new Int32Array(9);
  /** The boxes that the side has won. */
  won: Bitboard = 0;
  /** The open boxes that one more mark would win. */
  threatened: Bitboard = 0;
  /** The boxes that the side has won, or could still win. */
  possible: Bitboard = ALL_NINE;

  /** The boxes in which one more mark would win the game. */
  get decisive(): Bitboard {
    return completing(this.won) & this.threatened;
  }

  get canStillWin(): boolean {
    return HAS_LINE[this.possible] === 1;
  }

  /** Brings the three sets of boxes up to date after a box has changed. A box that is closed has no `free` spots. */
  update(box: Box, free: Bitboard): void {
    const own = this.marks[box] ?? 0;
    const elsewhere = ~(1 << box);
    this.won |= (HAS_LINE[own] ?? 0) << box;
    this.threatened = (this.threatened & elsewhere) | (Number(((COMPLETING[own] ?? 0) & free) !== 0) << box);
    this.possible = (this.possible & elsewhere) | ((HAS_LINE[own | free] ?? 0) << box);
  }
}

/**
 * The sets of boxes that a move may change, since putting them back is quicker than finding them again. A move cannot
 * win a box for the waiter, or make one impossible for the mover.
 */
class Snapshot {
  open = 0;
  inPlay = 0;
  moverWon = 0;
  moverThreatened = 0;
  waiterThreatened = 0;
  waiterPossible = 0;
}

/** Zobrist hashing: the hash of the marks is the exclusive or of a random key for each, so a move changes it cheaply. */
function zobristKeys(seed: number): Int32Array {
  const random = seededRandom(seed);
  return Int32Array.from({ length: 2 * MOVE_RANGE }, () => seedFrom(random));
}

const HASH_KEYS = zobristKeys(1);
const CHECK_KEYS = zobristKeys(2);

/** A game of ultimate. Unlike a `Position` it changes in place, and trusts that moves are legal. */
export class UltimateBoard {
  /** The side to move. */
  mover = new Side();
  /** The side that moved last. */
  waiter = new Side();
  /** The boxes that are neither won nor full. */
  open: Bitboard = ALL_NINE;
  /** The boxes in which the next move may be made. */
  inPlay: Bitboard = ALL_NINE;
  /** How many moves have been made. */
  ply = 0;
  /** Two independent hashes of the marks, because 32 bits alone would often confuse two positions. */
  hash = 0;
  check = 0;

  /** The state before each move. They are made on first need, and used again. */
  readonly #snapshots: Snapshot[] = [];

  constructor(moves: readonly Cell[] = []) {
    for (const cell of moves) this.play(packMove(cell));
  }

  /** Whether the last move won the game. */
  get isWon(): boolean {
    return HAS_LINE[this.waiter.won] === 1;
  }

  /** Whether the side to move can win the game with this move. */
  get hasWinInOne(): boolean {
    return (this.mover.decisive & this.inPlay) !== 0;
  }

  /** The free spots of an open box. */
  freeSpots(box: Box): Bitboard {
    return ALL_NINE & ~((this.mover.marks[box] ?? 0) | (this.waiter.marks[box] ?? 0));
  }

  legalMoves(): PackedMove[] {
    if (this.isWon) return [];
    return cellsIn(this.inPlay).flatMap((box) => cellsIn(this.freeSpots(box)).map((spot) => (box << 4) | spot));
  }

  play(move: PackedMove): void {
    const { mover, waiter } = this;
    const before = this.#snapshot();
    before.open = this.open;
    before.inPlay = this.inPlay;
    before.moverWon = mover.won;
    before.moverThreatened = mover.threatened;
    before.waiterThreatened = waiter.threatened;
    before.waiterPossible = waiter.possible;

    const box = move >> 4;
    this.#toggleMark(move, 1);
    const free = HAS_LINE[mover.marks[box] ?? 0] ? 0 : this.freeSpots(box);
    mover.update(box, free);
    waiter.update(box, free);
    if (free === 0) this.open &= ~(1 << box);
    this.inPlay = this.open & (1 << (move & 15)) || this.open;
    this.#swapSides();
    this.ply++;
  }

  /** Takes back `move`, which must be the last one. */
  undo(move: PackedMove): void {
    this.ply--;
    this.#swapSides();
    this.#toggleMark(move, -1);

    const { mover, waiter } = this;
    const before = this.#snapshot();
    this.open = before.open;
    this.inPlay = before.inPlay;
    mover.won = before.moverWon;
    mover.threatened = before.moverThreatened;
    waiter.threatened = before.waiterThreatened;
    waiter.possible = before.waiterPossible;
  }

  #snapshot(): Snapshot {
    this.#snapshots[this.ply] ??= new Snapshot();
    return this.#snapshots[this.ply] as Snapshot;
  }

  /** Adds a mark of the side to move if `sign` is 1, and removes it if that is -1. */
  #toggleMark(move: PackedMove, sign: 1 | -1): void {
    const { mover, waiter } = this;
    const box = move >> 4;
    const spot = 1 << (move & 15);
    const digit = sign * (IN_BASE_3[spot] ?? 0);
    mover.marks[box] = (mover.marks[box] ?? 0) ^ spot;
    mover.patterns[box] = (mover.patterns[box] ?? 0) + digit;
    waiter.patterns[box] = (waiter.patterns[box] ?? 0) + 2 * digit;

    const key = 2 * move + (this.ply & 1);
    this.hash ^= HASH_KEYS[key] ?? 0;
    this.check ^= CHECK_KEYS[key] ?? 0;
  }

  #swapSides(): void {
    const { mover } = this;
    this.mover = this.waiter;
    this.waiter = mover;
  }
}
