// Estimates the result of a position of ultimate without playing a move. It takes three steps:
//
// 1. A side's *strength* in a box is about its chance of winning that box, from 0 to 1.
// 2. A side's *prospect* is the sum, over the eight lines of boxes, of the product of its three strengths.
// 3. The *initiative* tilts the two prospects by what is about to happen, such as where the mover can send the opponent.
//
// The weights are in weights.json. scripts/fit-weights.ts fits them to games that the engine plays against itself.

import { type Bitboard, hasLine, lowestCell, popCount, withoutLowest } from '../bitboard.js';
import { ALL_NINE, completing, LINES_OF_NINE, patternOf, type UltimateBoard } from './board.js';

/** Each weight is a list, which is indexed by the fact that its comment names. A pair of counts is indexed by `pair`. */
export type Weights = Record<
  /** Strength, for each line of a box that is open to the side: its marks in that line. */
  | 'ownLine'
  /** Strength, for each line that is open to the other side: that side's marks in it. */
  | 'otherLine'
  /** Strength: the spots that win the box for the side, and for the other side. */
  | 'winningSpots'
  /** Strength: the free spots of the box. */
  | 'freeSpots'
  /** How far the mover's strength rises in a box in play: the best destination of the spots that win the box. */
  | 'gain'
  /** How much of the waiter's strength remains in that box, by the same index. */
  | 'remainder'
  /** Initiative of a free choice: the open boxes. */
  | 'freeChoice'
  /** Initiative in a single box: the best destination of its spots. */
  | 'destination'
  /** Initiative in a single box: its safe spots that send to a box which the mover threatens, and its other safe spots. */
  | 'safeSpots'
  /** Initiative: each side's boxes in which one mark wins the game. */
  | 'decisive'
  /** Initiative: each side's boxes that it could still win, and that would complete a line. */
  | 'lastBoxes'
  /** How likely a draw is: the open boxes. */
  | 'draw',
  number[]
>;

/** Where the best of some spots sends the opponent, from the worst for the mover to the best. */
const DESTINATION = { noSpot: 0, losesGame: 1, freeChoice: 2, givesBox: 3, safe: 4 };

/** `gain` and `remainder` have a second set of weights for a free choice, in which only one of the boxes gets the move. */
const WITH_FREE_CHOICE = 5;

const COUNT = Uint8Array.from({ length: ALL_NINE + 1 }, (_, bits) => popCount(bits));

const count = (bits: Bitboard): number => COUNT[bits] ?? 0;

/** One index for the sizes of two sets, each counted as none, one or several. */
const pair = (first: Bitboard, second: Bitboard): number => 3 * Math.min(2, count(first)) + Math.min(2, count(second));

// The search evaluates millions of positions a second, so the two sides' strengths go into arrays that are reused.
const mine = new Float64Array(9);
const theirs = new Float64Array(9);

export class Evaluator {
  readonly #weights: Weights;
  /** The strength of every pattern that a box can have. */
  readonly #strengths = new Float32Array(3 ** 9);

  constructor(weights: Weights) {
    this.#weights = weights;
    for (let own = 0; own <= ALL_NINE; own++) {
      for (let other = 0; other <= ALL_NINE; other++) {
        if (!(own & other)) this.#strengths[patternOf(own, other)] = strengthOf(own, other, weights);
      }
    }
  }

