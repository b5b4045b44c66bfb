// A host gets copies in a shape of their own, so that it cannot harm a game and the stored format stays free to change.
import { type Game, isCloseReason } from '../games/game.js';
import type { EndInfo, GameInfo } from './types.js';

export const infoOf = (game: Game): GameInfo => ({
  id: game.id,
  guildId: game.guildId,
  channelId: game.channelId,
  variant: game.variant,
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
