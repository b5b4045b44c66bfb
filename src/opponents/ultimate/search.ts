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

/** How readily the search tries a move that it knows little about, for results that run from -1 to 1. */
const EXPLORATION = 1.2;

/** Most leaves are never worth a second look, so waiting before one gets children keeps the tree small. */
const VISITS_BEFORE_GROWTH = 4;

const PLAYOUTS_BETWEEN_CLOCK_READINGS = 256;

/** A move in the tree. Results are for the side that makes it: 1 is a win, -1 a loss. */
class Node {
  visits = 0;
  total = 0;
  /** The result with best play once that is certain to be a win or a loss, and 0 until then. */
  proven = 0;
  children: Node[] | undefined = undefined;

  constructor(readonly move: Move) {}
}

/** Monte Carlo tree search (UCT) that also proves wins and losses, where averages would only guess at them. */
export function searchTree(position: Position, budget: Budget, random: Random): { cell: Cell; playouts: number } {
  const deadline = performance.now() + budget.milliseconds;
  const start = new UltimateBoard();
  for (const cell of position.moves) start.play(moveOfCell(cell));

  // Shuffled, because a small budget may run out before every move has had a turn.
  const choices = shuffled(start.legalMoves(), random).map((move) => new Node(move));
  const root = new Node(0);
  root.children = choices;

  const board = new UltimateBoard();
  const dice = seededRandom(seedFrom(random));
  while (choices.length > 1 && !root.proven && root.visits < budget.playouts) {
    board.copyFrom(start);
    visit(root, board, dice);
    if (root.visits % PLAYOUTS_BETWEEN_CLOCK_READINGS === 0 && performance.now() >= deadline) break;
  }
  return { cell: cellOfMove(mostTrusted(choices, random).move), playouts: root.visits };
}

/** Plays one game through this node, whose move is already on the board, and notes the result on the way back. */
function visit(node: Node, board: UltimateBoard, random: Random): number {
  if (board.isWon) node.proven = 1;
  if (!node.children && node.visits >= VISITS_BEFORE_GROWTH && !board.isOver) {
    node.children = board.legalMoves().map((move) => new Node(move));
  }
  const result = node.children ? descend(node, node.children, board, random) : board.playOut(random);
  node.visits++;
  node.total += result;
  return result;
}

function descend(node: Node, replies: Node[], board: UltimateBoard, random: Random): number {
  const reply = mostPromising(replies, node.visits);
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
function mostPromising(moves: Node[], parentVisits: number): Node | undefined {
  const curiosity = EXPLORATION * Math.sqrt(Math.log(parentVisits));
  let best: Node | undefined;
  let bestBound = -Infinity;
  for (const move of moves) {
    if (move.visits === 0) return move;
    if (move.proven === -1) continue;
    const bound = move.total / move.visits + curiosity / Math.sqrt(move.visits);
    if (bound > bestBound) {
      best = move;
      bestBound = bound;
    }
  }
  return best;
}

/** A proof counts above all, then the attention that the search gave a move, then its results. */
function mostTrusted(moves: Node[], random: Random): Node {
  const soundest = highest(moves, (move) => move.proven);
  const mostVisited = highest(soundest, (move) => move.visits);
  const bestScoring = highest(mostVisited, (move) => move.total);
  return pick(bestScoring, random);
}
