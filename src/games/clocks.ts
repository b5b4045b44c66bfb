import { Outage } from '../support/errors.js';
import { amend } from './commit.js';
import { type EndedGame, isSameTurn, type LiveGame, turnOf } from './game.js';
import { showAgain, trace } from './showing.js';
import { calledOff, ended, forfeited } from './transitions.js';
import type { Venue } from './venue.js';

const isOverdue = ({ now, uptime }: Venue, game: LiveGame): boolean =>
  now() >= game.deadline && now() >= uptime.safeUntil(game);

const isPostingLate = ({ now }: Venue, { posting }: LiveGame): boolean => posting !== null && now() >= posting.checkAt;

export const needsAttention = (venue: Venue, game: LiveGame): boolean =>
  isOverdue(venue, game) || isPostingLate(venue, game);

/**
 * Does what has fallen due in a channel, and resolves to the games that it ended, whose boards are yet to be closed.
 * The sweep and a late click both come here, and so follow one rule.
 */
export async function keepTime(venue: Venue, channelId: string): Promise<EndedGame[]> {
  const { games } = await venue.store.games.channel(channelId);
  const endings = await Promise.all(games.map((game) => attend(venue, game)));
  return endings.filter((game) => game !== undefined);
}

async function attend(venue: Venue, game: LiveGame): Promise<EndedGame | undefined> {
  if (game.posting && isPostingLate(venue, game)) await trace(venue, game, game.posting.token);
  if (!isOverdue(venue, game)) return undefined;
  if (game.state === 'invited') return expire(venue, game, (late) => ended(late, 'lapsed', null, venue.now()));

  // A crash between storing a move and showing it leaves no trace, so the board itself is asked.
  const board = await venue.boards.look(game);
  if (board === 'unknown' && !(await venue.boards.isReachable())) throw new Outage('Discord cannot be reached.');
  const wasSeen = board === 'current' || (board === 'unknown' && !game.unshown);
  if (wasSeen) return expire(venue, game, (late) => forfeited(late, turnOf(late), 'timeout', venue.now()));
  if (await showAgain(venue, game)) return undefined;
  return expire(venue, game, (late) => calledOff(late, 'aborted', venue.now()));
}

/** Ends a game, unless a move got in first. */
async function expire(
  venue: Venue,
  game: LiveGame,
  end: (late: LiveGame) => EndedGame,
): Promise<EndedGame | undefined> {
  const change = await amend(venue, game, (latest) =>
    isSameTurn(latest, game) && isOverdue(venue, latest) ? end(latest) : latest,
  );
  return change?.game.state === 'ended' ? change.game : undefined;
}
