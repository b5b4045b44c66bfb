import type { Actor } from './actor.js';
import { gameOf } from './game.js';
import { refuse } from './refusal.js';
import { type ActionResult, save } from './save.js';
import type { GameService } from './service.js';

/** Posts the person's own game as a new message, or else the channel's newest game. */
export async function repost(service: GameService, actor: Actor): ActionResult {
  const games = await service.store.games.inChannel(actor.channelId);
  const game = gameOf(games, actor.userId) ?? games.at(-1);
  if (!game) return refuse('noGame');
  if (game.lastInteractionId === actor.id) return { refused: 'repeated' };
  return (await save(service, game, game, actor)) ?? repost(service, actor);
}
