import { Outage } from '../support/errors.js';
import { amend } from './commit.js';
import { type EndedGame, isSameTurn, type LiveGame, turnOf } from './game.js';
import { calledOff, ended, forfeited } from './lifecycle.js';
import type { GameService } from './service.js';
import { showAgain, trace } from './showing.js';

const isOverdue = ({ now, uptime }: GameService, game: LiveGame): boolean =>
  now() >= game.deadline && now() >= uptime.safeUntil(game);

const isPostingLate = ({ now }: GameService, { posting }: LiveGame): boolean =>
  posting !== null && now() >= posting.checkAt;

export const needsAttention = (service: GameService, game: LiveGame): boolean =>
  isOverdue(service, game) || isPostingLate(service, game);

/**
 * Does what has fallen due in a channel, and resolves to the games that it ended, whose boards are yet to be closed.
 * The sweep and a late click both come here, and so follow one rule.
 */
export async function keepTime(service: GameService, channelId: string): Promise<EndedGame[]> {
  const { games } = await service.store.games.channel(channelId);
  const endings = await Promise.all(games.map((game) => attend(service, game)));
  return endings.filter((game) => game !== undefined);
}

async function attend(service: GameService, game: LiveGame): Promise<EndedGame | undefined> {
  if (game.posting && isPostingLate(service, game)) await trace(service, game, game.posting.token);
  if (!isOverdue(service, game)) return undefined;
  if (game.state === 'invited') return expire(service, game, (late) => ended(late, 'lapsed', null, service.now()));

  // A crash between storing a move and showing it leaves no trace, so the board itself is asked.
  const board = await service.boards.look(game);
  if (board === 'unknown' && !(await service.boards.isReachable())) throw new Outage('Discord cannot be reached.');
  const wasSeen = board === 'current' || (board === 'unknown' && !game.unshown);
  if (wasSeen) return expire(service, game, (late) => forfeited(late, turnOf(late), 'timeout', service.now()));
  if (await showAgain(service, game)) return undefined;
  return expire(service, game, (late) => calledOff(late, 'aborted', service.now()));
}

/** Ends a game, unless a move got in first. */
async function expire(
  service: GameService,
  game: LiveGame,
  end: (late: LiveGame) => EndedGame,
): Promise<EndedGame | undefined> {
  const change = await amend(service, game, (latest) =>
    isSameTurn(latest, game) && isOverdue(service, latest) ? end(latest) : latest,
  );
  return change?.game.state === 'ended' ? change.game : undefined;
}
