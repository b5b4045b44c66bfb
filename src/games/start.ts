// The ways into a game: starting one, accepting a challenge, and being paired by a feature. rematch.ts uses the first two.
//
// Each checks for room twice. The first check refuses early. Then come the slow steps, such as the host's hook and the
// bot's first move. The second check is made under the channel's lock, in the transaction that saves the game.

import { pick } from '../opponents/random.js';
import { MARKS, type Mark } from '../rules/board.js';
import { startPosition } from '../rules/position.js';
import type { Variant } from '../rules/variants.js';
import { MINUTE, SECOND } from '../support/time.js';
import {
  type Actor,
  type Arrangement,
  challengedIn,
  challengerOf,
  type Game,
  type LiveGame,
  markOf,
  withNewMessage,
} from './game.js';
import {
  accepted,
  ended,
  isSideChosen,
  isWonByX,
  type NewGameOptions,
  newGame,
  withChallengerAs,
  withFreshClock,
} from './lifecycle.js';
import { showOnClickedMessage, withBotReply } from './play.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { type ActionResult, type Change, transact, type Writes } from './save.js';
import {
  checkGuards,
  checkJoin,
  checkStart,
  findCrossing,
  gamesInTheWay,
  lockSeats,
  makeWay,
  spendCooldown,
  spendPing,
} from './seats.js';
import type { GameService, GameStore, StoreTransaction } from './service.js';
import type { Pace, Settings } from './settings.js';
import { type Decision, isLive, loadGame, updateGame } from './update.js';

/** For this long after a game between people, its rematch is allowed even if someone else has taken its place. */
const REMATCH_PRIORITY_MS = MINUTE;

/** Starts a game against the bot, or makes a challenge. A challenge that crosses another accepts that one instead. */
export async function createGame(service: GameService, actor: Actor, options: NewGameOptions): ActionResult {
  if (options.opponent === 'bot' && options.pace === 'slow') return refuse('slowAgainstBot');
  const settings = await service.settings.current(actor.guildId);
  const draft = draftGame(service, actor, options, settings);

  // Either attempt gives nothing if a crossing challenge has come or gone in the meantime.
  for (;;) {
    const others = await gamesInTheWay(service.store.games, actor, draft);
    const crossing = findCrossing(others, draft, isSideChosen(options));
    const result = crossing
      ? await joinGame(service, withNewMessage(actor), crossing, 'accept')
      : await placeGame(service, actor, { options, settings, draft, others });
    if (result) return result;
  }
}

interface Start {
  readonly options: NewGameOptions;
  readonly settings: Settings;
  readonly draft: LiveGame;
  readonly others: readonly LiveGame[];
}

async function placeGame(service: GameService, actor: Actor, start: Start): Promise<Change | Refusal | undefined> {
  const { store, clock } = service;
  const { options, settings, draft, others } = start;
  const hasPriority = draft.level === null && clock.now() - (options.rematch?.endedAt ?? 0) <= REMATCH_PRIORITY_MS;
  const cap = hasPriority ? Infinity : settings.gamesPerChannel;

  const refusal =
    (await checkGuards(store, actor, draft)) ??
    (await checkRematch(store.games, others, draft)) ??
    checkStart(actor, others, draft, cap, clock.now());
  const game = refusal ?? (await prepareGame(service, actor, draft));
  if (isRefusal(game)) return game;

  return transact(service, async (tx) => {
    await lockSeats(tx, actor, game);
    const latest = await gamesInTheWay(tx.games, actor, game);
    if (findCrossing(latest, game, isSideChosen(options))) return undefined;
    const lateRefusal =
      (await checkGuards(tx, actor, game)) ??
      (await checkRematch(tx.games, latest, game)) ??
      checkStart(actor, latest, game, cap, clock.now()) ??
      (await spendCooldown(tx.quotas, actor, settings, clock.now()));
    if (lateRefusal) return lateRefusal;
    await makeWay(tx, actor, latest, game, clock.now());
    return insertGame(tx, actor, game, clock.now());
  });
}

/**
 * Starts a game in a new channel. `openChannel` makes it, and resolves to the person as an actor there. It is called
 * only once nothing else can refuse the game, so that no channel stays empty.
 */
export async function createGameElsewhere(
  service: GameService,
  actor: Actor,
  options: NewGameOptions,
  openChannel: () => Promise<Actor | Refusal>,
): ActionResult {
  const { store, clock } = service;
  const settings = await service.settings.current(actor.guildId);
  const draft = draftGame(service, actor, options, settings);
  const game = (await checkGuards(store, actor, draft)) ?? (await prepareGame(service, actor, draft));
  if (isRefusal(game)) return game;
  const moved = (await spendCooldown(store.quotas, actor, settings, clock.now())) ?? (await openChannel());
  if (isRefusal(moved)) return moved;
  return transact(service, async (tx) => {
    const placed = { ...game, channelId: moved.channelId };
    await lockSeats(tx, actor, placed);
    return (await checkGuards(tx, actor, placed)) ?? insertGame(tx, moved, placed, clock.now());
  });
}

