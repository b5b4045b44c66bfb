import type { Cell } from '../../rules/board.js';
import { type Box, boxOf, cellIn, spotOf } from '../../rules/nested.js';
import { type Bitboard, bit, cellsIn, hasLine, lineMasks, lowestCell, popCount, withoutLowest } from '../bitboard.js';
import type { Random } from '../random.js';

/**
 * A move has the number of its small board in the upper four bits, and its cell within that board in the lower four.
 */
export type Move = number;

const moveAt = (box: Box, spot: number): Move => (box << 4) | spot;

export const moveOfCell = (cell: Cell): Move => moveAt(boxOf(cell), spotOf(cell));

export const cellOfMove = (move: Move): Cell => cellIn(move >> 4, move & 15);

const ALL_NINE: Bitboard = 0b111_111_111;
const LINES = lineMasks({ size: 3, inRow: 3 });

// A small board has only 512 bit patterns, so playouts use lookup tables instead of computing these facts each time.
const HAS_LINE = new Uint8Array(ALL_NINE + 1);
const COUNT = new Uint8Array(ALL_NINE + 1);
const NTH_SPOT = new Uint8Array((ALL_NINE + 1) * 9);
for (let bits = 0; bits <= ALL_NINE; bits++) {
  HAS_LINE[bits] = Number(hasLine(bits, LINES));
  COUNT[bits] = popCount(bits);
  NTH_SPOT.set(cellsIn(bits), bits * 9);
}

/**
 * Each side has ten bitboards in `#marks`: one for each small board, and at index `WON` one of the small boards it has
 * won.
 */
const SIDE_SLOTS = 10;
const WON = 9;

/** An ultimate game on bitboards. Unlike a `Position` it changes in place, and trusts that moves are legal. */
export class UltimateBoard {
  /** Whether the last move won the game. */
  isWon = false;

  readonly #marks = new Int32Array(2 * SIDE_SLOTS);
  /** The index in `#marks` at which the bitboards of the side to move begin. */
  #side = 0;
  #open: Bitboard = ALL_NINE;
  #inPlay: Bitboard = ALL_NINE;

  get isOver(): boolean {
    return this.isWon || this.#open === 0;
  }

  copyFrom(other: UltimateBoard): void {
    this.#marks.set(other.#marks);
    this.#side = other.#side;
    this.#open = other.#open;
    this.#inPlay = other.#inPlay;
    this.isWon = other.isWon;
  }

  legalMoves(): Move[] {
    const moves: Move[] = [];
    for (const box of cellsIn(this.isOver ? 0 : this.#inPlay)) {
      for (const spot of cellsIn(this.#freeIn(box))) moves.push(moveAt(box, spot));
    }
    return moves;
  }

  play(move: Move): void {
    const box = move >> 4;
    const spot = move & 15;
    const winsBox = HAS_LINE[this.#add(box, spot)] === 1;
    if (winsBox) this.isWon = HAS_LINE[this.#add(WON, box)] === 1;
    if (winsBox || this.#freeIn(box) === 0) this.#open &= ~bit(box);
    this.#inPlay = this.#open & bit(spot) || this.#open;
    this.#side = SIDE_SLOTS - this.#side;
  }

  /**
   * Plays random moves to the end. Returns 1 if the side that had just moved before the playout wins, -1 if it loses,
   * and 0 for a draw.
   */
  playOut(random: Random): number {
    const side = this.#side;
    while (!this.isOver) this.play(this.#randomMove(random));
    return this.isWon ? (this.#side === side ? 1 : -1) : 0;
  }

  /**
   * Picks a uniformly random legal move by counting free cells, because building a list of moves would slow the
   * playouts.
   */
  #randomMove(random: Random): Move {
    let total = 0;
    for (let boxes = this.#inPlay; boxes !== 0; boxes = withoutLowest(boxes)) {
      total += COUNT[this.#freeIn(lowestCell(boxes))] ?? 0;
    }
    let index = (random() * total) | 0;
    for (let boxes = this.#inPlay; ; boxes = withoutLowest(boxes)) {
      const box = lowestCell(boxes);
      const free = this.#freeIn(box);
      const count = COUNT[free] ?? 0;
      if (index < count) return moveAt(box, NTH_SPOT[free * 9 + index] ?? 0);
      index -= count;
    }
  }

  #freeIn(box: Box): Bitboard {
    return ALL_NINE & ~((this.#marks[box] ?? 0) | (this.#marks[SIDE_SLOTS + box] ?? 0));
  }

  /** Sets a bit in one of the bitboards of the side to move, and returns that bitboard. */
  #add(slot: number, spot: number): Bitboard {
    const marks = (this.#marks[this.#side + slot] ?? 0) | bit(spot);
    this.#marks[this.#side + slot] = marks;
    return marks;
  }
}
