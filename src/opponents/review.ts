// Reviews a whole game: who stood better after each move, and which moves turned it.
//
// The review goes backwards, one move at a step. What a move led to is then known already, so a step only has to find
// the best of the other moves, and a proof near the end of the game is carried towards its start. Each step is short and
// takes plain data, so that the worker threads can run the steps in between the moves of other games.

import { type Cell, type Mark, markOfPly } from '../rules/board.js';
import { legalMoves, outcomeOf, type Position, positionAfter, toMove } from '../rules/position.js';
import { type Evaluation, evaluationOf, explain, isSolved, type Reason, valueForMover } from './analysis.js';
import { popCount } from './bitboard.js';
import { seededRandom } from './random.js';
import { ranked } from './ranking.js';
import { EXPECTED, opposite, valueOfScore } from './score.js';
import { UltimateBoard } from './ultimate/board.js';
import { type SearchResult, searchUltimate } from './ultimate/search.js';

export interface Review {
  /** Who stood better after each move. */
  readonly evaluations: readonly Evaluation[];
  /** Every move that is proven to have made the result worse, and the largest of the estimated ones, in order of play. */
  readonly turningPoints: readonly TurningPoint[];
}

export interface TurningPoint {
  /** The move's index in the game. */
  readonly ply: number;
  readonly better: Cell;
  readonly reason: Reason | UltimateReason;
  /** If the move allowed or gave something, the opponent's move that takes the chance. */
  readonly reply?: Cell;
  /** How the game would have stood after the better move. */
  readonly had: Evaluation;
  /** How it stood after the move that was played. */
  readonly left: Evaluation;
  /** Whether both of those are proven, so that the move is certain to have changed the result with best play. */
  readonly isProven: boolean;
}

/** Ultimate also has `missedWin`, `allowedForcedWin` and `missedForcedWin`. `weakerMove` is for when no other fits. */
type UltimateReason = 'allowedWin' | 'gaveBoard' | 'missedBoard' | 'gaveFreeChoice' | 'weakerMove';

/** Every move gets a quick search. One that may have turned the game, or that may be solvable, gets a deep one too. */
const QUICK_NODES = 25_000;
const DEEP_NODES = 150_000;

/** The deep searches of one game share this many nodes, which bounds the time of a review. */
const SPARE_NODES = 2_500_000;

/** An estimated turning point costs at least this much of the expected result, which runs from -1 to 1. */
const TURNING_LOSS = 0.3;

const MAX_ESTIMATED_TURNING_POINTS = 4;

/** A game can also be lost a little at a time. Its turning points are then the worst of the loser's smaller slips. */
const SLIP_LOSS = 0.1;
const MAX_SLIPS = 2;

/** What is known of a position, for the side to move. A game that is over has no best move. */
interface Finding {
  readonly expected: number;
  readonly isProven: boolean;
  readonly cell?: Cell;
}

export interface ReviewStep {
  readonly position: Position;
  /** The move that was made there, and the finding for the position after it. The last position has none. */
  readonly played?: { readonly cell: Cell; readonly next: Finding };
  readonly spareNodes: number;
}

export interface ReviewStepResult {
  readonly finding: Finding;
  readonly turningPoint?: TurningPoint;
  readonly spareNodes: number;
}

/** The same game always gets the same review. `run` must call `takeReviewStep`, on whichever thread it likes. */
export async function reviewGame(
  game: Position,
  run: (step: ReviewStep) => Promise<ReviewStepResult>,
): Promise<Review> {
  const evaluations: Evaluation[] = [];
  const found: TurningPoint[] = [];
  let result = await run({ position: game, spareNodes: SPARE_NODES });
  for (const [ply, cell] of [...game.moves.entries()].reverse()) {
    const { finding: next, spareNodes } = result;
    const position = positionAfter(game.variant, game.moves.slice(0, ply));
    evaluations.unshift(evaluationOf(toMove(position), 0 - next.expected, next.isProven));
    result = await run({ position, played: { cell, next }, spareNodes });
    if (result.turningPoint) found.unshift(result.turningPoint);
  }

  return { evaluations, turningPoints: worthTelling(found, evaluations.at(-1)?.leader ?? null) };
}