  /** The expected result for the side to move, if a loss counts -1, a win 1, and a draw `drawResult`. */
  evaluate(board: UltimateBoard, drawResult = 0): number {
    this.#findStrengths(board);
    const initiative = this.#initiativeOf(board);
    const tilt = initiative > 0 ? 1 + initiative : 1 / (1 - initiative);
    // These three are the odds of a win, a loss and a draw.
    const win = (prospectOf(mine) * tilt) ** 2;
    const loss = (prospectOf(theirs) / tilt) ** 2;
    const draw = (this.#weights.draw[count(board.open)] ?? 0) ** 2;
    return (win - loss + draw * drawResult) / (win + loss + draw);
  }

  #findStrengths(board: UltimateBoard): void {
    const { mover, waiter, inPlay } = board;
    for (let box = 0; box < 9; box++) {
      mine[box] = this.#strengths[mover.patterns[box] ?? 0] ?? 0;
      theirs[box] = this.#strengths[waiter.patterns[box] ?? 0] ?? 0;
    }

    // The mover is stronger in the box in play. With a free choice, only the boxes that it can win at once count.
    const isFree = count(inPlay) > 1;
    for (let boxes = isFree ? mover.threatened : inPlay; boxes !== 0; boxes = withoutLowest(boxes)) {
      const box = lowestCell(boxes);
      const winningSpots = completing(mover.marks[box] ?? 0) & board.freeSpots(box);
      const index = bestDestination(board, winningSpots) + (isFree ? WITH_FREE_CHOICE : 0);
      const strength = mine[box] ?? 0;
      mine[box] = strength + strength * (1 - strength) * (this.#weights.gain[index] ?? 0);
      theirs[box] = (theirs[box] ?? 0) * (this.#weights.remainder[index] ?? 0);
    }
  }

  /** This is above 0 if it favours the side to move. */
  #initiativeOf(board: UltimateBoard): number {
    const { mover, waiter, open, inPlay } = board;
    const { decisive, lastBoxes, freeChoice, destination, safeSpots } = this.#weights;
    const threats =
      (decisive[pair(mover.decisive, waiter.decisive)] ?? 0) +
      (lastBoxes[pair(completing(mover.won) & mover.possible, completing(waiter.won) & waiter.possible)] ?? 0);
    if (count(inPlay) > 1) return threats + (freeChoice[count(open)] ?? 0);

    const spots = board.freeSpots(lowestCell(inPlay));
    const safe = spots & open & ~waiter.threatened;
    const choices = safeSpots[pair(safe & mover.threatened, safe & ~mover.threatened)] ?? 0;
    return threats + choices + (destination[bestDestination(board, spots)] ?? 0);
  }
}

function strengthOf(own: Bitboard, other: Bitboard, weights: Weights): number {
  if (hasLine(own, LINES_OF_NINE)) return 1;
  if (hasLine(other, LINES_OF_NINE) || !hasLine(ALL_NINE & ~other, LINES_OF_NINE)) return 0;
  const free = ALL_NINE & ~(own | other);
  let sum = weights.freeSpots[count(free)] ?? 0;
  sum += weights.winningSpots[pair(completing(own) & free, completing(other) & free)] ?? 0;
  for (const line of LINES_OF_NINE) {
    if (!(line & other)) sum += weights.ownLine[count(line & own)] ?? 0;
    if (!(line & own)) sum += weights.otherLine[count(line & other)] ?? 0;
  }
  return 1 / (1 + Math.exp(-sum));
}

/** A spot's bit is also the bit of the box to which it sends the opponent. */
function bestDestination({ open, waiter }: UltimateBoard, spots: Bitboard): number {
  if (spots & open & ~waiter.threatened) return DESTINATION.safe;
  if (spots & open & ~waiter.decisive) return DESTINATION.givesBox;
  if (spots === 0) return DESTINATION.noSpot;
  return waiter.decisive ? DESTINATION.losesGame : DESTINATION.freeChoice;
}

/** The eight lines are written out, because a loop over them would slow the whole search. */
function prospectOf(strengths: Float64Array): number {
  const a = strengths[0] ?? 0;
  const b = strengths[1] ?? 0;
  const c = strengths[2] ?? 0;
  const d = strengths[3] ?? 0;
  const e = strengths[4] ?? 0;
  const f = strengths[5] ?? 0;
  const g = strengths[6] ?? 0;
  const h = strengths[7] ?? 0;
  const i = strengths[8] ?? 0;
  const rows = a * b * c + d * e * f + g * h * i;
  const columns = a * d * g + b * e * h + c * f * i;
  return rows + columns + a * e * i + c * e * g;
}
