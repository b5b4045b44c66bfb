import { type Context, subcommand } from '../src/discord/commands/command.js';
import { user } from '../src/discord/commands/options.js';
import { ephemeral, post } from '../src/discord/commands/reply.js';
import { headToHeadName } from '../src/discord/screens/names.js';
import { mention } from '../src/discord/screens/parts.js';
import { statsScreen } from '../src/discord/screens/stats.js';
import { puzzleStatsLine } from '../src/puzzles/records.js';
import { titlesLine } from './tournament.js';

/** Gives a line about a person, or nothing. Here the context's `t` is the language of the whole screen. */
type StatsLine = (context: Context, userId: string) => Promise<string | undefined>;

/** The lines below a person's results. A feature adds its own here. Outside a server, mind whose stats they are. */
const LAST_LINES: readonly StatsLine[] = [puzzleStatsLine, titlesLine, rivalryLine];

export const stats = subcommand({
  name: 'stats',
  description: 'command.stats',
  options: { user: user('option.statsUser') },
  async run(context, { user }) {
    const { service, records, interaction, languages } = context;
    const { guildId, userId: callerId } = interaction;
    const userId = user?.id ?? callerId;
    const settings = await service.settings.current(guildId);
    const isInServer = guildId !== null;
    const t = isInServer ? languages.translator(settings.language ?? interaction.channelLocale) : context.t;
    const screen = statsScreen(t, settings.color, {
      userId,
      isInServer,
      // What a person plays in DMs is for them alone to see.
      record: isInServer || userId === callerId ? await records.player(guildId, userId) : undefined,
      ratings: isInServer && settings.ratings ? await records.ratings(guildId, userId) : {},
      lastLines: await Promise.all(LAST_LINES.map((line) => line({ ...context, t }, userId))),
    });
    return isInServer ? post(screen) : ephemeral(screen);
  },
});

async function rivalryLine({ records, interaction, t }: Context, userId: string): Promise<string | undefined> {
  if (userId === interaction.userId) return undefined;
  const { score } = await records.pair(interaction.guildId, interaction.userId, userId);
  return t('stats.rivalry', { score: headToHeadName(t, mention(interaction.userId), mention(userId), score) });
}
