import { setImmediate } from 'node:timers/promises';
import { type ButtonHandler, type Context, subcommand } from '../src/discord/commands/command.js';
import { byMonth, byRating, type LeaderboardKind } from '../src/discord/commands/leaderboard-kinds.js';
import { choice } from '../src/discord/commands/options.js';
import { type Reply, type ReplyKind, refusal } from '../src/discord/commands/reply.js';
import { leaderboardScreen } from '../src/discord/screens/leaderboard.js';
import { byPuzzleStreak } from '../src/puzzles/records.js';
import { VARIANTS, type Variant } from '../src/rules/variants.js';

const PAGE_SIZE = 10;

/** A feature adds its leaderboard here. Its name goes into buttons, so it must be one word that is not a variant. */
export const KINDS = { rating: byRating, month: byMonth, puzzle: byPuzzleStreak } satisfies Record<
  string,
  LeaderboardKind
>;

type KindName = keyof typeof KINDS;

const KIND_NAMES = Object.keys(KINDS) as KindName[];

interface Query {
  readonly kind: KindName;
  readonly variant: Variant | undefined;
  readonly page: number;
}

export const leaderboard = subcommand({
  name: 'leaderboard',
  description: 'command.leaderboard',
  options: {
    variant: choice('option.leaderboardVariant', VARIANTS, (t, variant) => t(`variant.${variant}`)),
    kind: choice('option.leaderboardKind', KIND_NAMES, (t, kind) => t(KINDS[kind].label)),
  },
  run: (context, { variant, kind = 'rating' }) => show(context, 'post', { kind, variant, page: 1 }),
});

/** A leaderboard shows its caller's rank, so anyone else who turns a page gets a copy of their own. */
export const page: ButtonHandler = (context, { subject, ply, argument }) => {
  const variant = VARIANTS.find((known) => known === argument);
  const kind = variant ? 'rating' : KIND_NAMES.find((known) => known === argument);
  if (!kind) return refusal(context.t('refusal.damagedButton'));
  return show(context, subject === context.interaction.userId ? 'update' : 'ephemeral', { kind, variant, page: ply });
};

let lastTurn: Promise<unknown> = Promise.resolve();

/** SQLite is read on the event loop. Each leaderboard waits for a turn of the loop of its own, so clicks get in between. */
function nextTurn(): Promise<unknown> {
  lastTurn = lastTurn.then(() => setImmediate());
  return lastTurn;
}

async function show(context: Context, replyKind: ReplyKind, query: Query): Promise<Reply> {
  const { service, records, interaction, languages } = context;
  const { guildId, userId } = interaction;
  if (guildId === null) return refusal(context.t('refusal.serversOnly'));
  const settings = await service.settings.current(guildId);
  const kind: LeaderboardKind = KINDS[query.kind];
  const reason = kind.refusal?.(settings);
  if (reason) return refusal(context.t(reason));

  await nextTurn();
  const isPrivate = replyKind === 'ephemeral' || interaction.isOnPrivateMessage;
  const t = isPrivate ? context.t : languages.translator(settings.language ?? interaction.channelLocale);
  const variant = query.variant ?? settings.variant;
  const { leaderboard, texts } = await kind.open({ ...context, t, guildId, variant });
  const pages = Math.ceil((await leaderboard.count()) / PAGE_SIZE);
  const page = Math.max(1, Math.min(query.page, pages));
  const screen = leaderboardScreen(t, settings.color, texts, {
    id: query.kind === 'rating' ? variant : query.kind,
    page,
    pages,
    standings: await records.names.addTo(guildId, await leaderboard.page((page - 1) * PAGE_SIZE, PAGE_SIZE)),
    caller: { userId, name: await records.names.get(guildId, userId) },
    own: await leaderboard.standingOf(userId),
  });
  return { kind: replyKind, screen };
}
