import { levelAbove } from '../opponents/levels.js';
import { type Mark, otherMark } from '../rules/board.js';
import type { Act } from './act.js';
import { findGame } from './commit.js';
import { type EndedGame, FORGOTTEN, hasBegun, markOf, NO_SCORE, scoreAfter, swapSides } from './game.js';
import { challengerOf, seater } from './invitations.js';
import { opener, type Wish } from './opening.js';
import { perform, type Result } from './perform.js';
import { isRefusal, refuse } from './refusal.js';
import { beingPosted } from './transitions.js';
import type { Venue } from './venue.js';

export type Sequel = 'rematch' | 'harder';

/**
 * Starts or offers a finished game's one sequel, or accepts the other player's offer of it. An offer that came to
 * nothing does not use it up. Sequels stay in the channel, so its revision decides who was first.
 */
export async function rematch(venue: Venue, act: Act, gameId: string, sequel: Sequel): Result {
  const open = opener(venue, act, await venue.settings.current(act.guildId));
  const seat = seater(venue, act, 'rematch');
  return perform(venue, act, async (channel) => {
    const played = await findGame(venue, channel, gameId);
    if (!played) return refuse('unknownGame');
    const mark = markOf(played, act.userId);
    if (!mark) return refuse('notYourRematch');
    if (played.state !== 'ended' || !hasBegun(played)) return refuse('noRematch');
    if (played.players[otherMark(mark)] === FORGOTTEN) return refuse('noRematch');

    const next =
      channel.games.find((game) => game.rematchOf === gameId) ?? (await venue.store.games.finishedRematchOf(gameId));
    if (!next) return open(channel, wishAfter(played, mark, sequel));
    if (next.state !== 'invited' || challengerOf(next) === act.userId) return { refused: 'rematchExists', game: next };
    const begun = await seat(channel, next);
    return isRefusal(begun) ? begun : beingPosted(begun, act, venue.now());
  });
}

function wishAfter(played: EndedGame, mark: Mark, sequel: Sequel): Wish {
  const other = played.players[otherMark(mark)];
  const harder = sequel === 'harder' && played.level ? levelAbove(played.level) : undefined;
  return {
    opponent: other === null ? 'bot' : { userId: other },
    variant: played.variant,
    difficulty: harder ?? played.level ?? undefined,
    first: mark === 'X' ? 'opponent' : 'me',
    rated: played.rated,
    data: played.data,
    rematch: { of: played.id, series: harder ? NO_SCORE : swapSides(scoreAfter(played.series, played)) },
  };
}
