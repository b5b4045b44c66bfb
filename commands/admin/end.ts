import { adminSubcommand } from '../../src/discord/command.js';
import { person } from '../../src/discord/options.js';
import { note, objection } from '../../src/discord/reply.js';
import { mention, text } from '../../src/discord/screens/parts.js';
import { isRefusal } from '../../src/games/refusal.js';
import { stopGames } from '../../src/games/stopping.js';

export const end = adminSubcommand({
  name: 'end',
  description: 'command.end',
  options: { user: person('option.endUser') },
  async run({ venue, request, t }, { user }) {
    const stopped = await stopGames(venue, request, user?.id);
    if (isRefusal(stopped)) return stopped;
    if (stopped.count > 0) return note([text(t('end.done', stopped))]);
    return objection(user ? t('end.noneOfTheirs', { player: mention(user.id) }) : t('end.none'));
  },
});
