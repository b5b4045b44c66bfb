import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { ephemeral, refusal, update } from '../../src/discord/commands/reply.js';
import { reviewScreen } from '../../src/discord/screens/learning.js';
import { positionOf } from '../../src/games/game.js';
import { findGame } from '../../src/games/load.js';
import { isRefusal, refuse } from '../../src/games/refusal.js';

/** Review opens a private copy at the first move, and that copy's own buttons step through it. */
export const review: ButtonHandler = async ({ service, interaction, t }, { subject, ply, action }) => {
  const game = await findGame(service, interaction, subject);
  if (isRefusal(game)) return game;
  if (game.state !== 'ended' || game.moves.length === 0) return refusal(t('refusal.noReview'));
  const mistakes = await service.engine.mistakes(positionOf(game));
  if (mistakes === 'busy') return refuse('thinkingTooMuch');
  return action === 'review'
    ? ephemeral(reviewScreen(t, game, mistakes, 1))
    : update(reviewScreen(t, game, mistakes, ply));
};
