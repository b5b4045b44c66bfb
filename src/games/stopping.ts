import type { Actor } from './actor.js';
import { commit } from './commit.js';
import { gameOf } from './game.js';
import { calledOff } from './lifecycle.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import type { GameService } from './service.js';
import { redraw } from './showing.js';

/** Ends the channel's games, or one person's, with no result. */
export async function stopGames(
  service: GameService,
  actor: Actor,
  userId?: string,
): Promise<{ count: number } | Refusal> {
  const { games, applied } = await service.store.games.channel(actor.channelId);
  if (applied.includes(actor.id)) return { refused: 'repeated' };
  const doomed = userId ? games.filter((game) => game === gameOf(games, userId)) : games;
  let count = 0;
  for (const { id } of doomed) {
    const change = await commit(
      service,
      actor.channelId,
      (channel) => {
        const game = channel.games.find((live) => live.id === id);
        return game ? calledOff(game, 'stopped', service.now()) : refuse('noGame');
      },
      // An interaction applies once, so it is recorded with the first of its writes.
      count === 0 ? actor.id : undefined,
    );
    if (isRefusal(change) && change.refused === 'repeated') return change;
    if (isRefusal(change)) continue;
    count++;
    service.tasks.run('close a board', redraw(service, change.game));
  }
  return { count };
}
