import type { Level } from '../opponents/levels.js';
import { pick } from '../opponents/random.js';
import { MARKS, type Mark } from '../rules/board.js';
import { startPosition } from '../rules/position.js';
import type { Variant } from '../rules/variants.js';
import { SECOND } from '../support/time.js';
import type { Act } from './act.js';
import { gameOf, type Json, type LiveGame, NO_SCORE, type Score } from './game.js';
import { oncePer, perform, type Result } from './perform.js';
import { isRefusal, type Refusal } from './refusal.js';
import { replier } from './replies.js';
import type { Settings } from './settings.js';
import type { Channel } from './store.js';
import { beingPosted, withFreshClock } from './transitions.js';
import type { Venue } from './venue.js';

export const FIRST_MOVERS = ['me', 'opponent', 'random'] as const;

/** What a person asks for. The server's settings fill in the rest. */
export interface Wish {
  readonly opponent: 'bot' | 'anyone' | { readonly userId: string };
  readonly variant?: Variant;
  readonly difficulty?: Level;
  readonly first?: (typeof FIRST_MOVERS)[number];
  readonly rated?: boolean;
  readonly data?: Json;
  readonly rematch?: { readonly of: string; readonly series: Score };
}

export async function start(venue: Venue, act: Act, wish: Wish): Result {
  const open = opener(venue, act, await venue.settings.current(act.guildId));
  return perform(venue, act, (channel) => open(channel, wish));
}

/** Decides whether a new game may open in the channel, and makes it. */
export function opener(venue: Venue, act: Act, settings: Settings) {
  const prepare = oncePer(
    () => act.id,
    (wish: Wish) => prepared(venue, act, wish, settings),
  );
  return async ({ games }: Channel, wish: Wish): Promise<LiveGame | Refusal> => {
    if (games.some(({ id }) => id === act.id) || (await venue.store.games.finished(act.id))) {
      return { refused: 'repeated' };
    }
    const own = gameOf(games, act.userId);
    if (own) return { refused: 'alreadySeated', game: own };
    const newest = games.at(-1);
    const cap = settings.gamesPerChannel;
    if (newest && games.length >= cap) return { refused: 'channelBusy', game: newest, cap };

    const game = await prepare(wish);
    const now = venue.now();
    return isRefusal(game) ? game : beingPosted(withFreshClock(game, now), act, now);
  };
}

async function prepared(venue: Venue, act: Act, wish: Wish, settings: Settings): Promise<LiveGame | Refusal> {
  const game = draft(venue, act, wish, settings);
  const refusal = await venue.host.admit(act.userId, game, wish.rematch ? 'rematch' : 'start');
  if (refusal) return refusal;
  const opening = await replier(venue)(startPosition(game.variant), game.challenger === 'O' ? game.level : null);
  if (isRefusal(opening)) return opening;
  return (await cooldownRefusal(venue, act, settings)) ?? { ...game, moves: opening.moves };
}

function draft(venue: Venue, act: Act, wish: Wish, settings: Settings): LiveGame {
  const isAgainstBot = wish.opponent === 'bot';
  const first = wish.first ?? (isAgainstBot ? 'me' : 'random');
  const challenger: Mark = first === 'random' ? pick(MARKS, venue.random) : first === 'me' ? 'X' : 'O';
  const other = typeof wish.opponent === 'string' ? null : wish.opponent.userId;
  return {
    id: act.id,
    channelId: act.channelId,
    guildId: act.guildId,
    locale: act.placeLocale,
    state: isAgainstBot ? 'playing' : 'invited',
    variant: wish.variant ?? settings.variant,
    players: challenger === 'X' ? { X: act.userId, O: other } : { X: other, O: act.userId },
    challenger,
    level: isAgainstBot ? (wish.difficulty ?? settings.difficulty) : null,
    rated: !isAgainstBot && act.guildId !== null && settings.ratings && wish.rated !== false,
    hinted: false,
    moves: [],
    rematchOf: wish.rematch?.of ?? null,
    series: wish.rematch?.series ?? NO_SCORE,
    data: wish.data ?? null,
    watched: venue.host.wantsEndings,
    turnMs: (isAgainstBot ? settings.turnSeconds : venue.challengeSeconds) * SECOND,
    deadline: 0,
    address: { messageId: null, tokens: [] },
    posting: null,
    unshown: false,
  };
}

async function cooldownRefusal(venue: Venue, act: Act, { cooldownSeconds }: Settings): Promise<Refusal | undefined> {
  if (cooldownSeconds === 0) return undefined;
  const now = venue.now();
  const claim = await venue.store.quotas.claim({
    userId: act.userId,
    // Naming the length lets a changed setting take effect at once.
    topic: `start in ${act.guildId} every ${cooldownSeconds}`,
    thing: act.id,
    most: 1,
    now,
    until: now + cooldownSeconds * SECOND,
  });
  return claim === 'granted' ? undefined : { refused: 'coolingDown', until: claim };
}
