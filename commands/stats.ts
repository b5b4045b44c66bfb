import { subcommand } from '../src/discord/commands/command.js';
import { user } from '../src/discord/commands/options.js';
import { ephemeral, post } from '../src/discord/commands/reply.js';
import { statsScreen } from '../src/discord/screens/records.js';

export const stats = subcommand({
  name: 'stats',
  description: 'command.stats',
  options: { user: user('option.statsUser') },
  async run({ service, records, interaction, t, languages }, { user }) {
    const { guildId, userId: callerId } = interaction;
    const userId = user?.id ?? callerId;
    const settings = await service.settings.current(guildId);
    const isInServer = guildId !== null;
    const facts = {
      userId,
      isInServer,
      // What a person plays in DMs is for them alone to see.
      record: isInServer || userId === callerId ? await records.player(guildId, userId) : undefined,
      ratings: isInServer && settings.ratings ? await records.ratings(guildId, userId) : {},
      rivalry: userId === callerId ? undefined : { callerId, ...(await records.pair(guildId, callerId, userId)) },
    };
    if (!isInServer) return ephemeral(statsScreen(t, settings.color, facts));
    return post(
      statsScreen(languages.translator(settings.language ?? interaction.channelLocale), settings.color, facts),
    );
  },
});
