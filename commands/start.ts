import { type Challenge, type Context, subcommand } from '../src/discord/commands/command.js';
import { boolean, choice, user } from '../src/discord/commands/options.js';
import { postBoard, type Reply, refusal } from '../src/discord/commands/reply.js';
import { isAloneWithBot, isForcedPrivate } from '../src/discord/interactions/interaction.js';
import { refuse } from '../src/games/refusal.js';
import { FIRST_MOVERS, start as startGame } from '../src/games/start.js';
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
  },
  run: challenge,
});

/** Also behind the user menu, and a host's own commands. */
export async function challenge(
  { service, interaction, t }: Context,
  { opponent, open, ...wish }: Challenge,
): Promise<Reply> {
  if (opponent && open) return refusal(t('refusal.openAndOpponent'));
  if (opponent?.id === interaction.userId) return refusal(t('refusal.self'));
  const isAgainstBot = opponent ? opponent.id === interaction.applicationId : !open;
  if (isAgainstBot) return postBoard(await startGame(service, interaction, { ...wish, opponent: 'bot' }));

  if (opponent?.isBot) return refusal(t('refusal.otherBot'));
  if (isAloneWithBot(interaction)) return refusal(t('refusal.aloneWithBot'));
  if (isForcedPrivate(interaction)) return refuse('forcedPrivate');
  return postBoard(
    await startGame(service, interaction, { ...wish, opponent: opponent ? { userId: opponent.id } : 'anyone' }),
  );
}
