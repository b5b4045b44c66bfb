// Finds a move in ultimate by alpha-beta search, one ply deeper each time, until its budget is spent.

import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { type Random, shuffled } from '../random.js';
import { ranked } from '../ranking.js';
import { CELL_COUNT, type PackedMove, UltimateBoard, unpackMove } from './board.js';
import { Evaluator } from './evaluation.js';
import {
  AT_LEAST,
  AT_MOST,
  Corrections,
  depthOf,
  entryOf,
  MoveOrder,
  moveOf,
  NO_ENTRY,
  scoreOf,
  settles,
  TranspositionTable,
} from './tables.js';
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
const LEAD_PER_PLY = 700;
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
  readonly #corrections = new Corrections();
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
    this.#corrections.clear();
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
    const mayBeCutShort = depth <= FUTILITY_DEPTH && beta - alpha === 1 && !isDecided(beta);
    const estimate = mayBeCutShort ? this.#estimate() : 0;
    if (mayBeCutShort) {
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

    // The score is only a bound, so it shows an error only if the estimate lies on the wrong side of it.
    const wasMisjudged = mayBeCutShort && !isDecided(best) && (best >= beta ? best > estimate : best < estimate);
    if (wasMisjudged) this.#corrections.learn(board, best - estimate, plies);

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
    const estimate = (this.#evaluator.evaluate(this.#board, this.#drawScore / SCALE) * SCALE) | 0;
    return Math.max(-SCALE, Math.min(SCALE, estimate + this.#corrections.get(this.#board)));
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
