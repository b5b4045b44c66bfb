import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { readerTheme } from '../../src/discord/commands/reader.js';
import { ephemeral, refusal, update } from '../../src/discord/commands/reply.js';
import { movesScreen, reviewScreen } from '../../src/discord/screens/review.js';
import { positionOf } from '../../src/games/game.js';
import { findGame } from '../../src/games/load.js';
import { isRefusal } from '../../src/games/refusal.js';

/** Review opens a private copy at the first move, and that copy's own buttons step through it. */
export const review: ButtonHandler = async (context, { subject, ply, action }) => {
  const { service, interaction, t } = context;
  const game = await findGame(service, interaction, subject);
  if (isRefusal(game)) return game;
  if (game.state !== 'ended' || game.moves.length === 0) return refusal(t('refusal.noReview'));
  if (action === 'moves') return update(movesScreen(t, game));

  const mistakes = await service.engine.mistakes(positionOf(game));
  const theme = await readerTheme(context);
  return action === 'review'
    ? ephemeral(reviewScreen(theme, game, mistakes, 1))
    : update(reviewScreen(theme, game, mistakes, ply));
};
