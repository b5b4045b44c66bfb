import { type ButtonHandler, type Call, subcommand } from '../src/discord/command.js';
import { choice } from '../src/discord/options.js';
import { objection, type Reply } from '../src/discord/reply.js';
import type { Place } from '../src/discord/responder.js';
import { leaderboardScreen } from '../src/discord/screens/records.js';
import { VARIANTS, type Variant } from '../src/rules/variants.js';

const PAGE_SIZE = 10;

export const leaderboard = subcommand({
  name: 'leaderboard',
  description: 'command.leaderboard',
  options: { variant: choice('option.leaderboardVariant', VARIANTS, (t, variant) => t(`variant.${variant}`)) },
  run: (call, { variant }) => show(call, 'post', variant, 1),
});

/** A table shows its caller's place, so anyone else who turns a page gets a copy of their own. */
export const page: ButtonHandler = (call, { subject, ply, argument }) => {
  const variant = VARIANTS.find((known) => known === argument);
  return show(call, subject === call.request.userId ? 'update' : 'note', variant, ply);
};

async function show(call: Call, place: Place, chosen: Variant | undefined, wanted: number): Promise<Reply> {
  const { venue, request, languages } = call;
  const { guildId, userId: callerId } = request;
  if (guildId === null) return objection(call.t('refusal.serversOnly'));
  const settings = await venue.settings.current(guildId);
  if (!settings.ratings) return objection(call.t('refusal.ratingsOff'));

  const { records } = venue.store;
  const variant = chosen ?? settings.variant;
  const pages = Math.ceil((await records.countRated(guildId, variant)) / PAGE_SIZE);
  const page = Math.max(1, Math.min(wanted, pages));
  const leaders = await records.leaders(guildId, variant, (page - 1) * PAGE_SIZE, PAGE_SIZE);
  const own = await records.standing(guildId, variant, callerId);
  const isPrivate = place === 'note' || request.isOnPrivateMessage;
  const t = isPrivate ? call.t : languages.translator(settings.language ?? request.placeLocale);
  return { place, screen: leaderboardScreen(t, settings.color, { variant, page, pages, leaders, callerId, own }) };
}
