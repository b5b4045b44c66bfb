// A host gets copies in a shape of their own, so that it cannot harm a game and the stored format stays free to change.
import { type Game, isCloseReason, type LiveGame } from '../games/game.js';
import type { EndInfo, GameInfo, GameStatus, LiveStatus } from './types.js';

export const infoOf = (game: Game): GameInfo => ({
  id: game.id,
  guildId: game.guildId,
  channelId: game.channelId,
  variant: game.variant,
  pace: game.pace,
  difficulty: game.level,
  players: { ...game.players },
  moves: [...game.moves],
  rematchOf: game.rematchOf,
  data: structuredClone(game.data),
});

/** `undefined` unless the game began and has ended. */
export function endInfoOf(game: Game): EndInfo | undefined {
  if (game.state !== 'ended' || isCloseReason(game.ending.reason)) return undefined;
  return { ...infoOf(game), reason: game.ending.reason, winner: game.ending.winner, hinted: game.hinted };
}

export function liveStatusOf(game: LiveGame): LiveStatus {
  return { ...infoOf(game), state: game.state, deadline: game.deadline, messageId: game.message.id };
}

export function statusOf(game: Game): GameStatus {
  if (game.state !== 'ended') return liveStatusOf(game);
  const info = { ...infoOf(game), messageId: game.message.id };
  const { reason, winner } = game.ending;
  return isCloseReason(reason)
    ? { ...info, state: 'closed', reason }
    : { ...info, state: 'ended', reason, winner, hinted: game.hinted };
}
