import { type Context, subcommand } from '../src/discord/commands/command.js';
import { choice, integer } from '../src/discord/commands/options.js';
import { PACES } from '../src/games/settings.js';
import { VARIANTS } from '../src/rules/variants.js';
import { DAY, MINUTE } from '../src/support/time.js';
import { openTournament } from '../src/tournaments/open.js';
import { countTitles } from '../src/tournaments/store.js';
import { ROUNDS } from '../src/tournaments/tournament.js';

export const tournament = subcommand({
  name: 'tournament',
  description: 'command.tournament',
  options: {
    variant: choice('option.tournamentVariant', VARIANTS, (t, variant) => t(`variant.${variant}`)),
    pace: choice('option.pace', PACES, (t, pace) => t(`pace.${pace}`)),
    rounds: integer('option.rounds', ROUNDS),
    'starts-in': integer('option.startsIn', { min: 1, max: (7 * DAY) / MINUTE }),
  },
  run: (context, { 'starts-in': startsInMinutes, ...options }) =>
    openTournament(context, { ...options, startsInMinutes }),
});

/** The line of `/tictactoe stats` that counts a person's titles in this server. */
export async function titlesLine({ database, interaction, t }: Context, userId: string): Promise<string | undefined> {
  const count = interaction.guildId === null ? 0 : await countTitles(database, interaction.guildId, userId);
  return count > 0 ? t('stats.titles', { count }) : undefined;
}