function draftGame(service: GameService, actor: Actor, options: NewGameOptions, settings: Settings): LiveGame {
  const first = options.first ?? (options.opponent === 'bot' ? 'me' : 'random');
  const mark = first === 'random' ? pick(MARKS, service.random) : first === 'me' ? 'X' : 'O';
  return { ...newGame(actor, mark, options, settings), hasEndListener: service.hooks.listensTo('end') };
}

/** The slow steps of a start. */
async function prepareGame(service: GameService, actor: Actor, draft: LiveGame): Promise<LiveGame | Refusal> {
  if (await service.store.games.get(draft.id)) return { refused: 'repeated' };
  const refusal = await service.hooks.admit(actor.userId, draft, draft.rematchOf === null ? 'start' : 'rematch');
  if (refusal) return refusal;
  const openingLevel = draft.challenger === 'O' ? draft.level : null;
  const moves = await withBotReply(service, actor, startPosition(draft.variant), openingLevel);
  return { ...draft, ...(await termsOf(service, draft)), moves };
}

async function insertGame(tx: StoreTransaction & Writes, actor: Actor, game: LiveGame, now: number): ActionResult {
  if (await tx.games.get(game.id)) return { refused: 'repeated' };
  const ping = await spendPing(tx.quotas, actor, game, now);
  const poster = { ...withNewMessage(actor), ping: ping ? [ping] : [] };
  return { ...(await tx.save(undefined, withFreshClock(game, now), poster)), ping };
}

/** The parts of a game that depend on who plays it. They are stored with the game, so that no click has to look them up. */
type Terms = Pick<LiveGame, 'style' | 'isPastDailyLimit'>;

async function termsOf({ store, clock }: GameService, game: LiveGame): Promise<Terms> {
  const people = [challengerOf(game), challengedIn(game)].filter((userId) => userId !== null);
  const styles = await Promise.all(people.map((userId) => store.styles.get(userId)));
  // Someone who needs the spoken style cannot play without it. Otherwise the challenger's choice comes first.
  const style = styles.includes('spoken') ? 'spoken' : styles.find((chosen) => chosen !== undefined);

  const [userId, otherId] = people;
  // A challenge that said it was unrated stays so, even if the limit has lifted by the time it is accepted.
  if (!game.rated || game.isPastDailyLimit || game.guildId === null || !userId || !otherId) return { style };
  return { style, isPastDailyLimit: await store.records.isPastDailyLimit(game.guildId, userId, otherId, clock.now()) };
}

export async function acceptChallenge(service: GameService, actor: Actor, gameId: string): ActionResult {
  const game = await loadGame(service, gameId, actor);
  if (!isLive(game)) return game;
  const joined = game.state === 'invited' ? await joinGame(service, actor, game, 'accept') : undefined;
  // Otherwise the challenge has been taken, perhaps by the same person's double click.
  const showTaken = (taken: LiveGame): Decision =>
    markOf(taken, actor.userId) ? showOnClickedMessage(service, actor, taken) : refuse('seatTaken');
  return joined ?? updateGame(service, gameId, showTaken, actor);
}

/** The challenged person declines a challenge, or its challenger cancels it. */
export function closeChallenge(
  service: GameService,
  actor: Actor,
  gameId: string,
  reason: 'declined' | 'cancelled',
): ActionResult {
  const close = (game: LiveGame): Decision => {
    if (game.state === 'playing') {
      return markOf(game, actor.userId) ? showOnClickedMessage(service, actor, game) : refuse('bystander');
    }
    const isChallenger = challengerOf(game) === actor.userId;
    if (reason === 'cancelled' && !isChallenger) return refuse('notChallenger');
    if (reason === 'declined' && isChallenger) return refuse('ownInvitation');
    if (reason === 'declined' && challengedIn(game) !== actor.userId) return refuse('notInvited');
    return { game: ended(game, reason, null, service.clock.now()) };
  };
  return updateGame(service, gameId, close, actor);
}

