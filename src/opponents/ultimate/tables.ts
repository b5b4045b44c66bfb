// The three tables in which a search keeps what it has learnt so far: which moves to try first, what positions are
// worth, and where the evaluation errs.

import { lowestCell, withoutLowest } from '../bitboard.js';
import { CELL_COUNT, completing, MOVE_RANGE, type PackedMove, type UltimateBoard } from './board.js';

const PRIORITY = {
  remembered: 1_000_000,
  winsBox: 1800,
  blocks: 300,
  givesBox: -1500,
  givesChoice: -3000,
  loses: -20_000,
};

/** A move's history stays between this and its negative. */
const HISTORY_LIMIT = 2048;

/** Hands out a position's moves with the likeliest best first, because alpha-beta stops at the first good enough one. */
export class MoveOrder {
  /** A list for each ply. An element has a move in its lowest byte and its priority above, so elements compare by that. */
  readonly #lists = new Int32Array(CELL_COUNT * CELL_COUNT);
  /** The history heuristic: how well each move of each side has done elsewhere in this search. */
  readonly #history = new Int32Array(2 * MOVE_RANGE);

  clear(): void {
    this.#history.fill(0);
  }

  /** Lists the legal moves, and returns their number. `remembered` was the best move in an earlier search. */
  list(board: UltimateBoard, remembered: PackedMove): number {
    const { mover, waiter, open, ply } = board;
    const losing = waiter.decisive && waiter.decisive | ~open;
    let count = 0;
    for (let boxes = board.inPlay; boxes !== 0; boxes = withoutLowest(boxes)) {
      const box = lowestCell(boxes);
      const winning = completing(mover.marks[box] ?? 0);
      const blocking = completing(waiter.marks[box] ?? 0);
      for (let spots = board.freeSpots(box); spots !== 0; spots = withoutLowest(spots)) {
        // A spot's bit is also the bit of the box to which it sends the opponent.
        const spot = spots & -spots;
        const move = (box << 4) | lowestCell(spot);
        let priority = move === remembered ? PRIORITY.remembered : (this.#history[2 * move + (ply & 1)] ?? 0);
        if (spot & winning) priority += PRIORITY.winsBox;
        else if (spot & blocking) priority += PRIORITY.blocks;
        if (spot & losing) priority += PRIORITY.loses;
        else if (spot & ~open) priority += PRIORITY.givesChoice;
        else if (spot & waiter.threatened) priority += PRIORITY.givesBox;
        this.#lists[ply * CELL_COUNT + count++] = (priority << 8) | move;
      }
    }
    return count;
  }

  /** The move at a place in the order. This is one step of a selection sort, since most lists are never read to the end. */
  pick({ ply }: UltimateBoard, index: number, count: number): PackedMove {
    const lists = this.#lists;
    const first = ply * CELL_COUNT;
    let best = lists[first + index] ?? 0;
    for (let at = first + index + 1; at < first + count; at++) {
      const other = lists[at] ?? 0;
      lists[at] = Math.min(best, other);
      best = Math.max(best, other);
    }
    lists[first + index] = best;
    return best & 255;
  }

  /** The move at `index` was good enough, so its history rises, and that of the moves which were tried before it falls. */
  reward({ ply }: UltimateBoard, index: number, depth: number): void {
    const step = Math.min(24 * depth * depth, HISTORY_LIMIT / 2);
    for (let tried = 0; tried <= index; tried++) {
      const at = 2 * ((this.#lists[ply * CELL_COUNT + tried] ?? 0) & 255) + (ply & 1);
      const history = this.#history[at] ?? 0;
      this.#history[at] = history + (tried === index ? step : -step) - (history * step) / HISTORY_LIMIT;
    }
  }
}

/** What a search found out about a position, in 32 bits: the score, its bound, its depth, and the best move. */
type Entry = number;

export const AT_LEAST = 1;
export const AT_MOST = 2;

/** It bounds nothing, and its move is not a legal one. */
export const NO_ENTRY: Entry = 255;

export const entryOf = (score: number, bound: number, depth: number, move: PackedMove): Entry =>
  (score << 16) | (bound << 14) | (depth << 8) | move;
export const scoreOf = (entry: Entry): number => entry >> 16;
const boundOf = (entry: Entry): number => (entry >> 14) & 3;
export const depthOf = (entry: Entry): number => (entry >> 8) & 63;
export const moveOf = (entry: Entry): PackedMove => entry & 255;

/** Whether an entry answers a search of this depth and window. */
export function settles(entry: Entry, depth: number, alpha: number, beta: number): boolean {
  const score = scoreOf(entry);
  const needed = (score > alpha ? AT_LEAST : 0) | (score < beta ? AT_MOST : 0);
  return depthOf(entry) >= depth && (boundOf(entry) & needed) === needed;
}

/** 2^16 slots of eight bytes make 512 kB. */
const MAX_SLOTS = 2 ** 16;

/** Remembers positions that were searched, by their hash. A new entry replaces whatever was in its slot. */
export class TranspositionTable {
  /** Each slot is two numbers: the position's second hash, and its entry. */
  readonly #slots = new Int32Array(2 * MAX_SLOTS);
  #mask = 0;

  /** A small search uses only the start of the table, since clearing all of it would take longer than the search. */
  clear(nodes: number): void {
    const size = Math.min(MAX_SLOTS, 2 ** Math.ceil(Math.log2(nodes + 1)));
    this.#mask = size - 1;
    this.#slots.fill(0, 0, 2 * size);
  }

  get(board: UltimateBoard): Entry {
    const at = this.#indexOf(board);
    return this.#slots[at] === (board.check ^ board.inPlay) ? (this.#slots[at + 1] ?? 0) : NO_ENTRY;
  }

  set(board: UltimateBoard, entry: Entry): void {
    const at = this.#indexOf(board);
    this.#slots[at] = board.check ^ board.inPlay;
    this.#slots[at + 1] = entry;
  }

  #indexOf({ hash, inPlay }: UltimateBoard): number {
    return 2 * ((hash ^ inPlay) & this.#mask);
  }
}

const CORRECTION_BITS = 12;

/** An error moves its correction by one part in this many, for each ply of the search that found it. */
const CORRECTION_DAMPING = 40;

/**
 * Correction history. The evaluation misjudges a box in play in much the same way wherever it comes up in one search,
 * as when its best spots lead to dangerous boxes. So the errors that the search finds there correct later estimates.
 */
export class Corrections {
  readonly #corrections = new Int32Array(2 ** CORRECTION_BITS);

  clear(): void {
    this.#corrections.fill(0);
  }

  get(board: UltimateBoard): number {
    return this.#corrections[this.#indexOf(board)] ?? 0;
  }

  learn(board: UltimateBoard, error: number, depth: number): void {
    this.#corrections[this.#indexOf(board)] = this.get(board) + (error * depth) / CORRECTION_DAMPING;
  }

  /** Multiplying by 2^32 over the golden ratio mixes all bits of the key into the highest ones (Fibonacci hashing). */
  #indexOf({ mover, inPlay, ply }: UltimateBoard): number {
    const key = ((mover.patterns[lowestCell(inPlay)] ?? 0) << 10) | (inPlay << 1) | (ply & 1);
    return Math.imul(key, 0x9e3779b1) >>> (32 - CORRECTION_BITS);
  }
}
