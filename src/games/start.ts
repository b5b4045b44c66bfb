import { pick } from '../opponents/random.js';
import { MARKS } from '../rules/board.js';
import { startPosition } from '../rules/position.js';
import { MINUTE, SECOND } from '../support/time.js';
import { type Actor, withNewMessage } from './actor.js';
import { checkStart } from './checks.js';
import { challengedIn, type Game, type LiveGame } from './game.js';
import { type NewGameOptions, newGame, withFreshClock } from './lifecycle.js';
import { botReply } from './moves.js';
import { isRefusal, type Refusal } from './refusal.js';
import { type ActionResult, announce, planWrite } from './save.js';
import type { GameService } from './service.js';
import type { Settings } from './settings.js';
import type { GameStore, QuotaStore } from './store.js';
import { termsOf } from './terms.js';

/** Within this time, one challenger pings a person only once, and at most this many people. */
const PING_PAUSE_MS = 10 * MINUTE;
const MAX_PEOPLE_PINGED = 5;

/** Starts a game against the bot, or makes a challenge. */
export async function createGame(service: GameService, actor: Actor, options: NewGameOptions): ActionResult {
  const { store, host, clock } = service;
  const settings = await service.settings.current(actor.guildId);
  const first = options.first ?? (options.opponent === 'bot' ? 'me' : 'random');
  const mark = first === 'random' ? pick(MARKS, service.random) : first === 'me' ? 'X' : 'O';
  const draft = { ...newGame(actor, mark, options, settings), hasEndListener: host.listensTo('end') };

  // The slow steps, the host's hook and the bot's first move, come before the channel is locked.
  const refusal =
    (await checkChannel(store.games, draft, settings)) ??
    ((await store.games.get(draft.id)) && { refused: 'repeated' as const }) ??
    (await host.admit(actor.userId, draft, options.rematch ? 'rematch' : 'start'));
  if (refusal) return refusal;
  const opening = await botReply(service, startPosition(draft.variant), mark === 'O' ? draft.level : null);
  if (isRefusal(opening)) return opening;

  const terms = await termsOf(service, draft);
  const now = clock.now();
  const game = withFreshClock({ ...draft, ...terms, moves: opening.moves }, now);
  const stored = await store.lockChannel(actor.channelId, async ({ games, quotas }) => {
    // Someone else may have started a game during the slow steps, so the channel is checked again.
    const lateRefusal =
      (await checkChannel(games, game, settings)) ?? (await spendCooldown(quotas, actor, settings, now));
    if (lateRefusal) return lateRefusal;
    const ping = await spendPing(quotas, actor, game, now);
    const write = planWrite(service, undefined, game, { ...withNewMessage(actor), ping: ping ? [ping] : [] });
    await games.save(write);
    return { write, ping };
  });
  if (isRefusal(stored)) return stored;
  return { ...announce(service, undefined, stored.write.game, stored.write), ping: stored.ping };
}

/** The live game or challenge that follows a game as its rematch, or the finished game that did. */
export const findRematch = async (
  games: GameStore,
  channelGames: readonly LiveGame[],
  id: string,
): Promise<Game | undefined> => channelGames.find(({ rematchOf }) => rematchOf === id) ?? games.finishedRematchOf(id);

async function checkChannel(games: GameStore, game: LiveGame, settings: Settings): Promise<Refusal | undefined> {
  const channelGames = await games.inChannel(game.channelId);
  const rematch = game.rematchOf === null ? undefined : await findRematch(games, channelGames, game.rematchOf);
  if (rematch && rematch.id !== game.id) return { refused: 'rematchExists', game: rematch };
  return checkStart(channelGames, game, settings.gamesPerChannel);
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
async function spendPing(quotas: QuotaStore, actor: Actor, game: LiveGame, now: number): Promise<string | undefined> {
  const challenged = challengedIn(game);
  if (challenged === null) return undefined;
  const claim = { userId: actor.userId, topic: 'ping', item: challenged, gameId: game.id, limit: MAX_PEOPLE_PINGED };
  return (await quotas.claim({ ...claim, now, until: now + PING_PAUSE_MS })) === 'granted' ? challenged : undefined;
}
