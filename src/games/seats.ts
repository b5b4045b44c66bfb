// Whether there is room for a person in a new game, and what taking it spends.
//
// A channel has a number of places for games, and a person has one seat in each channel. Slow games need neither, and
// have limits of their own. Each check returns a refusal for "no", and takes `others` from `gamesInTheWay`.

import { isDeepStrictEqual } from 'node:util';
import { MINUTE, SECOND } from '../support/time.js';
import {
  type Actor,
  challengedIn,
  challengerOf,
  gameOf,
  type LiveGame,
  markOf,
  opponentOf,
  peopleIn,
  seatedIn,
  takesSeats,
  turnStartOf,
} from './game.js';
import { left } from './lifecycle.js';
import { type Refusal, refuse } from './refusal.js';
import type { Writes } from './save.js';
import type { GameStore, QuotaStore, Store, StoreTransaction } from './service.js';
import type { Settings } from './settings.js';

export const MAX_SLOW_GAMES = 20;

/** A game against the bot that has stood for this long gives up its place, though it can still be finished. */
const IDLE_MS = MINUTE;

/** Within this time, one challenger pings a person only once, and at most this many people. */
const PING_PAUSE_MS = 10 * MINUTE;
const MAX_PEOPLE_PINGED = 5;

/** The games that could keep a person out of this one. A channel may have any number of slow games, so those are not read. */
export const gamesInTheWay = (games: GameStore, { userId }: Actor, game: LiveGame): Promise<LiveGame[]> =>
  takesSeats(game) ? games.seatedIn(game.channelId) : games.ofPlayer(userId);

/**
 * Keeps others from taking a seat in the channel. It locks the people too, because the limit on slow games holds over
 * all channels, and so does a guard. They are locked in the order of their ids, which rules out a deadlock.
 */
export async function lockSeats(tx: StoreTransaction, { userId }: Actor, game: LiveGame): Promise<void> {
  await tx.lock(`channel ${game.channelId}`);
  for (const id of [...new Set([userId, ...peopleIn(game)])].sort()) await tx.lock(`user ${id}`);
}

/** Whether a feature keeps the person, or whoever they would play, from playing in this server. */
export async function checkGuards(
  store: Pick<Store, 'guard'>,
  { userId }: Actor,
  game: LiveGame,
): Promise<Refusal | undefined> {
  const opponentId = peopleIn(game).find((id) => id !== userId);
  const own = await store.guard(game.guildId, userId);
  return own ?? (opponentId === undefined ? undefined : store.guard(game.guildId, opponentId, 'opponent'));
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

const holdsPlace = (game: LiveGame, now: number): boolean =>
  !game.isPrivate && (game.level === null || now - turnStartOf(game) < IDLE_MS);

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
      !(isSideChosen && (other.hasOpenSides || other.challenger === draft.challenger)) &&
      isDeepStrictEqual(termsOf(other), termsOf(draft)),
  );
}

/** The person's game that ends as they sit down in another: one that they give up, or their challenge as they accept. */
function displacedBy(actor: Actor, others: readonly LiveGame[], game: LiveGame): LiveGame | undefined {
  const own = takesSeats(game) ? gameOf(others, actor.userId) : undefined;
  if (!own || own.id === game.id) return undefined;
  const isAccepting = challengerOf(game) !== actor.userId;
  return (own.state === 'invited' ? isAccepting : own.level !== null && own.id === actor.givesUp) ? own : undefined;
}

/** Ends the game that the person leaves for this one, if there is one. */
export async function makeWay(
  tx: StoreTransaction & Writes,
  actor: Actor,
  others: readonly LiveGame[],
  game: LiveGame,
  now: number,
): Promise<void> {
  const displaced = displacedBy(actor, others, game);
  // Moves and timeouts do not wait for the channel's lock, so the game may have changed since it was read.
  const before = displaced && (await tx.lockGame(displaced.id));
  const mark = before && markOf(before, actor.userId);
  if (before && mark) await tx.save(before, left(before, mark, now));
}

export async function spendCooldown(
  quotas: QuotaStore,
  { id, userId, guildId }: Actor,
  { cooldownSeconds }: Settings,
  now: number,
): Promise<Refusal | undefined> {
  if (cooldownSeconds === 0) return undefined;
  // The topic names the cooldown's length, so that a changed setting takes effect at once.
  const topic = `start in ${guildId} every ${cooldownSeconds}`;
  const until = now + cooldownSeconds * SECOND;
  const claim = await quotas.claim({ userId, topic, item: id, gameId: id, limit: 1, now, until });
  return claim === 'granted' ? undefined : { refused: 'coolingDown', until: claim };
}

/** Resolves to the challenged person, unless pinging them would be pestering. */
export async function spendPing(
  quotas: QuotaStore,
  actor: Actor,
  game: LiveGame,
  now: number,
): Promise<string | undefined> {
  const challenged = challengedIn(game);
  if (challenged === null) return undefined;
  const claim = { userId: actor.userId, topic: 'ping', item: challenged, gameId: game.id, limit: MAX_PEOPLE_PINGED };
  return (await quotas.claim({ ...claim, now, until: now + PING_PAUSE_MS })) === 'granted' ? challenged : undefined;
}
