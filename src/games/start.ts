import type { Level } from '../opponents/levels.js';
import { pick } from '../opponents/random.js';
import { MARKS, type Mark } from '../rules/board.js';
import { startPosition } from '../rules/position.js';
import type { Variant } from '../rules/variants.js';
import { SECOND } from '../support/time.js';
import type { Actor } from './actor.js';
import { gameOf, type HeadToHead, type Json, type LiveGame, NO_SCORE } from './game.js';
import { beingPosted, withFreshClock } from './lifecycle.js';
import { oncePer, perform, type Result } from './perform.js';
import { isRefusal, type Refusal } from './refusal.js';
import { replier } from './replies.js';
import type { GameService } from './service.js';
import type { Settings } from './settings.js';
import type { Channel } from './store.js';

export const FIRST_MOVERS = ['me', 'opponent', 'random'] as const;

/** What a person asks for. The server's settings fill in the rest. */
export interface NewGameOptions {
  readonly opponent: 'bot' | 'anyone' | { readonly userId: string };
  readonly variant?: Variant;
  readonly difficulty?: Level;
  readonly first?: (typeof FIRST_MOVERS)[number];
  readonly rated?: boolean;
  readonly data?: Json;
  readonly rematch?: { readonly of: string; readonly series: HeadToHead };
}

export async function start(service: GameService, actor: Actor, wish: NewGameOptions): Result {
  const open = opener(service, actor, await service.settings.current(actor.guildId));
  return perform(service, actor, (channel) => open(channel, wish));
}

/** Decides whether a new game may open in the channel, and makes it. */
export function opener(service: GameService, actor: Actor, settings: Settings) {
  const prepare = oncePer(
    () => actor.id,
    (wish: NewGameOptions) => prepared(service, actor, wish, settings),
  );
  return async ({ games }: Channel, wish: NewGameOptions): Promise<LiveGame | Refusal> => {
    if (games.some(({ id }) => id === actor.id) || (await service.store.games.finished(actor.id))) {
      return { refused: 'repeated' };
    }
    const own = gameOf(games, actor.userId);
    if (own) return { refused: 'alreadySeated', game: own };
    const newest = games.at(-1);
    const cap = settings.gamesPerChannel;
    if (newest && games.length >= cap) return { refused: 'channelBusy', game: newest, cap };

    const game = await prepare(wish);
    const now = service.now();
    return isRefusal(game) ? game : beingPosted(withFreshClock(game, now), actor, now);
  };
}

async function prepared(
  service: GameService,
  actor: Actor,
  wish: NewGameOptions,
  settings: Settings,
): Promise<LiveGame | Refusal> {
  const game = draft(service, actor, wish, settings);
  const refusal = await service.host.admit(actor.userId, game, wish.rematch ? 'rematch' : 'start');
  if (refusal) return refusal;
  const opening = await replier(service)(startPosition(game.variant), game.challenger === 'O' ? game.level : null);
  if (isRefusal(opening)) return opening;
  return (await cooldownRefusal(service, actor, settings)) ?? { ...game, moves: opening.moves };
}

function draft(service: GameService, actor: Actor, wish: NewGameOptions, settings: Settings): LiveGame {
  const isAgainstBot = wish.opponent === 'bot';
  const first = wish.first ?? (isAgainstBot ? 'me' : 'random');
  const challenger: Mark = first === 'random' ? pick(MARKS, service.random) : first === 'me' ? 'X' : 'O';
  const other = typeof wish.opponent === 'string' ? null : wish.opponent.userId;
  return {
    id: actor.id,
    channelId: actor.channelId,
    guildId: actor.guildId,
    locale: actor.placeLocale,
    state: isAgainstBot ? 'playing' : 'invited',
    variant: wish.variant ?? settings.variant,
    players: challenger === 'X' ? { X: actor.userId, O: other } : { X: other, O: actor.userId },
    challenger,
    level: isAgainstBot ? (wish.difficulty ?? settings.difficulty) : null,
    rated: !isAgainstBot && actor.guildId !== null && settings.ratings && wish.rated !== false,
    hinted: false,
    moves: [],
    rematchOf: wish.rematch?.of ?? null,
    series: wish.rematch?.series ?? NO_SCORE,
    data: wish.data ?? null,
    watched: service.host.wantsEndings,
    turnMs: (isAgainstBot ? settings.turnSeconds : service.challengeSeconds) * SECOND,
    deadline: 0,
    address: { messageId: null, tokens: [] },
    posting: null,
    unshown: false,
  };
}

async function cooldownRefusal(
  service: GameService,
  actor: Actor,
  { cooldownSeconds }: Settings,
): Promise<Refusal | undefined> {
  if (cooldownSeconds === 0) return undefined;
  const now = service.now();
  const claim = await service.store.quotas.claim({
    userId: actor.userId,
    // Naming the length lets a changed setting take effect at once.
    topic: `start in ${actor.guildId} every ${cooldownSeconds}`,
    thing: actor.id,
    most: 1,
    now,
    until: now + cooldownSeconds * SECOND,
  });
  return claim === 'granted' ? undefined : { refused: 'coolingDown', until: claim };
}
