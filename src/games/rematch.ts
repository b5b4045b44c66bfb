import { levelAbove } from '../opponents/levels.js';
import { type Mark, otherMark } from '../rules/board.js';
import type { Actor } from './actor.js';
import { challengerOf, seater } from './challenges.js';
import { findGame } from './commit.js';
import { type EndedGame, FORGOTTEN, hasBegun, markOf, NO_SCORE, scoreAfter, swapSides } from './game.js';
import { beingPosted } from './lifecycle.js';
import { perform, type Result } from './perform.js';
import { isRefusal, refuse } from './refusal.js';
import type { GameService } from './service.js';
import { type NewGameOptions, opener } from './start.js';

export type Sequel = 'rematch' | 'harder';

/**
 * Starts or offers a finished game's one sequel, or accepts the other player's offer of it. An offer that came to
 * nothing does not use it up. Sequels stay in the channel, so its revision decides who was first.
 */
export async function rematch(service: GameService, actor: Actor, gameId: string, sequel: Sequel): Result {
  const open = opener(service, actor, await service.settings.current(actor.guildId));
  const seat = seater(service, actor, 'rematch');
  return perform(service, actor, async (channel) => {
    const played = await findGame(service, channel, gameId);
    if (!played) return refuse('unknownGame');
    const mark = markOf(played, actor.userId);
    if (!mark) return refuse('notYourRematch');
    if (played.state !== 'ended' || !hasBegun(played)) return refuse('noRematch');
    if (played.players[otherMark(mark)] === FORGOTTEN) return refuse('noRematch');

    const next =
      channel.games.find((game) => game.rematchOf === gameId) ?? (await service.store.games.finishedRematchOf(gameId));
    if (!next) return open(channel, wishAfter(played, mark, sequel));
    if (next.state !== 'invited' || challengerOf(next) === actor.userId)
      return { refused: 'rematchExists', game: next };
    const begun = await seat(channel, next);
    return isRefusal(begun) ? begun : beingPosted(begun, actor, service.now());
  });
}

function wishAfter(played: EndedGame, mark: Mark, sequel: Sequel): NewGameOptions {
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
