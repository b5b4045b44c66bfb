import type { Act } from './act.js';
import { commit } from './commit.js';
import { gameOf } from './game.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { redraw } from './showing.js';
import { calledOff } from './transitions.js';
import type { Venue } from './venue.js';

/** Ends the channel's games, or one person's, with no result. */
export async function stopGames(venue: Venue, act: Act, userId?: string): Promise<{ count: number } | Refusal> {
  const { games, applied } = await venue.store.games.channel(act.channelId);
  if (applied.includes(act.id)) return { refused: 'repeated' };
  const doomed = userId ? games.filter((game) => game === gameOf(games, userId)) : games;
  let count = 0;
  for (const { id } of doomed) {
    const change = await commit(
      venue,
      act.channelId,
      (channel) => {
        const game = channel.games.find((live) => live.id === id);
        return game ? calledOff(game, 'stopped', venue.now()) : refuse('noGame');
      },
      // An interaction applies once, so it is recorded with the first of its writes.
      count === 0 ? act.id : undefined,
    );
    if (isRefusal(change) && change.refused === 'repeated') return change;
    if (isRefusal(change)) continue;
    count++;
    venue.tasks.run('close a board', redraw(venue, change.game));
  }
  return { count };
}
