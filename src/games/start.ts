import { pick } from '../opponents/random.js';
import { MARKS } from '../rules/board.js';
import { startPosition } from '../rules/position.js';
import { MINUTE } from '../support/time.js';
import { type Actor, withNewMessage } from './actor.js';
import { joinGame } from './challenges.js';
import type { Game, LiveGame } from './game.js';
import { type NewGameOptions, newGame, withFreshClock } from './lifecycle.js';
import { botReply } from './moves.js';
import { spendCooldown, spendPing } from './quotas.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { type ActionResult, planWrite } from './save.js';
import { announceSeating, gamesInTheWay, lockSeats, makeWay } from './seating.js';
import { checkStart, findCrossing } from './seats.js';
import type { GameService } from './service.js';
import type { Settings } from './settings.js';
import type { GameStore, LockedStore } from './store.js';
import { termsOf } from './terms.js';

/** For this long after a game between people, its rematch is allowed even if someone else has taken its place. */
const REMATCH_PRIORITY_MS = MINUTE;

/** Starts a game against the bot, or makes a challenge. A challenge that crosses another accepts that one instead. */
export async function createGame(service: GameService, actor: Actor, options: NewGameOptions): ActionResult {
  const { store, clock } = service;
  if (options.opponent === 'bot' && options.pace === 'slow') return refuse('slowAgainstBot');
  const settings = await service.settings.current(actor.guildId);
  const draft = draftGame(service, actor, options, settings);
  const hasPriority = draft.level === null && clock.now() - (options.rematch?.endedAt ?? 0) <= REMATCH_PRIORITY_MS;
  const cap = hasPriority ? Infinity : settings.gamesPerChannel;
  const isSideChosen = options.first === 'me' || options.first === 'opponent';

  const others = await gamesInTheWay(store.games, actor, draft);
  const crossing = findCrossing(others, draft, isSideChosen);
  if (crossing) {
    const change = await joinGame(service, withNewMessage(actor), crossing, 'accept');
    return change ?? createGame(service, actor, options);
  }
  const refusal =
    (await checkRematch(store.games, others, draft)) ?? checkStart(actor, others, draft, cap, clock.now());
  const game = refusal ?? (await prepareGame(service, actor, draft));
  if (isRefusal(game)) return game;

  const stored = await lockSeats(service, actor, game, async (locked) => {
    // Someone else may have started a game in the meantime, so the channel is checked again.
    const { games, quotas } = locked;
    const latest = await gamesInTheWay(games, actor, game);
    if (findCrossing(latest, game, isSideChosen)) return undefined;
    const lateRefusal =
      (await checkRematch(games, latest, game)) ??
      checkStart(actor, latest, game, cap, clock.now()) ??
      (await spendCooldown(quotas, actor, settings, clock.now()));
    if (lateRefusal) return lateRefusal;
    const displaced = await makeWay(service, games, actor, latest, game);
    return { displaced, ...(await insertGame(service, locked, actor, game)) };
  });
  if (!stored) return createGame(service, actor, options);
  return isRefusal(stored) ? stored : { ...announceSeating(service, stored.displaced, stored), ping: stored.ping };
}

/**
 * Starts a game in a channel that `openChannel` makes for it, and resolves to the actor in. That is called only once
 * nothing else can refuse the game, so that no channel stays empty.
 */
export async function createGameElsewhere(
  service: GameService,
  actor: Actor,
  options: NewGameOptions,
  openChannel: () => Promise<Actor | Refusal>,
): ActionResult {
  const { store, clock } = service;
  const settings = await service.settings.current(actor.guildId);
  const game = await prepareGame(service, actor, draftGame(service, actor, options, settings));
  if (isRefusal(game)) return game;
  const moved = (await spendCooldown(store.quotas, actor, settings, clock.now())) ?? (await openChannel());
  if (isRefusal(moved)) return moved;
  const { channelId } = moved;
  const stored = await store.lockChannel(channelId, (locked) =>
    insertGame(service, locked, moved, { ...game, channelId }),
  );
  return announceSeating(service, [], stored);
}

function draftGame(service: GameService, actor: Actor, options: NewGameOptions, settings: Settings): LiveGame {
  const first = options.first ?? (options.opponent === 'bot' ? 'me' : 'random');
  const mark = first === 'random' ? pick(MARKS, service.random) : first === 'me' ? 'X' : 'O';
  return { ...newGame(actor, mark, options, settings), hasEndListener: service.host.listensTo('end') };
}

/** The slow steps of a start, which come before the channel is locked: the host's hook and the bot's first move. */
async function prepareGame(service: GameService, actor: Actor, draft: LiveGame): Promise<LiveGame | Refusal> {
  if (await service.store.games.get(draft.id)) return { refused: 'repeated' };
  const refusal = await service.host.admit(actor.userId, draft, draft.rematchOf === null ? 'start' : 'rematch');
  if (refusal) return refusal;
  const opening = await botReply(service, startPosition(draft.variant), draft.challenger === 'O' ? draft.level : null);
  return isRefusal(opening) ? opening : { ...draft, ...(await termsOf(service, draft)), moves: opening.moves };
}

async function insertGame(service: GameService, { games, quotas }: LockedStore, actor: Actor, game: LiveGame) {
  const now = service.clock.now();
  const ping = await spendPing(quotas, actor, game, now);
  const poster = { ...withNewMessage(actor), ping: ping ? [ping] : [] };
  const write = planWrite(service, undefined, withFreshClock(game, now), poster);
  await games.save(write);
  return { before: undefined, write, ping };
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
