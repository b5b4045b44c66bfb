import type { Actor } from './actor.js';
import { type Change, commit, type Decision, findGame } from './commit.js';
import { gameOf, type LiveGame } from './game.js';
import { type Refusal, refuse } from './refusal.js';
import type { GameService } from './service.js';
import { redraw } from './showing.js';
import type { Channel } from './store.js';
import { keepTime, needsAttention } from './timeouts.js';

export type Result = Promise<Change | Refusal>;

/** Carries out what a person did, once, and only after the channel's clocks have had their say. */
export function perform(service: GameService, actor: Actor, decide: (channel: Channel) => Decision): Result {
  const decideInTime = async (channel: Channel): Promise<Awaited<Decision>> => {
    if (!channel.games.some((game) => needsAttention(service, game))) return decide(channel);
    for (const game of await keepTime(service, channel.id)) service.tasks.run('close a board', redraw(service, game));
    // If that wrote anything, this round's write loses the race and the next round starts from the new revision.
    return decide(await service.store.games.channel(channel.id));
  };
  return commit(service, actor.channelId, decideInTime, actor.id);
}

/** Acts on the game that a button names or, with no id, on the person's own. One that has ended is only shown. */
export function performOn(
  service: GameService,
  actor: Actor,
  gameId: string | undefined,
  decide: (game: LiveGame, channel: Channel) => Decision,
): Result {
  return perform(service, actor, async (channel) => {
    const game = gameId ? await findGame(service, channel, gameId) : gameOf(channel.games, actor.userId);
    if (game) return game.state === 'ended' ? game : decide(game, channel);
    if (gameId) return refuse('unknownGame');
    return refuse(channel.games.length > 0 ? 'noSeat' : 'noGame');
  });
}

/** A decision may run several times. What is slow in it, or has an effect, must not. */
export function oncePer<Input, Output>(keyOf: (input: Input) => unknown, work: (input: Input) => Output) {
  const results = new Map<unknown, Output>();
  return (input: Input): Output => {
    const result = results.get(keyOf(input)) ?? work(input);
    results.set(keyOf(input), result);
    return result;
  };
}
