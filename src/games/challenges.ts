import { otherMark } from '../rules/board.js';
import { Outage } from '../support/errors.js';
import { MINUTE, SECOND } from '../support/time.js';
import type { Actor } from './actor.js';
import { type Game, gameOf, type LiveGame, markOf } from './game.js';
import { ended, shownBy, withFreshClock } from './lifecycle.js';
import { redrawn } from './moves.js';
import { oncePer, performOn, type Result } from './perform.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import type { GameService } from './service.js';
import type { Channel } from './store.js';

const PING_PAUSE_MS = 10 * MINUTE;
const MAX_PEOPLE_PINGED = 5;

export const challengerOf = (game: Game): string | null => game.players[game.challenger];

/** `null` if anyone may accept. */
export const invitedTo = (game: Game): string | null => game.players[otherMark(game.challenger)];

export function accept(service: GameService, actor: Actor, gameId: string): Result {
  const seat = seater(service, actor, 'accept');
  return performOn(service, actor, gameId, async (game, channel) => {
    if (game.state === 'playing') return tooLate(service, actor, game, 'seatTaken');
    const begun = await seat(channel, game);
    return isRefusal(begun) ? begun : shownBy(begun, actor, service.now());
  });
}

export function decline(service: GameService, actor: Actor, gameId: string): Result {
  return performOn(service, actor, gameId, (game) => {
    if (game.state === 'playing') return tooLate(service, actor, game, 'bystander');
    if (challengerOf(game) === actor.userId) return refuse('ownInvitation');
    if (invitedTo(game) !== actor.userId) return refuse('notInvited');
    return ended(shownBy(game, actor, service.now()), 'declined', null, service.now());
  });
}

export function cancel(service: GameService, actor: Actor, gameId: string): Result {
  return performOn(service, actor, gameId, (game) => {
    if (game.state === 'playing') return tooLate(service, actor, game, 'bystander');
    if (challengerOf(game) !== actor.userId) return refuse('notChallenger');
    return ended(shownBy(game, actor, service.now()), 'cancelled', null, service.now());
  });
}

/** The game began before the click arrived, so its players are shown the board. */
const tooLate = (
  service: GameService,
  actor: Actor,
  game: LiveGame,
  toOthers: 'seatTaken' | 'bystander',
): LiveGame | Refusal => (markOf(game, actor.userId) ? redrawn(service, actor, game) : refuse(toOthers));

/** Decides whether the person may take an invitation's free seat, and begins the game. */
export function seater(service: GameService, actor: Actor, reason: 'accept' | 'rematch') {
  const admit = oncePer(
    (game: LiveGame) => game.id,
    (game) => service.host.admit(actor.userId, game, reason),
  );
  return async (channel: Channel, invitation: LiveGame): Promise<LiveGame | Refusal> => {
    if (challengerOf(invitation) === actor.userId) return refuse('ownInvitation');
    if ((invitedTo(invitation) ?? actor.userId) !== actor.userId) return refuse('notInvited');
    const own = gameOf(channel.games, actor.userId);
    if (own) return { refused: 'alreadySeated', game: own };

    const { turnSeconds } = await service.settings.current(actor.guildId);
    const players = { ...invitation.players, [otherMark(invitation.challenger)]: actor.userId };
    const game: LiveGame = { ...invitation, state: 'playing', players, turnMs: turnSeconds * SECOND };
    return (await admit(game)) ?? withFreshClock(game, service.now());
  };
}

/** Whom a new invitation may ping: the invited person, unless that would be pestering. */
export async function claimPing({ store, now }: GameService, game: Game): Promise<string | undefined> {
  const [userId, invited] = [challengerOf(game), invitedTo(game)];
  if (game.state !== 'invited' || !userId || !invited) return undefined;
  const times = { now: now(), until: now() + PING_PAUSE_MS };
  try {
    const claim = await store.quotas.claim({
      userId,
      topic: 'ping',
      thing: invited,
      most: MAX_PEOPLE_PINGED,
      ...times,
    });
    return claim === 'granted' ? invited : undefined;
  } catch (error) {
    // The invitation is stored already, and is better shown quietly than not at all.
    if (error instanceof Outage) return undefined;
    throw error;
  }
}
