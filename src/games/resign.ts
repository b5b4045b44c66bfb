import type { Actor } from './actor.js';
import { gameOf, markOf } from './game.js';
import { calledOff, forfeited } from './lifecycle.js';
import { isLive, loadGame } from './load.js';
import { type Refusal, refuse } from './refusal.js';
import { type ActionResult, save } from './save.js';
import type { GameService } from './service.js';

/** Gives up the game that a button names or, with no id, the person's own. That also withdraws a challenge. */
export async function resignGame(service: GameService, actor: Actor, gameId?: string): ActionResult {
  const game = await loadGame(service, actor, gameId);
  if (!isLive(game)) return game;
  const mark = markOf(game, actor.userId);
  if (!mark) return refuse('bystander');
  const next = forfeited(game, mark, 'resignation', service.clock.now());
  const change = await save(service, game, next, actor, gameId ? undefined : { commandId: actor.id });
  return change ?? resignGame(service, actor, gameId);
}

/** Resigns by a click whose answer will not show the game, so the outbox closes the board. */
export async function resignAwayFromBoard(service: GameService, actor: Actor, gameId: string): ActionResult {
  const game = await loadGame(service, actor, gameId);
  if (!isLive(game)) return game;
  const mark = markOf(game, actor.userId);
  if (!mark) return refuse('bystander');
  const next = { ...forfeited(game, mark, 'resignation', service.clock.now()), lastInteractionId: actor.id };
  return (await save(service, game, next)) ?? resignAwayFromBoard(service, actor, gameId);
}

/** For a manager: ends the channel's games, or one person's, with no result. */
export async function stopGames(
  service: GameService,
  actor: Actor,
  userId?: string,
): Promise<{ count: number } | Refusal> {
  if (!(await service.store.commands.add(actor.id))) return { refused: 'repeated' };
  const games = await service.store.games.inChannel(actor.channelId);
  let count = 0;
  for (const { id } of games.filter((game) => !userId || gameOf([game], userId))) {
    if (await stopGame(service, id)) count++;
  }
  return { count };
}

/** Resolves to whether the game was still live. */
export async function stopGame(service: GameService, id: string): Promise<boolean> {
  const game = await service.store.games.get(id);
  if (!game || game.state === 'ended') return false;
  const change = await save(service, game, calledOff(game, 'stopped', service.clock.now()));
  return change !== undefined || stopGame(service, id);
}
