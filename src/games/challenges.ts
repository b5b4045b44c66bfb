import type { Actor } from './actor.js';
import { checkJoin } from './checks.js';
import { challengedIn, challengerOf, type LiveGame, markOf } from './game.js';
import { accepted, ended, withFreshClock } from './lifecycle.js';
import { isLive, loadGame } from './load.js';
import { showOnClickedMessage } from './moves.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { type ActionResult, announce, type Change, planWrite, save } from './save.js';
import type { GameService } from './service.js';

export async function accept(service: GameService, actor: Actor, gameId: string): ActionResult {
  const game = await loadGame(service, actor, gameId);
  if (!isLive(game)) return game;
  if (game.state === 'playing') {
    return markOf(game, actor.userId) ? showOnClickedMessage(service, actor, game) : refuse('seatTaken');
  }
  return (await joinGame(service, actor, game, 'accept')) ?? accept(service, actor, gameId);
}

/** The challenged person declines a challenge, or its challenger cancels it. */
export async function closeChallenge(
  service: GameService,
  actor: Actor,
  gameId: string,
  reason: 'declined' | 'cancelled',
): ActionResult {
  const game = await loadGame(service, actor, gameId);
  if (!isLive(game)) return game;
  if (game.state === 'playing') {
    return markOf(game, actor.userId) ? showOnClickedMessage(service, actor, game) : refuse('bystander');
  }
  const isChallenger = challengerOf(game) === actor.userId;
  if (reason === 'cancelled' && !isChallenger) return refuse('notChallenger');
  if (reason === 'declined' && isChallenger) return refuse('ownInvitation');
  if (reason === 'declined' && challengedIn(game) !== actor.userId) return refuse('notInvited');
  const change = await save(service, game, ended(game, reason, null, service.clock.now()), actor);
  return change ?? closeChallenge(service, actor, gameId, reason);
}

/** Gives the person a challenge's free seat. Resolves to `undefined` if the challenge has changed since it was loaded. */
export async function joinGame(
  service: GameService,
  actor: Actor,
  challenge: LiveGame,
  reason: 'accept' | 'rematch',
): Promise<Change | Refusal | undefined> {
  const { store, host, clock } = service;
  const { userId, channelId } = actor;
  const game = accepted(challenge, userId, await service.settings.current(actor.guildId));
  const refusal =
    checkJoin(await store.games.inChannel(channelId), challenge, userId) ?? (await host.admit(userId, game, reason));
  if (refusal) return refusal;

  const write = planWrite(service, challenge, withFreshClock(game, clock.now()), actor);
  // The person may have taken another seat while the host's hook ran, so the channel is checked again.
  const stored = await store.lockChannel(
    channelId,
    async ({ games }) => checkJoin(await games.inChannel(channelId), challenge, userId) ?? games.save(write),
  );
  return stored && (isRefusal(stored) ? stored : announce(service, challenge, stored, write));
}
