// Whether a person may do something to a game. These functions are pure, and return a refusal for "no".
import { type Cell, type Coordinates, cellAt } from '../rules/board.js';
import { type Position, play } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { challengedIn, challengerOf, gameOf, type LiveGame, positionOf, takesSeats, turnOf } from './game.js';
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

/** A person has at most one seat among a channel's live games. */
function checkSeat(channelGames: readonly LiveGame[], userId: string): Refusal | undefined {
  const own = gameOf(channelGames.filter(takesSeats), userId);
  return own && { refused: 'alreadySeated', game: own };
}

/** `channelGames` are the channel's live games, oldest first, and `cap` is how many the channel may hold. */
export function checkStart(channelGames: readonly LiveGame[], game: LiveGame, cap: number): Refusal | undefined {
  if (channelGames.some(({ id }) => id === game.id)) return { refused: 'repeated' };
  if (!takesSeats(game)) return undefined;
  const placed = channelGames.filter(takesSeats);
  const newest = placed.at(-1);
  const isFull = newest !== undefined && placed.length >= cap;
  return (
    checkSeat(channelGames, challengerOf(game) ?? '') ??
    (isFull ? { refused: 'channelBusy', game: newest, cap } : undefined)
  );
}

export function checkJoin(channelGames: readonly LiveGame[], challenge: LiveGame, userId: string): Refusal | undefined {
  if (challengerOf(challenge) === userId) return refuse('ownInvitation');
  if ((challengedIn(challenge) ?? userId) !== userId) return refuse('notInvited');
  // A double click may have seated the person in this very game. The save notices that by the game's version.
  const otherGames = channelGames.filter(({ id }) => id !== challenge.id);
  return checkSeat(otherGames, userId);
}
