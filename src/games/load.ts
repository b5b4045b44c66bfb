import type { Actor } from './actor.js';
import { type Game, gameOf, type LiveGame } from './game.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { type Change, unchanged } from './save.js';
import type { GameService } from './service.js';
import { endIfOverdue } from './timeouts.js';

/** Tells a game that can be acted on from the other results of `loadGame`, which are ready answers. */
export const isLive = (loaded: LiveGame | Change | Refusal): loaded is LiveGame => 'state' in loaded;

/**
 * Loads the game that a button names or, for a typed command, the person's own game in this channel. If the game has
 * ended, or its time has run out, nothing can be done to it, and the result is a change that only shows it.
 */
export async function loadGame(service: GameService, actor: Actor, id?: string): Promise<LiveGame | Change | Refusal> {
  const found = id === undefined ? await findOwnGame(service, actor) : await findGame(service, actor, id);
  if (isRefusal(found)) return found;
  const game = found.state === 'ended' ? found : await endIfOverdue(service, found);
  return game.state === 'ended' ? unchanged(game) : game;
}

/** Finds the live or finished game that a button names. */
export async function findGame({ store }: GameService, actor: Actor, id: string): Promise<Game | Refusal> {
  const game = await store.games.get(id);
  if (game?.channelId !== actor.channelId) return refuse('unknownGame');
  return game.lastInteractionId === actor.id ? { refused: 'repeated' } : game;
}

async function findOwnGame({ store }: GameService, actor: Actor): Promise<LiveGame | Refusal> {
  const games = await store.games.inChannel(actor.channelId);
  // This is asked after the games were read, so that it cannot miss a command whose effect they already show.
  if (await store.commands.has(actor.id)) return { refused: 'repeated' };
  return gameOf(games, actor.userId) ?? refuse(games.length > 0 ? 'noSeat' : 'noGame');
}
