// Whether there is room for a person in a new game. These functions are pure, and return a refusal for "no".
//
// A channel has a number of places for games, and a person has one seat in each channel. Slow games need neither, and
// have limits of their own. `others` are the games that could be in the way, oldest first, as seating.ts loads them.
import { isDeepStrictEqual } from 'node:util';
import { MINUTE } from '../support/time.js';
import type { Actor } from './actor.js';
import {
  challengedIn,
  challengerOf,
  gameOf,
  type LiveGame,
  opponentOf,
  seatedIn,
  takesSeats,
  turnStartOf,
} from './game.js';
import { type Refusal, refuse } from './refusal.js';

export const MAX_SLOW_GAMES = 20;

/** A game against the bot that has stood for this long gives up its place, though it can still be finished. */
const IDLE_MS = MINUTE;

const holdsPlace = (game: LiveGame, now: number): boolean =>
  !game.isPrivate && (game.level === null || now - turnStartOf(game) < IDLE_MS);

/** The person's game that ends as they sit down in another: one that they give up, or their challenge as they accept. */
export function displacedBy(actor: Actor, others: readonly LiveGame[], game: LiveGame): LiveGame | undefined {
  const own = takesSeats(game) ? gameOf(others, actor.userId) : undefined;
  if (!own || own.id === game.id) return undefined;
  const isAccepting = challengerOf(game) !== actor.userId;
  return (own.state === 'invited' ? isAccepting : own.level !== null && own.id === actor.givesUp) ? own : undefined;
}

/** `cap` is how many places the channel has. */
export function checkStart(
  actor: Actor,
  others: readonly LiveGame[],
  game: LiveGame,
  cap: number,
  now: number,
): Refusal | undefined {
  if (others.some(({ id, lastInteractionId }) => id === game.id || lastInteractionId === actor.id)) {
    return { refused: 'repeated' };
  }
  if (game.pace === 'slow') return checkSlow(actor.userId, others, game);
  const displaced = displacedBy(actor, others, game);
  const staying = others.filter((other) => other !== displaced);
  const placed = staying.filter((other) => holdsPlace(other, now));
  const newest = placed.at(-1);
  const isFull = newest !== undefined && placed.length >= cap && !game.isPrivate;
  return (
    checkSeat(actor.userId, staying, game) ??
    (isFull
      ? { refused: 'channelBusy', game: newest, wanted: game, placed: placed.length, givesUp: displaced?.id }
      : undefined)
  );
}

export function checkJoin(actor: Actor, others: readonly LiveGame[], challenge: LiveGame): Refusal | undefined {
  const { userId } = actor;
  if (challengerOf(challenge) === userId) return refuse('ownInvitation');
  if ((challengedIn(challenge) ?? userId) !== userId) return refuse('notInvited');
  // A double click may have seated the person in this very game. The save notices that by the game's version.
  const displaced = displacedBy(actor, others, challenge);
  const staying = others.filter((other) => other.id !== challenge.id && other !== displaced);
  return challenge.pace === 'slow' ? checkSlow(userId, staying, challenge) : checkSeat(userId, staying, challenge);
}

function checkSeat(userId: string, others: readonly LiveGame[], wanted: LiveGame): Refusal | undefined {
  const own = gameOf(others, userId);
  return own && { refused: 'alreadySeated', game: own, wanted };
}

function checkSlow(userId: string, others: readonly LiveGame[], wanted: LiveGame): Refusal | undefined {
  const slow = others.filter(({ pace, arrangement }) => pace === 'slow' && !arrangement);
  const isAccepting = challengerOf(wanted) !== userId;
  const opponentId = isAccepting ? challengerOf(wanted) : challengedIn(wanted);
  // If two challenges between the same people could keep each other from being accepted, neither ever would be.
  const twin = slow.find(
    (game) =>
      game.channelId === wanted.channelId &&
      opponentOf(game, userId) === opponentId &&
      !(isAccepting && game.state === 'invited'),
  );
  if (twin) return { refused: opponentId === null ? 'slowChallengeOpen' : 'slowGameExists', game: twin };
  const count = slow.filter((game) => seatedIn(game).includes(userId)).length;
  return count >= MAX_SLOW_GAMES ? refuse('tooManySlow') : undefined;
}

/**
 * The challenge that a new one would cross: from the challenged person, to the challenger, on the same terms. One that is
 * open to anyone counts too where it is among `others`, since it then holds the seat that the new one would need.
 */
export function findCrossing(
  others: readonly LiveGame[],
  draft: LiveGame,
  isSideChosen: boolean,
): LiveGame | undefined {
  const [userId, opponentId] = [challengerOf(draft), challengedIn(draft)];
  if (opponentId === null || draft.rematchOf !== null) return undefined;
  const termsOf = ({ channelId, variant, pace, rated, data }: LiveGame) => [channelId, variant, pace, rated, data];
  return others.find(
    (other) =>
      other.state === 'invited' &&
      challengerOf(other) === opponentId &&
      (challengedIn(other) ?? userId) === userId &&
      !(isSideChosen && other.challenger === draft.challenger) &&
      isDeepStrictEqual(termsOf(other), termsOf(draft)),
  );
}
