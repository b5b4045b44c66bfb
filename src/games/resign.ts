import type { Actor } from './actor.js';
import { gameOf, type LiveGame, markOf } from './game.js';
import { calledOff, left } from './lifecycle.js';
import { isLive, loadGame } from './load.js';
import { type Refusal, refuse } from './refusal.js';
import { type ActionResult, save } from './save.js';
import type { GameService } from './service.js';
import { endIfOverdue } from './timeouts.js';

/** Gives up a game or withdraws a challenge, for an actor who is answered with its board. */
export async function resignGame(service: GameService, actor: Actor, gameId: string): ActionResult {
  const game = await loadGame(service, actor, gameId);
  if (!isLive(game)) return game;
  const mark = markOf(game, actor.userId);
  if (!mark) return refuse('bystander');
  const extras = actor.messageId === null ? { commandId: actor.id } : undefined;
  const change = await save(service, game, left(game, mark, service.clock.now()), actor, extras);
  return change ?? resignGame(service, actor, gameId);
}

/**
 * Does the same from anywhere, so it also works if the game's channel is gone. The outbox closes the board. Resolves
 * to whether the person was still in the game.
 */
export async function leaveGame(
  service: GameService,
  userId: string,
  gameId: string,
  onlyIf?: LiveGame['state'],
): Promise<boolean> {
  const found = await service.store.games.get(gameId);
  const game = found && found.state !== 'ended' ? await endIfOverdue(service, found) : found;
  const mark = game && markOf(game, userId);
  if (!game || game.state === 'ended' || !mark || (onlyIf && game.state !== onlyIf)) return false;
  const change = await save(service, game, left(game, mark, service.clock.now()));
  return change !== undefined || leaveGame(service, userId, gameId, onlyIf);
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
