import { type Cell, type Mark, otherMark } from '../rules/board.js';
import { outcomeOf, positionAfter } from '../rules/position.js';
import { SECOND } from '../support/time.js';
import type { Actor } from './actor.js';
import type { EndedGame, Ending, Game, LiveGame, Token } from './game.js';

/** Discord takes an answer for three seconds, so by this time a board has arrived or never will. */
export const POSTING_MS = 4 * SECOND;

export const ended = (game: LiveGame, reason: Ending['reason'], winner: Mark | null, at: number): EndedGame => ({
  ...game,
  state: 'ended',
  ending: { reason, winner, at },
});

export const withFreshClock = (game: LiveGame, now: number): LiveGame => ({
  ...game,
  deadline: now + game.turnMs,
  unshown: false,
});

/** The game once its moves are `moves`, which must be legal. */
export function withMoves(game: LiveGame, moves: readonly Cell[], now: number): Game {
  const moved = withFreshClock({ ...game, moves }, now);
  const outcome = outcomeOf(positionAfter(game.variant, moves));
  return outcome ? ended(moved, outcome.winner ? 'line' : 'draw', outcome.winner, now) : moved;
}

/** Ends a game with no result. */
export const calledOff = (game: LiveGame, reason: 'aborted' | 'stopped', now: number): EndedGame =>
  ended(game, game.state === 'invited' ? 'cancelled' : reason, null, now);

/** Until both sides have moved there is nothing to lose. */
export const forfeited = (game: LiveGame, loser: Mark, reason: 'resignation' | 'timeout', now: number): EndedGame =>
  game.moves.length < 2 ? calledOff(game, 'aborted', now) : ended(game, reason, otherMark(loser), now);

/** Makes a message the game's board. A change that nobody had seen starts its clock only now. */
export function drawnOn(game: LiveGame, messageId: string, token: Token, now: number): LiveGame {
  const earlier = game.address.messageId === messageId ? game.address.tokens.slice(0, 1) : [];
  const seen = game.unshown ? withFreshClock(game, now) : game;
  return { ...seen, address: { messageId, tokens: [token, ...earlier] } };
}

export const tokenOf = (actor: Actor, now: number): Token => ({ value: actor.token, issuedAt: now });

export const beingPosted = (game: LiveGame, actor: Actor, now: number): LiveGame => ({
  ...game,
  posting: { token: tokenOf(actor, now), checkAt: now + POSTING_MS },
});

/** A click draws the game on the clicked message, and a typed command posts it anew. */
export const shownBy = (game: LiveGame, actor: Actor, now: number): LiveGame =>
  actor.messageId === null ? beingPosted(game, actor, now) : drawnOn(game, actor.messageId, tokenOf(actor, now), now);
