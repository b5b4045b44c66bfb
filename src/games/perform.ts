import type { Act } from './act.js';
import { keepTime, needsAttention } from './clocks.js';
import { type Change, commit, type Decision, findGame } from './commit.js';
import { gameOf, type LiveGame } from './game.js';
import { type Refusal, refuse } from './refusal.js';
import { redraw } from './showing.js';
import type { Channel } from './store.js';
import type { Venue } from './venue.js';

export type Result = Promise<Change | Refusal>;

/** Carries out what a person did, once, and only after the channel's clocks have had their say. */
export function perform(venue: Venue, act: Act, decide: (channel: Channel) => Decision): Result {
  const decideInTime = async (channel: Channel): Promise<Awaited<Decision>> => {
    if (!channel.games.some((game) => needsAttention(venue, game))) return decide(channel);
    for (const game of await keepTime(venue, channel.id)) venue.tasks.run('close a board', redraw(venue, game));
    // If that wrote anything, this round's write loses the race and the next round starts from the new revision.
    return decide(await venue.store.games.channel(channel.id));
  };
  return commit(venue, act.channelId, decideInTime, act.id);
}

/** Acts on the game that a button names or, with no id, on the person's own. One that has ended is only shown. */
export function performOn(
  venue: Venue,
  act: Act,
  gameId: string | undefined,
  decide: (game: LiveGame, channel: Channel) => Decision,
): Result {
  return perform(venue, act, async (channel) => {
    const game = gameId ? await findGame(venue, channel, gameId) : gameOf(channel.games, act.userId);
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
