import { type Context, type StartRequest, subcommand } from '../src/discord/commands/command.js';
import { boolean, choice, user } from '../src/discord/commands/options.js';
import { postBoard, type Reply, refusal } from '../src/discord/commands/reply.js';
import { isAloneWithBot, isForcedPrivate } from '../src/discord/interactions/permissions.js';
import { FIRST_MOVERS } from '../src/games/lifecycle.js';
import { refuse } from '../src/games/refusal.js';
import { PACES, STYLES } from '../src/games/settings.js';
import { createGame } from '../src/games/start.js';
import { LEVELS } from '../src/opponents/levels.js';
import { VARIANTS } from '../src/rules/variants.js';

export const start = subcommand({
  name: 'start',
  description: 'command.start',
  options: {
    opponent: user('option.opponent'),
    difficulty: choice('option.difficulty', LEVELS, (t, level) => t(`level.${level}`)),
    variant: choice('option.variant', VARIANTS, (t, variant) => t(`variant.${variant}`)),
    first: choice('option.first', FIRST_MOVERS, (t, first) => t(`first.${first}`)),
    open: boolean('option.open'),
    rated: boolean('option.rated'),
    pace: choice('option.pace', PACES, (t, pace) => t(`pace.${pace}`)),
    style: choice('option.style', STYLES, (t, style) => t(`style.${style}`)),
  },
  run: startGame,
});

/** The user menu and a host's own commands start their games through this too. */
export async function startGame(
  { service, interaction, t }: Context,
  { opponent, open, style, ...options }: StartRequest,
): Promise<Reply> {
  if (style) await service.store.styles.set(interaction.userId, style);
  if (opponent && open) return refusal(t('refusal.openAndOpponent'));
  if (opponent?.id === interaction.userId) return refusal(t('refusal.self'));
  const isAgainstBot = opponent ? opponent.id === interaction.applicationId : !open;
  if (isAgainstBot) return postBoard(await createGame(service, interaction, { ...options, opponent: 'bot' }));

  if (opponent?.isBot) return refusal(t('refusal.otherBot'));
  if (isAloneWithBot(interaction)) return refusal(t('refusal.aloneWithBot'));
  if (isForcedPrivate(interaction)) return refuse('forcedPrivate');
  return postBoard(
    await createGame(service, interaction, { ...options, opponent: opponent ? { userId: opponent.id } : 'anyone' }),
  );
}
