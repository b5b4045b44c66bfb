import { type ButtonHandler, type Context, subcommand } from '../src/discord/commands/command.js';
import { choice } from '../src/discord/commands/options.js';
import { type Reply, type ReplyKind, refusal } from '../src/discord/commands/reply.js';
import { leaderboardScreen } from '../src/discord/screens/records.js';
import { VARIANTS, type Variant } from '../src/rules/variants.js';

const PAGE_SIZE = 10;

export const leaderboard = subcommand({
  name: 'leaderboard',
  description: 'command.leaderboard',
  options: { variant: choice('option.leaderboardVariant', VARIANTS, (t, variant) => t(`variant.${variant}`)) },
  run: (context, { variant }) => show(context, 'post', variant, 1),
});

/** A table shows its caller's rank, so anyone else who turns a page gets a copy of their own. */
export const page: ButtonHandler = (context, { subject, ply, argument }) => {
  const variant = VARIANTS.find((known) => known === argument);
  return show(context, subject === context.interaction.userId ? 'update' : 'ephemeral', variant, ply);
};

async function show(context: Context, kind: ReplyKind, chosen: Variant | undefined, wanted: number): Promise<Reply> {
  const { service, records, interaction, languages } = context;
  const { guildId, userId: callerId } = interaction;
  if (guildId === null) return refusal(context.t('refusal.serversOnly'));
  const settings = await service.settings.current(guildId);
  if (!settings.ratings) return refusal(context.t('refusal.ratingsOff'));

  const variant = chosen ?? settings.variant;
  const pages = Math.ceil((await records.countRated(guildId, variant)) / PAGE_SIZE);
  const page = Math.max(1, Math.min(wanted, pages));
  const leaders = await records.leaders(guildId, variant, (page - 1) * PAGE_SIZE, PAGE_SIZE);
  const own = await records.standing(guildId, variant, callerId);
  const isPrivate = kind === 'ephemeral' || interaction.isOnPrivateMessage;
  const t = isPrivate ? context.t : languages.translator(settings.language ?? interaction.channelLocale);
  return { kind, screen: leaderboardScreen(t, settings.color, { variant, page, pages, leaders, callerId, own }) };
}
