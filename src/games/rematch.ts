import { levelAbove, levelBelow } from '../opponents/levels.js';
import { type Mark, otherMark } from '../rules/board.js';
import {
  type Actor,
  challengerOf,
  type EndedGame,
  FORGOTTEN,
  hasBegun,
  hasResult,
  markOf,
  NO_SCORE,
  scoreAfter,
  swapSides,
  withNewMessage,
} from './game.js';
import type { NewGameOptions } from './lifecycle.js';
import { isRefusal, refuse } from './refusal.js';
import type { ActionResult } from './save.js';
import type { GameService } from './service.js';
import { createGame, findRematch, joinGame } from './start.js';
import { findGame } from './update.js';

/** A rematch against the bot may be played one level up or down. */
export type RematchKind = 'rematch' | 'harder' | 'easier';

const NEXT_LEVEL = { harder: levelAbove, easier: levelBelow };

/**
 * Starts or offers a finished game's one rematch, or accepts the other player's offer of it. An offer that came to
 * nothing does not use the rematch up.
 */
export async function playRematch(service: GameService, actor: Actor, gameId: string, kind: RematchKind): ActionResult {
  const { games } = service.store;
  const played = await findGame(service, gameId, actor);
  if (isRefusal(played)) return played;
  const mark = markOf(played, actor.userId);
  if (!mark) return refuse('notYourRematch');
  if (played.state !== 'ended' || !hasBegun(played) || played.arrangement) return refuse('noRematch');
  if (played.players[otherMark(mark)] === FORGOTTEN) return refuse('noRematch');

  // If both players press Rematch at once, the later press goes round again and accepts the offer of the earlier.
  for (;;) {
    const next = await findRematch(games, await games.ofPlayer(actor.userId), gameId);
    if (next?.id === actor.id || next?.lastInteractionId === actor.id) return { refused: 'repeated' };
    if (next && (next.state !== 'invited' || challengerOf(next) === actor.userId)) {
      return { refused: 'rematchExists', game: next };
    }
    const result = next
      ? await joinGame(service, withNewMessage(actor), next, 'rematch')
      : await createGame(service, actor, rematchOptions(played, mark, kind));
    if (result && !(isRefusal(result) && result.refused === 'rematchExists')) return result;
  }
}

function rematchOptions(played: EndedGame, mark: Mark, kind: RematchKind): NewGameOptions {
  const other = played.players[otherMark(mark)];
  const score = scoreAfter(played.series, played);
  const newLevel = played.level && kind !== 'rematch' ? NEXT_LEVEL[kind](played.level) : undefined;
  return {
    opponent: other === null ? 'bot' : { userId: other },
    variant: played.variant,
    pace: played.pace,
    isPrivate: played.isPrivate,
    difficulty: newLevel ?? played.level ?? undefined,
    // If a rated game without a result swapped the sides too, whoever got O could abort it and have X.
    first: played.rated && !hasResult(played) ? 'random' : mark === 'X' ? 'opponent' : 'me',
    rated: played.rated,
    // A host may have staked a prize on the level that it chose, so its data does not follow a player down.
    data: kind === 'easier' ? null : played.data,
    rematch: {
      of: played.id,
      endedAt: played.ending.at,
      series: newLevel ? NO_SCORE : mark === 'X' ? score : swapSides(score),
    },
  };
}