function worthTelling(found: readonly TurningPoint[], leader: Mark | null): TurningPoint[] {
  const lossOf = ({ had, left }: TurningPoint): number => Math.abs(had.forX - left.forX);
  const isByLoser = ({ ply }: TurningPoint): boolean => leader !== null && markOfPly(ply) !== leader;
  const worstFirst = ranked(found, lossOf);
  const proven = found.filter(({ isProven }) => isProven);
  const estimated = worstFirst.filter((point) => !point.isProven && lossOf(point) >= TURNING_LOSS);
  const told = [...proven, ...estimated.slice(0, MAX_ESTIMATED_TURNING_POINTS)];
  const slips = told.some(isByLoser) ? [] : worstFirst.filter(isByLoser).slice(0, MAX_SLIPS);
  return found.filter((point) => told.includes(point) || slips.includes(point));
}

export const takeReviewStep = (step: ReviewStep): ReviewStepResult =>
  isSolved(step.position.variant) || outcomeOf(step.position) ? exactStep(step) : ultimateStep(step);

function exactStep({ position, played, spareNodes }: ReviewStep): ReviewStepResult {
  const finding = { expected: EXPECTED[valueForMover(position)], isProven: true };
  if (!played || finding.expected === -played.next.expected) return { finding, spareNodes };
  const explanation = explain(position, played.cell, opposite(valueOfScore(played.next.expected)));
  return { finding, turningPoint: { ...swingOf(position, finding, played.next), ...explanation }, spareNodes };
}

function ultimateStep({ position, played, spareNodes }: ReviewStep): ReviewStepResult {
  const search = (nodes: number): SearchResult =>
    searchUltimate(position, { nodes, except: played?.cell }, seededRandom(position.moves.length));
  if (!played) return { finding: search(DEEP_NODES), spareNodes };

  const { cell, next } = played;
  const actual = { cell, expected: 0 - next.expected, isProven: next.isProven };
  if (isProvenWin(actual) || legalMoves(position).length === 1) return { finding: actual, spareNodes };

  const gainOf = ({ expected }: Finding): number => expected - actual.expected;
  const quick = search(QUICK_NODES);
  const goesDeep = !quick.isProven && (actual.isProven || gainOf(quick) >= TURNING_LOSS) && spareNodes >= DEEP_NODES;
  const other = goesDeep ? search(DEEP_NODES) : quick;

  const best = other.expected > actual.expected ? other : actual;
  const isProven = isProvenWin(other) || (other.isProven && actual.isProven);
  return {
    finding: { cell: best.cell, expected: best.expected, isProven },
    turningPoint:
      gainOf(other) >= SLIP_LOSS
        ? { ...swingOf(position, other, next), better: other.cell, ...explainUltimate(position, cell, other, next) }
        : undefined,
    spareNodes: spareNodes - (goesDeep ? other.nodes : 0),
  };
}

const isProvenWin = ({ expected, isProven }: Finding): boolean => isProven && expected > 0;

const swingOf = (position: Position, better: Finding, next: Finding) => ({
  ply: position.moves.length,
  had: evaluationOf(toMove(position), better.expected, better.isProven),
  left: evaluationOf(toMove(position), 0 - next.expected, next.isProven),
  isProven: better.isProven && next.isProven,
});

/** The simplest difference between the move that was played and the better one. Each reason states a fact. */
function explainUltimate(
  { variant, moves }: Position,
  played: Cell,
  better: SearchResult,
  next: Finding,
): Pick<TurningPoint, 'reason' | 'reply'> {
  const after = (...cells: Cell[]): UltimateBoard => new UltimateBoard([...moves, ...cells]);
  const afterPlayed = after(played);
  const afterBetter = after(better.cell);
  if (afterBetter.isWon) return { reason: 'missedWin' };
  if (afterPlayed.hasWinInOne) {
    const reply = legalMoves(positionAfter(variant, [...moves, played])).find((cell) => after(played, cell).isWon);
    return { reason: 'allowedWin', reply };
  }

  const reply = next.cell;
  const replyWinsBox = reply !== undefined && after(played, reply).waiter.won !== afterPlayed.mover.won;
  if (replyWinsBox && !(afterBetter.mover.threatened & afterBetter.inPlay)) return { reason: 'gaveBoard', reply };
  if (popCount(afterBetter.waiter.won) > popCount(afterPlayed.waiter.won)) return { reason: 'missedBoard' };
  if (popCount(afterPlayed.inPlay) > 1 && popCount(afterBetter.inPlay) === 1)
    return { reason: 'gaveFreeChoice', reply };
  if (isProvenWin(next)) return { reason: 'allowedForcedWin', reply };
  return { reason: isProvenWin(better) ? 'missedForcedWin' : 'weakerMove' };
}
