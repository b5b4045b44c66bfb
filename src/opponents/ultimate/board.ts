import type { Cell } from '../../rules/board.js';
import { type Box, boxOf, cellIn, spotOf } from '../../rules/nested.js';
import { type Bits, bit, cellsIn, countOf, holdsLine, lineBits, lowestCell, withoutLowest } from '../bitboard.js';
import type { Random } from '../random.js';

/** A small board's number in the upper four bits, and the spot within it in the lower four. */
export type Move = number;

const moveAt = (box: Box, spot: number): Move => (box << 4) | spot;

export const moveOfCell = (cell: Cell): Move => moveAt(boxOf(cell), spotOf(cell));

export const cellOfMove = (move: Move): Cell => cellIn(move >> 4, move & 15);

const ALL_NINE: Bits = 0b111_111_111;
const LINES = lineBits({ size: 3, inRow: 3 });

// Nine bits have 512 patterns, so what a playout asks about them is looked up, not worked out.
const HAS_LINE = new Uint8Array(ALL_NINE + 1);
const COUNT = new Uint8Array(ALL_NINE + 1);
const NTH_SPOT = new Uint8Array((ALL_NINE + 1) * 9);
for (let bits = 0; bits <= ALL_NINE; bits++) {
  HAS_LINE[bits] = Number(holdsLine(bits, LINES));
  COUNT[bits] = countOf(bits);
  NTH_SPOT.set(cellsIn(bits), bits * 9);
}

/** Where X's and O's cells of the nine small boards, and then the small boards that each has won, are kept. */
const SIDE_SLOTS = 10;
const WON = 9;

/** An ultimate game on bitboards. Unlike a `Position` it changes in place, and trusts that moves are legal. */
export class UltimateBoard {
  /** Whether the last move won the game. */
  isWon = false;

  readonly #marks = new Int32Array(2 * SIDE_SLOTS);
  /** Where the marks of the side to move begin. */
  #side = 0;
  #open: Bits = ALL_NINE;
  #inPlay: Bits = ALL_NINE;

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
    if (HAS_LINE[this.#add(box, spot)]) {
      this.isWon = HAS_LINE[this.#add(WON, box)] === 1;
      this.#open &= ~bit(box);
    } else if (this.#freeIn(box) === 0) {
      this.#open &= ~bit(box);
    }
    this.#inPlay = this.#open & bit(spot) || this.#open;
    this.#side = SIDE_SLOTS - this.#side;
  }

  /** Plays random moves to the end. Gives 1 if the side that moved last before that wins, -1 if it loses, or 0. */
  playOut(random: Random): number {
    const side = this.#side;
    while (!this.isOver) this.play(this.#randomMove(random));
    return this.isWon ? (this.#side === side ? 1 : -1) : 0;
  }

  /** Counts its way to the move, so that no list is made. */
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

  #freeIn(box: Box): Bits {
    return ALL_NINE & ~((this.#marks[box] ?? 0) | (this.#marks[SIDE_SLOTS + box] ?? 0));
  }

  /** Sets a bit for the side to move, and gives all that the side now has in that slot. */
  #add(slot: number, spot: number): Bits {
    const marks = (this.#marks[this.#side + slot] ?? 0) | bit(spot);
    this.#marks[this.#side + slot] = marks;
    return marks;
  }
}
