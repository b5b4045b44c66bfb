// Finds a move in ultimate by alpha-beta search, one ply deeper each time, until its budget is spent.

import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { lowestCell, withoutLowest } from '../bitboard.js';
import { type Random, ranked, shuffled } from '../random.js';
import { CELL_COUNT, completing, MOVE_RANGE, type PackedMove, UltimateBoard, unpackMove } from './board.js';
import { Evaluator } from './evaluation.js';
import weights from './weights.json' with { type: 'json' };

/** A search stops at whichever limit comes first. Only the clock can make two runs differ. */
export interface Budget {
  /** How many positions the search may visit. */
  readonly nodes: number;
  readonly milliseconds?: number;
}

export interface SearchOptions extends Budget {
  /** The most plies to look ahead. */
  readonly depth?: number;
  /** Each move's expected result gets a random bonus of up to this much, so a move that is nearly best may be chosen. */
  readonly noise?: number;
  /** A draw counts as a result this far below 0 for the side that searches, in `expected` too, so it plays for a win. */
  readonly contempt?: number;
  /** A move to leave out. It must not be the only one. */
  readonly except?: Cell;
}

/** A search's options, cut down to a limit. */
export const limitedTo = (options: SearchOptions, limit?: Budget): SearchOptions =>
  limit ? { ...options, ...limit, nodes: Math.min(options.nodes, limit.nodes) } : options;

export interface SearchResult {
  readonly cell: Cell;
  /** The expected result of the move for the side that makes it, from -1 for a loss to 1 for a win. */
  readonly expected: number;
  /** Whether `expected` is the exact result with best play, and no other move that was searched has a better one. */
  readonly isProven: boolean;
  readonly nodes: number;
}

// A score is a whole number for the side to move. An estimate is an expected result times `SCALE`. A game that is won
// after n plies in all scores `WON - n`, so the search prefers quick wins and slow losses.
const SCALE = 10_000;
const WON = 30_000;

const isWin = (score: number): boolean => score > 2 * SCALE;
const isDecided = (score: number): boolean => isWin(Math.abs(score));

/** The depth of a score that rests on no estimate, and so holds however deep one looks. */
const TO_THE_END = 63;

/** Within this many plies of the horizon, a position whose estimate is far outside the window is cut short. */
const FUTILITY_DEPTH = 4;
const LEAD_PER_PLY = 600;
const DEFICIT_PER_PLY = 1200;

const NODES_BETWEEN_CLOCK_READINGS = 4096;

interface Candidate {
  readonly move: PackedMove;
  readonly bonus: number;
  /** For any candidate but the first, this is only an upper bound. */
  score: number;
}

/** Its tables take a few milliseconds to build, so a thread makes one searcher on first need and keeps it. */
let searcher: Searcher | undefined;

/** The best move that the budget finds in an unfinished position. */
export function searchUltimate(position: Position, options: SearchOptions, random: Random): SearchResult {
  searcher ??= new Searcher(new Evaluator(weights));
  return searcher.search(position, options, random);
}

