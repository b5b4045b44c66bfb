import { adminSubcommand } from '../../src/discord/commands/command.js';
import { user } from '../../src/discord/commands/options.js';
import { ephemeral, refusal } from '../../src/discord/commands/reply.js';
import { mention, text } from '../../src/discord/screens/parts.js';
import { isRefusal } from '../../src/games/refusal.js';
import { stopGames } from '../../src/games/resign.js';

export const end = adminSubcommand({
  name: 'end',
  description: 'command.end',
  options: { user: user('option.endUser') },
  async run({ service, interaction, t }, { user }) {
    const stopped = await stopGames(service, interaction, user?.id);
    if (isRefusal(stopped)) return stopped;
    if (stopped.count > 0) return ephemeral([text(t('end.done', stopped))]);
    return refusal(user ? t('end.noneOfTheirs', { player: mention(user.id) }) : t('end.none'));
  },
});
