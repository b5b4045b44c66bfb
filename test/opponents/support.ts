import { explain, valueForMover } from '../../src/opponents/analysis.js';
import { chooseMove } from '../../src/opponents/choose.js';
import { pick, seededRandom } from '../../src/opponents/random.js';
import { opposite } from '../../src/opponents/score.js';
import { boxesInPlay, cellsOfBox } from '../../src/rules/board.js';
import { legalMoves, outcomeOf, play, positionAfter, startPosition, toMove } from '../../src/rules/position.js';
import { cellsOf } from '../support/boards.js';

const VALUES = { 1: 'win', 0: 'draw', [-1]: 'loss' };

/** Like `play`, but without checking again a move that came from `legalMoves`. */
const afterLegalMove = ({ variant, moves }, cell) => positionAfter(variant, [...moves, cell]);

/**
 * Returns a minimax that uses only the rules, so that it can check the solvers. Its results have the shape of
 * `analyse`.
 */
export function naiveMinimax(keyOf = (position) => cellsOf(position.board)) {
  const known = new Map();
  const scoreOfMove = (position, cell) => 0 - score(afterLegalMove(position, cell));
  const bestScore = (position) => {
    let best = -1;
    // No score is higher than a win, so the moves after one need no search.
    for (const cell of legalMoves(position)) if (best < 1) best = Math.max(best, scoreOfMove(position, cell));
    return best;
  };
  const score = (position) => {
    const key = keyOf(position);
    if (!known.has(key)) {
      const outcome = outcomeOf(position);
      if (outcome) known.set(key, outcome.winner ? (outcome.winner === toMove(position) ? 1 : -1) : 0);
      else known.set(key, bestScore(position));
    }
    return known.get(key);
  };
  return (position) => ({
    value: VALUES[score(position)],
    best: legalMoves(position).filter((cell) => scoreOfMove(position, cell) === score(position)),
  });
}

/** One position for each key that play can reach. */
export function reachable(variant, keyOf = (position) => cellsOf(position.board)) {
  const found = new Map([[keyOf(startPosition(variant)), startPosition(variant)]]);
  for (const position of found.values()) {
    for (const cell of legalMoves(position)) {
      const next = afterLegalMove(position, cell);
      const key = keyOf(next);
      if (!found.has(key)) found.set(key, next);
    }
  }
  return [...found.values()];
}

export const isUnfinished = (position) => !outcomeOf(position);

/** An unfinished position after this many plies of a game between two players of one level. */
export function positionAt(variant, plies, level, random) {
  let position = startPosition(variant);
  while (position.moves.length < plies) {
    const next = play(position, chooseMove(position, level, random));
    position = isUnfinished(next) ? next : startPosition(variant);
  }
  return position;
}

/** An unfinished position of vanishing after this many plies, reached by random moves that do not end the game. */
export function vanishingAt(plies, random) {
  let position = startPosition('vanishing');
  while (position.moves.length < plies) {
    const onward = legalMoves(position).map((cell) => play(position, cell));
    position = pick(onward.filter(isUnfinished), random);
  }
  return position;
}

/** The final position of a game between two levels. */
export function playOut(from, levels, random) {
  let position = from;
  while (isUnfinished(position)) position = play(position, chooseMove(position, levels[toMove(position)], random));
  return position;
}

/** The moves that a level makes when asked many times. */
export function sample(position, level, times, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: times }, () => chooseMove(position, level, random));
}

export const distinct = (cells) => [...new Set(cells)].sort((a, b) => a - b);

export const shareOf = (cells, wanted) => cells.filter((cell) => wanted.includes(cell)).length / cells.length;

/** An unfinished position of ultimate with at most this many free cells in open small boards, reached by random play. */
export function ultimateEnding(cells, random) {
  const cellsLeft = ({ board }) =>
    boxesInPlay(board, undefined)
      .flatMap(cellsOfBox)
      .filter((cell) => !board[cell]).length;
  let position = startPosition('ultimate');
  while (cellsLeft(position) > cells) {
    const next = afterLegalMove(position, pick(legalMoves(position), random));
    position = isUnfinished(next) ? next : startPosition('ultimate');
  }
  return position;
}

/** On ultimate, the last move decides where the next may be made. */
export const ultimateMinimax = () =>
  naiveMinimax(({ board, moves }) => `${cellsOf(board)} ${boxesInPlay(board, moves.at(-1))}`);

/** Every move of a solved game that gave up a win or a draw. It goes forwards, and so can check a review, which does not. */
export const mistakesIn = ({ variant, moves }) =>
  moves.flatMap((played, ply) => {
    const before = positionAfter(variant, moves.slice(0, ply));
    const had = valueForMover(before);
    const left = opposite(valueForMover(afterLegalMove(before, played)));
    return left === had ? [] : [{ ply, had, left, ...explain(before, played, left) }];
  });