class Searcher {
  readonly #evaluator: Evaluator;
  readonly #table = new TranspositionTable();
  readonly #order = new MoveOrder();
  #board = new UltimateBoard();
  #nodes = 0;
  #nodeLimit = 0;
  #deadline = 0;
  #nextBudgetCheck = 0;
  #isStopped = false;
  /** How often an estimate has been used. A part of the search that leaves this count unchanged is a proof. */
  #estimates = 0;
  /** The score of a draw for X, who moves on the even plies. */
  #drawForX = 0;

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
  }

  /** Iterative deepening: each pass leaves behind the best moves, and trying those first makes the next pass cheap. */
  search(position: Position, options: SearchOptions, random: Random): SearchResult {
    const { depth: maxDepth = TO_THE_END - 1, noise = 0, except } = options;
    this.#reset(position, options);
    const moves = this.#board.legalMoves().filter((move) => unpackMove(move) !== except);
    const candidates = shuffled(moves, random).map((move) => ({
      move,
      bonus: Math.floor(random() * noise * SCALE),
      score: 0,
    }));

    for (let depth = 1; ; depth++) {
      const estimatesBefore = this.#estimates;
      this.#rank(candidates, depth);
      // A pass that was stopped may have found that its first move loses, and not yet have found a better one.
      const best = candidates.find(({ score }) => !isWin(-score)) ?? candidates[0];
      if (!best) throw new RangeError('There is no move to make.');
      const isProven = isDecided(best.score) || (!this.#isStopped && this.#estimates === estimatesBefore);
      if (isProven || this.#isStopped || depth >= maxDepth) {
        const expected = isDecided(best.score) ? Math.sign(best.score) : best.score / SCALE;
        return { cell: unpackMove(best.move), expected, isProven, nodes: this.#nodes };
      }
    }
  }

  /** Nothing is kept from an earlier search, so that a move depends only on the position and the random numbers. */
  #reset({ moves }: Position, { nodes, milliseconds = Infinity, contempt = 0 }: SearchOptions): void {
    this.#board = new UltimateBoard(moves);
    this.#drawForX = Math.round((moves.length % 2 === 0 ? -contempt : contempt) * SCALE) | 0;
    this.#table.clear(nodes);
    this.#order.clear();
    this.#nodes = this.#estimates = this.#nextBudgetCheck = 0;
    this.#nodeLimit = nodes;
    this.#deadline = performance.now() + milliseconds;
    this.#isStopped = false;
  }

  /** Scores the candidates to a depth, and moves the best to the front. */
  #rank(candidates: Candidate[], depth: number): void {
    let best = -WON;
    for (const [index, candidate] of candidates.entries()) {
      const toBeat = isDecided(best) ? best : best - candidate.bonus;
      this.#board.play(candidate.move);
      let score = this.#probe(index, depth, toBeat, WON);
      const isPromising = score > toBeat && !this.#isStopped;
      if (isPromising) score = 0 - this.#scorePosition(depth - 1, -WON, 0 - toBeat);
      this.#board.undo(candidate.move);

      // A move that has passed its probe is probably the best, even if no time was left to learn by how much.
      if (this.#isStopped ? isPromising : score > toBeat) candidates.unshift(...candidates.splice(index, 1));
      if (this.#isStopped) return;
      candidate.score = score;
      if (score > toBeat) best = isDecided(score) ? score : score + candidate.bonus;
    }
    // The first pass has a real score for every move. Later ones have mostly bounds, which would make a worse order.
    if (depth === 1) candidates.push(...ranked(candidates.splice(1), ({ score }) => score));
  }

  /**
   * Asks cheaply whether the move that was just played can beat `alpha`; only then does it need a full search. The first
   * move is expected to. A later one is searched with a null window (principal variation search), and the later it
   * comes, the less deeply (late move reductions).
   */
  #probe(index: number, depth: number, alpha: number, beta: number): number {
    if (index === 0 || depth === 1) return WON;
    const reduction = REDUCTIONS[depth * CELL_COUNT + index] ?? 0;
    const score = reduction > 0 ? 0 - this.#scorePosition(depth - 1 - reduction, -1 - alpha, 0 - alpha) : WON;
    return score > alpha && beta - alpha > 1 ? 0 - this.#scorePosition(depth - 1, -1 - alpha, 0 - alpha) : score;
  }

  /** Negamax. A score between `alpha` and `beta` is exact for this depth; any other is only a bound. */
  #scorePosition(depth: number, alpha: number, beta: number): number {
    const board = this.#board;
    const { mover, waiter } = board;
    this.#nodes++;
    if (board.isWon) return board.ply - WON;
    if (board.hasWinInOne) return WON - board.ply - 1;
    // A side with no line left can at best draw. If that holds for both, the game is drawn, however many spots are free.
    const draw = this.#drawScore;
    if ((beta <= draw || !mover.canStillWin) && !waiter.canStillWin) return draw;
    if (alpha >= draw && !mover.canStillWin) return draw;
    if (depth <= 0) return this.#estimate();
    if (this.#isOutOfBudget()) return 0;

    const entry = this.#table.get(board);
    if (settles(entry, depth, alpha, beta)) {
      if (depthOf(entry) < TO_THE_END) this.#estimates++;
      return scoreOf(entry);
    }

    const estimatesBefore = this.#estimates;
    let plies = depth;
    if (depth <= FUTILITY_DEPTH && beta - alpha === 1 && !isDecided(beta)) {
      const estimate = this.#estimate();
      if (estimate - LEAD_PER_PLY * depth >= beta) return estimate;
      if (estimate + DEFICIT_PER_PLY * depth <= alpha && --plies === 0) return estimate;
    }

    let best = -WON;
    let bestMove = moveOf(entry);
    const count = this.#order.list(board, bestMove);
    for (let index = 0; index < count && best < beta; index++) {
      const move = this.#order.pick(board, index, count);
      const toBeat = Math.max(alpha, best);
      board.play(move);
      let score = this.#probe(index, plies, toBeat, beta);
      if (score > toBeat) score = 0 - this.#scorePosition(plies - 1, 0 - beta, 0 - toBeat);
      board.undo(move);
      if (this.#isStopped) return 0;
      // A score below the window is only a bound, which is too little reason to forget an earlier search's best move.
      if (score > (entry === NO_ENTRY ? best : toBeat)) bestMove = move;
      if (score >= beta) this.#order.reward(board, index, plies);
      best = Math.max(best, score);
    }

    const isProof =
      this.#estimates === estimatesBefore || (isWin(best) && best >= beta) || (isWin(-best) && best <= alpha);
    const bound = (best > alpha ? AT_LEAST : 0) | (best < beta ? AT_MOST : 0);
    this.#table.set(board, entryOf(best, bound, isProof ? TO_THE_END : plies, bestMove));
    return best;
  }

  get #drawScore(): number {
    return this.#board.ply % 2 === 0 ? this.#drawForX : 0 - this.#drawForX;
  }

  #estimate(): number {
    this.#estimates++;
    return (this.#evaluator.evaluate(this.#board, this.#drawScore / SCALE) * SCALE) | 0;
  }

  #isOutOfBudget(): boolean {
    if (this.#nodes < this.#nextBudgetCheck) return false;
    this.#isStopped ||= this.#nodes >= this.#nodeLimit || performance.now() >= this.#deadline;
    if (!this.#isStopped) this.#nextBudgetCheck = Math.min(this.#nodeLimit, this.#nodes + NODES_BETWEEN_CLOCK_READINGS);
    return this.#isStopped;
  }
}

/** By how many plies a move's search is shortened, for each depth and each place in the order of moves. */
const REDUCTIONS = Uint8Array.from({ length: TO_THE_END * CELL_COUNT }, (_, at) => {
  const depth = Math.floor(at / CELL_COUNT);
  return depth < 3 ? 0 : Math.min(depth - 1, 0.5 + 0.7 * Math.log(depth) * Math.log((at % CELL_COUNT) + 1));
});

const PRIORITY = {
  remembered: 1_000_000,
  winsBox: 3000,
  blocks: 1000,
  givesBox: -2000,
  givesChoice: -3000,
  loses: -20_000,
};

/** A move's history stays between this and its negative. */
const HISTORY_LIMIT = 2048;

/** Hands out a position's moves with the likeliest best first, because alpha-beta stops at the first good enough one. */
class MoveOrder {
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
    const step = Math.min(8 * depth * depth, HISTORY_LIMIT / 2);
    for (let tried = 0; tried <= index; tried++) {
      const at = 2 * ((this.#lists[ply * CELL_COUNT + tried] ?? 0) & 255) + (ply & 1);
      const history = this.#history[at] ?? 0;
      this.#history[at] = history + (tried === index ? step : -step) - (history * step) / HISTORY_LIMIT;
    }
  }
}

/** What a search found out about a position, in 32 bits: the score, its bound, its depth, and the best move. */
type Entry = number;

const AT_LEAST = 1;
const AT_MOST = 2;

/** It bounds nothing, and its move is not a legal one. */
const NO_ENTRY: Entry = 255;

const entryOf = (score: number, bound: number, depth: number, move: PackedMove): Entry =>
  (score << 16) | (bound << 14) | (depth << 8) | move;
const scoreOf = (entry: Entry): number => entry >> 16;
const boundOf = (entry: Entry): number => (entry >> 14) & 3;
const depthOf = (entry: Entry): number => (entry >> 8) & 63;
const moveOf = (entry: Entry): PackedMove => entry & 255;

/** Whether an entry answers a search of this depth and window. */
function settles(entry: Entry, depth: number, alpha: number, beta: number): boolean {
  const score = scoreOf(entry);
  const needed = (score > alpha ? AT_LEAST : 0) | (score < beta ? AT_MOST : 0);
  return depthOf(entry) >= depth && (boundOf(entry) & needed) === needed;
}

/** 2^16 slots of eight bytes make 512 kB. */
const MAX_SLOTS = 2 ** 16;

/** Remembers positions that were searched, by their hash. A new entry replaces whatever was in its slot. */
class TranspositionTable {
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