/** Gives the person a challenge's free seat. Resolves to `undefined` if it has stopped being a challenge. */
export async function joinGame(
  service: GameService,
  actor: Actor,
  challenge: LiveGame,
  reason: 'accept' | 'rematch',
): Promise<Change | Refusal | undefined> {
  const { store, hooks, clock } = service;
  const { userId } = actor;
  const settings = await service.settings.current(actor.guildId);
  const refusal =
    (await checkGuards(store, actor, challenge)) ??
    checkJoin(actor, await gamesInTheWay(store.games, actor, challenge), challenge);
  if (refusal) return refusal;
  const side = await challengersSide(service, challenge, userId);
  const gameFrom = (invited: LiveGame): LiveGame => accepted(withChallengerAs(invited, side), userId, settings);
  const byHost = await hooks.admit(userId, gameFrom(challenge), reason);
  if (byHost) return byHost;
  const terms = await termsOf(service, gameFrom(challenge));

  return transact(service, async (tx) => {
    await lockSeats(tx, actor, challenge);
    const before = await tx.lockGame(challenge.id);
    if (before?.state !== 'invited') return undefined;
    const others = await gamesInTheWay(tx.games, actor, before);
    const lateRefusal = (await checkGuards(tx, actor, before)) ?? checkJoin(actor, others, before);
    if (lateRefusal) return lateRefusal;
    await makeWay(tx, actor, others, before, clock.now());
    return tx.save(before, withFreshClock({ ...gameFrom(before), ...terms }, clock.now()), actor);
  });
}

/** If the sides are open, X goes to whoever has had it less. If the two are level, the challenge's own lot stands. */
async function challengersSide(service: GameService, challenge: LiveGame, takerId: string): Promise<Mark> {
  if (!challenge.hasOpenSides) return challenge.challenger;
  const own = await xSurplusOf(service, challengerOf(challenge) ?? '', challenge);
  const takers = await xSurplusOf(service, takerId, challenge);
  return own === takers ? challenge.challenger : own < takers ? 'X' : 'O';
}

/**
 * How much more often a person has had X than O in the rated games of this server and variant. A live game counts only
 * as X, because whoever has O could still abort it.
 */
async function xSurplusOf({ store }: GameService, userId: string, { guildId, variant }: Game): Promise<number> {
  if (guildId === null) return 0;
  const isAsX = (game: LiveGame): boolean =>
    game.state === 'playing' &&
    game.rated &&
    game.guildId === guildId &&
    game.variant === variant &&
    game.players.X === userId;
  return (
    (await store.records.xSurplus(guildId, userId, variant)) + (await store.games.ofPlayer(userId)).filter(isAsX).length
  );
}

/** The live game or challenge that follows a game as its rematch, or the finished game that did. */
export const findRematch = async (
  games: GameStore,
  liveGames: readonly LiveGame[],
  id: string,
): Promise<Game | undefined> => liveGames.find(({ rematchOf }) => rematchOf === id) ?? games.finishedRematchOf(id);

async function checkRematch(
  games: GameStore,
  others: readonly LiveGame[],
  game: LiveGame,
): Promise<Refusal | undefined> {
  const rematch = game.rematchOf === null ? undefined : await findRematch(games, others, game.rematchOf);
  return rematch && rematch.id !== game.id ? { refused: 'rematchExists', game: rematch } : undefined;
}

/** Whoever takes both sides in turn never gets this far ahead in games as X. */
const MAX_X_SURPLUS = 2;

interface Match extends Omit<Arrangement, 'turnMs'> {
  readonly players: Readonly<Record<Mark, string>>;
  readonly variant: Variant;
  readonly pace: Pace;
}

/**
 * Makes a game for two people whom a feature, such as a tournament, has paired. It needs no challenge, takes nobody's
 * seat or place, and has no rematch. The feature saves it with `tx.save(undefined, game, sender)`, together with its own
 * state, and the outbox then posts the board. The game takes its id, which must be new, from `sender`.
 */
export async function arrangeGame(service: GameService, sender: Actor, match: Match): Promise<LiveGame> {
  const { players, variant, pace, endJob, tag, caption } = match;
  const settings = await service.settings.current(sender.guildId);
  const challenge = newGame({ ...sender, userId: players.X }, 'X', { opponent: 'anyone', variant, pace }, settings);
  const paired = accepted(challenge, players.O, settings);
  // Someone who plays their games as X, and walks away from those as O, must not go on winning rating by that.
  const isCasual = isWonByX(variant) && (await xSurplusOf(service, players.X, paired)) >= MAX_X_SURPLUS;
  const game = {
    ...paired,
    ...(await termsOf(service, paired)),
    rated: paired.rated && !isCasual,
    arrangement: { endJob, tag, caption, turnMs: paired.turnMs },
    // The players did not pick this moment, so each has at least the normal time to arrive.
    turnMs: Math.max(paired.turnMs, settings.turnSeconds * SECOND),
    hasEndListener: service.hooks.listensTo('end'),
  };
  return withFreshClock(game, service.clock.now());
}
