// The `leaderboard` command. Paging, names and the caller's own row are the same for every kind of leaderboard.

import { setImmediate } from 'node:timers/promises';
import {
  type Context,
  type Feature,
  type LeaderboardTexts,
  onClick,
  publicTranslator,
  subcommand,
} from '../src/discord/feature.js';
import { leaderboardsOf, type Named, nameOrMention } from '../src/discord/leaderboards.js';
import { choice } from '../src/discord/options.js';
import { type Reply, type ReplyKind, refusal } from '../src/discord/reply.js';
import { argument, defineButton, NUMBER, SUBJECT } from '../src/discord/screens/button.js';
import {
  type Button,
  bold,
  button,
  card,
  type Lines,
  row,
  type Screen,
  small,
  text,
} from '../src/discord/screens/parts.js';
import type { Settings } from '../src/games/settings.js';
import type { Translator } from '../src/language/translator.js';
import type { Standing } from '../src/records/leaderboards.js';
import { VARIANTS, type Variant } from '../src/rules/variants.js';

const PAGE_SIZE = 10;

/** `board` is a variant for the ratings, and otherwise the name of a kind. Pages are counted from 1. */
const LEADERBOARD_PAGE = defineButton('page', { callerId: SUBJECT, page: NUMBER, board: argument((name) => name) });

interface Query {
  readonly kind: string;
  readonly variant: Variant | undefined;
  readonly page: number;
}

const leaderboardCommand = subcommand({
  name: 'leaderboard',
  description: 'command.leaderboard',
  options(registry) {
    const kinds = leaderboardsOf(registry);
    return {
      variant: choice('option.leaderboardVariant', VARIANTS, (t, variant) => t(`variant.${variant}`)),
      kind: choice('option.leaderboardKind', Object.keys(kinds), (t, name) =>
        t(kinds[name]?.label ?? 'leaderboard.rating'),
      ),
    };
  },
  run: (context, { variant, kind = 'rating' }) => show(context, 'post', { kind, variant, page: 1 }),
});

/** A leaderboard shows its caller's rank, so anyone else who turns a page gets a copy of their own. */
const onPage = onClick(LEADERBOARD_PAGE, (context, { callerId, page, board }) => {
  const variant = VARIANTS.find((known) => known === board);
  const replyKind = callerId === context.interaction.userId ? 'update' : 'ephemeral';
  return show(context, replyKind, { kind: variant ? 'rating' : board, variant, page });
});

export const leaderboardFeature: Feature = { commands: [leaderboardCommand], buttons: [onPage] };

async function show(context: Context, replyKind: ReplyKind, query: Query): Promise<Reply> {
  const { store, registry, interaction } = context;
  const { guildId, userId } = interaction;
  const kind = new Map(Object.entries(leaderboardsOf(registry))).get(query.kind);
  if (!kind) return refusal(context.t('refusal.damagedButton'));
  if (guildId === null) return refusal(context.t('refusal.serversOnly'));
  const settings = await context.settings.current(guildId);
  const reason = kind.refusal?.(settings);
  if (reason) return refusal(context.t(reason));

  await nextTurn();
  const variant = query.variant ?? (await defaultVariant(context, guildId, settings));
  const leaderboard = await kind.open(context, guildId, variant);
  const pages = Math.ceil((await leaderboard.count()) / PAGE_SIZE);
  const page = Math.max(1, Math.min(query.page, pages));
  const own = await leaderboard.standingOf(userId);

  // An empty leaderboard is no news for the channel.
  const audience = pages === 0 && replyKind === 'post' ? 'ephemeral' : replyKind;
  const t =
    audience === 'ephemeral' || interaction.isOnPrivateMessage ? context.t : publicTranslator(context, settings);
  const screen = leaderboardScreen(t, settings.color, await kind.texts(context, t, guildId, variant), {
    board: query.kind === 'rating' ? variant : query.kind,
    page,
    pages,
    standings: await store.records.names.addTo(guildId, await leaderboard.page((page - 1) * PAGE_SIZE, PAGE_SIZE)),
    caller: { userId, name: await store.records.names.get(guildId, userId) },
    own,
    advice: own?.rank === null ? await kind.advice?.(context, t, guildId, variant, own) : undefined,
  });
  return { kind: audience, screen };
}

/** The server's own variant if anyone has a rating in it, and otherwise the one with the most ratings. */
async function defaultVariant({ store }: Context, guildId: string, settings: Settings): Promise<Variant> {
  const countIn = (variant: Variant): Promise<number> => store.records.ratingLeaderboard(guildId, variant).count();
  if ((await countIn(settings.variant)) > 0) return settings.variant;
  const counts = await Promise.all(VARIANTS.map(countIn));
  return VARIANTS.find((_, index) => counts[index] === Math.max(1, ...counts)) ?? settings.variant;
}

let lastTurn: Promise<unknown> = Promise.resolve();

/** SQLite is read on the event loop. Each leaderboard waits for a turn of the loop of its own, so clicks get in between. */
function nextTurn(): Promise<unknown> {
  lastTurn = lastTurn.then(() => setImmediate());
  return lastTurn;
}

interface LeaderboardPage<Row extends Standing> {
  readonly board: string;
  /** Counted from 1. */
  readonly page: number;
  readonly pages: number;
  readonly standings: readonly (Row & Named)[];
  readonly caller: Named;
  readonly own: Row | undefined;
  /** What the caller lacks for a rank. */
  readonly advice?: string;
}

function leaderboardScreen<Row extends Standing>(
  t: Translator,
  color: number,
  texts: LeaderboardTexts<Row>,
  { board, page, pages, standings, caller, own, advice }: LeaderboardPage<Row>,
): Screen {
  const head: Lines = [`### ${texts.title}`, texts.news];
  if (standings.length === 0) return [card(color, text(...head, texts.empty))];

  const entry = (standing: Row & Named): string =>
    `${standing.rank === null ? '•' : bold(`#${standing.rank}`)} ${nameOrMention(standing)} · ${texts.score(standing)}`;
  const ranked = standings.filter(({ rank }) => rank !== null);
  const unranked = standings.filter(({ rank }) => rank === null);
  const ownLine = (standing: Row): string =>
    standing.rank === null
      ? t('leaderboard.ownUnranked', { player: nameOrMention(caller), score: texts.score(standing) })
      : t('leaderboard.own', { entry: entry({ ...standing, ...caller }) });
  const isRankedHere = ranked.some(({ userId }) => userId === caller.userId);
  const body = text(
    ...head,
    ...ranked.map(entry),
    unranked.length > 0 && texts.unranked && bold(texts.unranked),
    ...unranked.map(entry),
    !isRankedHere && `\n${own ? ownLine(own) : texts.unlisted(nameOrMention(caller))}`,
    advice,
    ...texts.notes.map(small),
    pages > 1 && small(t('leaderboard.page', { page, pages })),
  );
  const turnTo = (label: 'previous' | 'next', to: number): Button => ({
    ...button(t(`button.${label}`), LEADERBOARD_PAGE.id({ callerId: caller.userId, page: to, board })),
    disabled: to < 1 || to > pages,
  });
  return [card(color, body, ...(pages > 1 ? [row(turnTo('previous', page - 1), turnTo('next', page + 1))] : []))];
}
