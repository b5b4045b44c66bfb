import { otherMark } from '../rules/board.js';
import { Outage } from '../support/errors.js';
import { MINUTE, SECOND } from '../support/time.js';
import type { Act } from './act.js';
import { type Game, gameOf, type LiveGame, markOf } from './game.js';
import { oncePer, performOn, type Result } from './perform.js';
import { redrawn } from './playing.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import type { Channel } from './store.js';
import { ended, shownBy, withFreshClock } from './transitions.js';
import type { Venue } from './venue.js';

const PING_PAUSE_MS = 10 * MINUTE;
const MOST_PEOPLE_PINGED = 5;

export const challengerOf = (game: Game): string | null => game.players[game.challenger];

/** `null` if anyone may accept. */
export const invitedTo = (game: Game): string | null => game.players[otherMark(game.challenger)];

export function accept(venue: Venue, act: Act, gameId: string): Result {
  const seat = seater(venue, act, 'accept');
  return performOn(venue, act, gameId, async (game, channel) => {
    if (game.state === 'playing') return tooLate(venue, act, game, 'seatTaken');
    const begun = await seat(channel, game);
    return isRefusal(begun) ? begun : shownBy(begun, act, venue.now());
  });
}

export function decline(venue: Venue, act: Act, gameId: string): Result {
  return performOn(venue, act, gameId, (game) => {
    if (game.state === 'playing') return tooLate(venue, act, game, 'bystander');
    if (challengerOf(game) === act.userId) return refuse('ownInvitation');
    if (invitedTo(game) !== act.userId) return refuse('notInvited');
    return ended(shownBy(game, act, venue.now()), 'declined', null, venue.now());
  });
}

export function cancel(venue: Venue, act: Act, gameId: string): Result {
  return performOn(venue, act, gameId, (game) => {
    if (game.state === 'playing') return tooLate(venue, act, game, 'bystander');
    if (challengerOf(game) !== act.userId) return refuse('notChallenger');
    return ended(shownBy(game, act, venue.now()), 'cancelled', null, venue.now());
  });
}

/** The game began before the click arrived, so its players are shown the board. */
const tooLate = (venue: Venue, act: Act, game: LiveGame, toOthers: 'seatTaken' | 'bystander'): LiveGame | Refusal =>
  markOf(game, act.userId) ? redrawn(venue, act, game) : refuse(toOthers);

/** Decides whether the person may take an invitation's free seat, and begins the game. */
export function seater(venue: Venue, act: Act, reason: 'accept' | 'rematch') {
  const admit = oncePer(
    (game: LiveGame) => game.id,
    (game) => venue.host.admit(act.userId, game, reason),
  );
  return async (channel: Channel, invitation: LiveGame): Promise<LiveGame | Refusal> => {
    if (challengerOf(invitation) === act.userId) return refuse('ownInvitation');
    if ((invitedTo(invitation) ?? act.userId) !== act.userId) return refuse('notInvited');
    const own = gameOf(channel.games, act.userId);
    if (own) return { refused: 'alreadySeated', game: own };

    const { turnSeconds } = await venue.settings.current(act.guildId);
    const players = { ...invitation.players, [otherMark(invitation.challenger)]: act.userId };
    const game: LiveGame = { ...invitation, state: 'playing', players, turnMs: turnSeconds * SECOND };
    return (await admit(game)) ?? withFreshClock(game, venue.now());
  };
}

/** Whom a new invitation may ping: the invited person, unless that would be pestering. */
export async function claimPing({ store, now }: Venue, game: Game): Promise<string | undefined> {
  const [userId, invited] = [challengerOf(game), invitedTo(game)];
  if (game.state !== 'invited' || !userId || !invited) return undefined;
  const times = { now: now(), until: now() + PING_PAUSE_MS };
  try {
    const claim = await store.quotas.claim({
      userId,
      topic: 'ping',
      thing: invited,
      most: MOST_PEOPLE_PINGED,
      ...times,
    });
    return claim === 'granted' ? invited : undefined;
  } catch (error) {
    // The invitation is stored already, and is better shown quietly than not at all.
    if (error instanceof Outage) return undefined;
    throw error;
  }
}
