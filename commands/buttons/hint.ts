import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { readerTheme } from '../../src/discord/commands/reader.js';
import { ephemeral, update, updateBoard } from '../../src/discord/commands/reply.js';
import { confirmationScreen } from '../../src/discord/screens/confirmation.js';
import { hintScreen } from '../../src/discord/screens/hint.js';
import { text } from '../../src/discord/screens/parts.js';
import { markOf, positionOf } from '../../src/games/game.js';
import { isLive, loadGame } from '../../src/games/load.js';
import { takeHint } from '../../src/games/moves.js';
import { isRefusal } from '../../src/games/refusal.js';

/** A game's first hint costs the win, so it asks first. Later ones cost nothing more. */
export const hint: ButtonHandler = async (context, { subject }) => {
  const { service, interaction, t } = context;
  const game = await loadGame(service, interaction, subject);
  if (!isLive(game)) return updateBoard(game);
  if (game.level !== null && !game.hinted && markOf(game, interaction.userId)) {
    return ephemeral(confirmationScreen(t, t('hint.cost'), 'reveal', subject));
  }
  const theme = await readerTheme(context);
  const result = await takeHint(service, interaction, subject);
  if (isRefusal(result) || !result.hint) return updateBoard(result);
  return ephemeral(hintScreen(theme, positionOf(result.game), result.hint));
};

/** The "yes" to that question. The hint takes the question's place. */
export const reveal: ButtonHandler = async (context, { subject }) => {
  const theme = await readerTheme(context);
  const result = await takeHint(context.service, context.interaction, subject);
  if (isRefusal(result)) return result;
  return update(
    result.hint ? hintScreen(theme, positionOf(result.game), result.hint) : [text(theme.t('refusal.alreadyOver'))],
  );
};
