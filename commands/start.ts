import { type Call, type Challenge, subcommand } from '../src/discord/command.js';
import { choice, flag, person } from '../src/discord/options.js';
import { objection, postBoard, type Reply } from '../src/discord/reply.js';
import { isAloneWithBot, isForcedPrivate } from '../src/discord/request.js';
import { FIRST_MOVERS, start as startGame } from '../src/games/opening.js';
import { refuse } from '../src/games/refusal.js';
import { LEVELS } from '../src/opponents/levels.js';
import { VARIANTS } from '../src/rules/variants.js';

export const start = subcommand({
  name: 'start',
  description: 'command.start',
  options: {
    opponent: person('option.opponent'),
    difficulty: choice('option.difficulty', LEVELS, (t, level) => t(`level.${level}`)),
    variant: choice('option.variant', VARIANTS, (t, variant) => t(`variant.${variant}`)),
    first: choice('option.first', FIRST_MOVERS, (t, first) => t(`first.${first}`)),
    open: flag('option.open'),
    rated: flag('option.rated'),
  },
  run: challenge,
});

/** Also behind the user menu, and a host's own commands. */
export async function challenge({ venue, request, t }: Call, { opponent, open, ...wish }: Challenge): Promise<Reply> {
  if (opponent && open) return objection(t('refusal.openAndOpponent'));
  if (opponent?.id === request.userId) return objection(t('refusal.self'));
  const isAgainstBot = opponent ? opponent.id === request.applicationId : !open;
  if (isAgainstBot) return postBoard(await startGame(venue, request, { ...wish, opponent: 'bot' }));

  if (opponent?.isBot) return objection(t('refusal.otherBot'));
  if (isAloneWithBot(request)) return objection(t('refusal.aloneWithBot'));
  if (isForcedPrivate(request)) return refuse('forcedPrivate');
  return postBoard(
    await startGame(venue, request, { ...wish, opponent: opponent ? { userId: opponent.id } : 'anyone' }),
  );
}
