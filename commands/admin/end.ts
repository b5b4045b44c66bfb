import { adminSubcommand } from '../../src/discord/commands/command.js';
import { user } from '../../src/discord/commands/options.js';
import { ephemeral, refusal } from '../../src/discord/commands/reply.js';
import { mention, text } from '../../src/discord/screens/parts.js';
import { isRefusal } from '../../src/games/refusal.js';
import { stopGames } from '../../src/games/resign.js';
import { cancelTournamentsIn } from '../../src/tournaments/interventions.js';

export const end = adminSubcommand({
  name: 'end',
  description: 'command.end',
  options: { user: user('option.endUser') },
  async run(context, { user }) {
    const { service, interaction, t } = context;
    if (await service.store.commands.has(interaction.id)) return { refused: 'repeated' };
    // The tournament goes first, or it would follow each of its games with the next.
    const hadTournament = !user && (await cancelTournamentsIn(context, interaction.channelId));
    const stopped = await stopGames(service, interaction, user?.id);
    if (isRefusal(stopped)) return stopped;
    const lines = [hadTournament && t('end.tournament'), stopped.count > 0 && t('end.done', stopped)];
    if (lines.some(Boolean)) return ephemeral([text(...lines)]);
    return refusal(user ? t('end.noneOfTheirs', { player: mention(user.id) }) : t('end.none'));
  },
});
