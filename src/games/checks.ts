// Whether a person may make a move. These functions are pure, and return a refusal for "no".
import { type Cell, type Coordinates, cellAt } from '../rules/board.js';
import { type Position, play } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { type LiveGame, positionOf, turnOf } from './game.js';
import { type Refusal, refuse } from './refusal.js';

export function checkTurn(game: LiveGame, userId: string): Refusal | undefined {
  if (game.state === 'invited') return refuse('notBegun');
  return game.players[turnOf(game)] === userId ? undefined : refuse('notYourTurn');
}

/** Returns the position after the person's move, if the move is theirs to make and is legal. */
export function checkMove(game: LiveGame, userId: string, where: Cell | Coordinates): Position | Refusal {
  const refusal = checkTurn(game, userId);
  if (refusal) return refusal;
  const { size } = rulesOf(game.variant);
  const cell = typeof where === 'number' ? where : cellAt(where, size);
  const position = cell === undefined ? 'offBoard' : play(positionOf(game), cell);
  if (position === 'cellTaken' || position === 'wrongBox') return refuse(position);
  return typeof position === 'string' ? { refused: 'offBoard', size } : position;
}
