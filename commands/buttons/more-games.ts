import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { ephemeral, refusal } from '../../src/discord/commands/reply.js';
import { isAloneWithBot, isForcedPrivate } from '../../src/discord/interactions/permissions.js';
import { moreGamesScreen } from '../../src/discord/screens/more-games.js';
import { LEVELS, type Level } from '../../src/opponents/levels.js';
import { VARIANTS, type Variant } from '../../src/rules/variants.js';
import { startGame } from '../start.js';

/** Anyone may press More games, since whatever they pick is a game of their own. */
export const more: ButtonHandler = ({ interaction, t }, { argument }) => {
  const { variant, level } = choiceIn(argument);
  if (!variant || !level) return refusal(t('refusal.damagedButton'));
  const hasOthers = !isAloneWithBot(interaction) && !isForcedPrivate(interaction);
  return ephemeral(moreGamesScreen(t, variant, level, hasOthers));
};

/** Starts a game as the typed command does. It inherits no `data`, which a host gave for a game on other terms. */
export const newGame: ButtonHandler = (context, { argument }) => {
  const { variant, level } = choiceIn(argument);
  return startGame(context, level ? { variant, difficulty: level } : { variant, open: true });
};

/** Reads an argument such as `4x4_easy`. An open challenge has no level. */
function choiceIn(argument = ''): { variant?: Variant; level?: Level } {
  const [variant, level] = argument.split('_');
  return { variant: VARIANTS.find((known) => known === variant), level: LEVELS.find((known) => known === level) };
}
