import type { Cell } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { pick, type Random, seededRandom, seedFrom, shuffled } from '../random.js';
import { highest } from '../ranking.js';
import { cellOfMove, type Move, moveOfCell, UltimateBoard } from './board.js';

/** A search stops at whichever limit comes first. */
export interface Budget {
  readonly playouts: number;
  readonly milliseconds: number;
}

/**
 * The exploration constant of UCT, for results from -1 to 1. A higher one spends more playouts on rarely visited moves.
 */
const EXPLORATION = 1.2;

/** A leaf gets children only after this many visits. Most leaves never get that many, so the tree stays small. */
const VISITS_BEFORE_EXPANSION = 4;

const PLAYOUTS_BETWEEN_CLOCK_READINGS = 256;

/** A node of the search tree. Its results are for the side that makes `move`: 1 is a win, and -1 a loss. */
class Node {
  visits = 0;
  total = 0;
  /** This is 1 once the move is proven to win, -1 once it is proven to lose, and 0 until then. */
  proven = 0;
  children: Node[] | undefined = undefined;

  constructor(readonly move: Move) {}
}

/**
 * Chooses a move on ultimate by Monte Carlo tree search (UCT). It also proves wins and losses (MCTS-Solver), which
 * averages of playouts would only estimate.
 */
export function searchTree(position: Position, budget: Budget, random: Random): { cell: Cell; playouts: number } {
  const deadline = performance.now() + budget.milliseconds;
  const start = new UltimateBoard();
  for (const cell of position.moves) start.play(moveOfCell(cell));

  // The moves are shuffled because a small budget may run out before each has been tried.
  const choices = shuffled(start.legalMoves(), random).map((move) => new Node(move));
  const root = new Node(0);
  root.children = choices;

  const board = new UltimateBoard();
  const playoutRandom = seededRandom(seedFrom(random));
  while (choices.length > 1 && !root.proven && root.visits < budget.playouts) {
    board.copyFrom(start);
    visit(root, board, playoutRandom);
    if (root.visits % PLAYOUTS_BETWEEN_CLOCK_READINGS === 0 && performance.now() >= deadline) break;
  }
  return { cell: cellOfMove(finalChoice(choices, random).move), playouts: root.visits };
}

/** Runs one playout through this node, whose move is already on the board, and backpropagates the result. */
function visit(node: Node, board: UltimateBoard, random: Random): number {
  if (board.isWon) node.proven = 1;
  if (!node.children && node.visits >= VISITS_BEFORE_EXPANSION && !board.isOver) {
    node.children = board.legalMoves().map((move) => new Node(move));
  }
  const result = node.children ? descend(node, node.children, board, random) : board.playOut(random);
  node.visits++;
  node.total += result;
  return result;
}

function descend(node: Node, replies: Node[], board: UltimateBoard, random: Random): number {
  const reply = selectChild(replies, node.visits);
  if (!reply) {
    node.proven = 1;
    return 1;
  }
  board.play(reply.move);
  const result = 0 - visit(reply, board, random);
  if (reply.proven === 1) node.proven = -1;
  return result;
}

/** The move with the best upper confidence bound, or none if every move is proven to lose. */
function selectChild(moves: Node[], parentVisits: number): Node | undefined {
  const exploration = EXPLORATION * Math.sqrt(Math.log(parentVisits));
  let best: Node | undefined;
  let bestBound = -Infinity;
  for (const move of moves) {
    if (move.visits === 0) return move;
    if (move.proven === -1) continue;
    const bound = move.total / move.visits + exploration / Math.sqrt(move.visits);
    if (bound > bestBound) {
      best = move;
      bestBound = bound;
    }
  }
  return best;
}

/** Chooses the move to play: by proven result first, then by number of visits, then by total result. */
function finalChoice(moves: Node[], random: Random): Node {
  const bestProven = highest(moves, (move) => move.proven);
  const mostVisited = highest(bestProven, (move) => move.visits);
  const bestScoring = highest(mostVisited, (move) => move.total);
  return pick(bestScoring, random);
}
