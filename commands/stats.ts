import { subcommand } from '../src/discord/command.js';
import { person } from '../src/discord/options.js';
import { note, post } from '../src/discord/reply.js';
import { statsScreen } from '../src/discord/screens/records.js';

export const stats = subcommand({
  name: 'stats',
  description: 'command.stats',
  options: { user: person('option.statsUser') },
  async run({ venue, request, t, languages }, { user }) {
    const { guildId, userId: callerId } = request;
    const { records } = venue.store;
    const userId = user?.id ?? callerId;
    const settings = await venue.settings.current(guildId);
    const isInServer = guildId !== null;
    const facts = {
      userId,
      isInServer,
      // What a person plays in DMs is for them alone to see.
      record: isInServer || userId === callerId ? await records.player(guildId, userId) : undefined,
      ratings: isInServer && settings.ratings ? await records.ratings(guildId, userId) : {},
      rivalry: userId === callerId ? undefined : { callerId, ...(await records.pairing(guildId, callerId, userId)) },
    };
    if (!isInServer) return note(statsScreen(t, settings.color, facts));
    return post(statsScreen(languages.translator(settings.language ?? request.placeLocale), settings.color, facts));
  },
});
