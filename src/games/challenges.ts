import type { Actor } from './actor.js';
import { challengedIn, challengerOf, type LiveGame, markOf } from './game.js';
import { accepted, ended, withFreshClock } from './lifecycle.js';
import { isLive, loadGame } from './load.js';
import { showOnClickedMessage } from './moves.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { type ActionResult, type Change, planWrite, save } from './save.js';
import { announceSeating, gamesInTheWay, lockSeats, makeWay } from './seating.js';
import { checkJoin } from './seats.js';
import type { GameService } from './service.js';
import { termsOf } from './terms.js';

export async function acceptChallenge(service: GameService, actor: Actor, gameId: string): ActionResult {
  const game = await loadGame(service, actor, gameId);
  if (!isLive(game)) return game;
  if (game.state === 'playing') {
    return markOf(game, actor.userId) ? showOnClickedMessage(service, actor, game) : refuse('seatTaken');
  }
  return (await joinGame(service, actor, game, 'accept')) ?? acceptChallenge(service, actor, gameId);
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

/** Gives the person a challenge's free seat. Resolves to `undefined` if someone else changed the challenge first. */
export async function joinGame(
  service: GameService,
  actor: Actor,
  challenge: LiveGame,
  reason: 'accept' | 'rematch',
): Promise<Change | Refusal | undefined> {
  const { store, host, clock } = service;
  const { userId } = actor;
  const settings = await service.settings.current(actor.guildId);
  const refusal =
    checkJoin(actor, await gamesInTheWay(store.games, actor, challenge), challenge) ??
    (await host.admit(userId, accepted(challenge, userId, settings), reason));
  if (refusal) return refusal;
  const terms = await termsOf(service, accepted(challenge, userId, settings));

  // The challenge and the channel may have changed while the host's hook ran, so both are read again under the lock.
  const stored = await lockSeats(service, actor, challenge, async ({ games }) => {
    const before = await games.get(challenge.id);
    if (before?.state !== 'invited') return undefined;
    const others = await gamesInTheWay(games, actor, before);
    const lateRefusal = checkJoin(actor, others, before);
    if (lateRefusal) return lateRefusal;
    const game = withFreshClock({ ...accepted(before, userId, settings), ...terms }, clock.now());
    const write = planWrite(service, before, game, actor);
    if (!(await games.save(write))) return undefined;
    return { seated: { before, write }, displaced: await makeWay(service, games, actor, others, before) };
  });
  return stored && (isRefusal(stored) ? stored : announceSeating(service, stored.displaced, stored.seated));
}
