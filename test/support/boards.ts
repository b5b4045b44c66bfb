import fc from 'fast-check';
import { legalMoves, play, startPosition } from '../../src/rules/position.js';
import { VARIANTS } from '../../src/rules/variants.js';

/** The position after these moves, each of which must be legal. */
export function after(variant, moves) {
  return moves.reduce((position, cell) => {
    const next = play(position, cell);
    if (typeof next === 'string') throw new Error(`${cell} after ${position.moves}: ${next}`);
    return next;
  }, startPosition(variant));
}

export const cellsOf = (board) => board.map((mark) => mark ?? '.').join('');

/** Reachable positions, finished ones among them. */
export const anyPosition = (variants = VARIANTS) =>
  fc.tuple(fc.constantFrom(...variants), fc.array(fc.nat(), { maxLength: 81, size: 'max' })).map(([variant, choices]) =>
    choices.reduce((position, choice) => {
      const moves = legalMoves(position);
      return moves.length > 0 ? play(position, moves[choice % moves.length]) : position;
    }, startPosition(variant)),
  );
