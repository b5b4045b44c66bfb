import { Outage } from '../support/errors.js';
import { type Game, hasBegun, type LiveGame } from './game.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import type { GameService } from './service.js';
import type { Channel } from './store.js';

/** A stored game, and what it was before. They are the same if nothing had to change. */
export interface Change {
  readonly game: Game;
  /** `undefined` if the game is new, or had already ended. */
  readonly before: LiveGame | undefined;
}

export type Decision = Game | Refusal | Promise<Game | Refusal>;

/** Each lost race is another's success, so only a channel in a frenzy loses this many in a row. */
const MAX_ATTEMPTS = 100;

/**
 * The one way in which a game changes: read the channel, decide, and write if nobody else has in between.
 * Otherwise `decide` runs again on what they wrote.
 */
export async function commit(
  { store, host }: GameService,
  channelId: string,
  decide: (channel: Channel) => Decision,
  interactionId?: string,
): Promise<Change | Refusal> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const channel = await store.games.channel(channelId);
    if (interactionId && channel.applied.includes(interactionId)) return { refused: 'repeated' };
    const decided = await decide(channel);
    if (isRefusal(decided)) return decided;

    const before = channel.games.find(({ id }) => id === decided.id);
    const isUnchanged = before ? decided === before : decided.state === 'ended';
    if (isUnchanged) return { game: decided, before };

    const announce = hasBegun(decided) && (decided.watched || host.wantsEndings);
    const game = await store.games.save(channel, decided, { interactionId, announce });
    if (game) {
      host.changed(before, game);
      return { game, before };
    }
  }
  throw new Outage(`Channel ${channelId} changes too fast to write to.`);
}

/** Changes a game if it is still live. */
export async function amend(
  service: GameService,
  { id, channelId }: Game,
  change: (game: LiveGame) => Game,
): Promise<Change | undefined> {
  const result = await commit(service, channelId, ({ games }) => {
    const game = games.find((live) => live.id === id);
    return game ? change(game) : refuse('unknownGame');
  });
  return isRefusal(result) ? undefined : result;
}

/** A game of this channel, live or finished. */
export async function findGame({ store }: GameService, channel: Channel, id: string): Promise<Game | undefined> {
  const game = channel.games.find((live) => live.id === id) ?? (await store.games.finished(id));
  return game?.channelId === channel.id ? game : undefined;
}

export const readGame = async (service: GameService, channelId: string, id: string): Promise<Game | undefined> =>
  findGame(service, await service.store.games.channel(channelId), id);
