// The two leaderboards that the core's records give. The command and the library both read them from here.

import type { Translator } from '../language/translator.js';
import { type MonthStanding, RANK_LIFE_DAYS, type RatingStanding, TO_BE_RANKED } from '../records/leaderboards.js';
import { isProvisional, monthOf, POINTS, startOfMonth } from '../records/records.js';
import type { App, LeaderboardKind, Registry } from './feature.js';
import { mention, plainText } from './screens/parts.js';
import { ratingName } from './screens/theme.js';

/** Every kind of leaderboard, by name. */
export const leaderboardsOf = ({ features }: Registry): Readonly<Record<string, LeaderboardKind>> =>
  Object.assign({ rating: byRating, month: byMonth }, ...features.map(({ leaderboards }) => leaderboards));

const byRating: LeaderboardKind<RatingStanding> = {
  label: 'leaderboard.rating',
  refusal: ({ ratings }) => (ratings ? undefined : 'refusal.ratingsOff'),
  open: ({ store }, guildId, variant) => store.records.ratingLeaderboard(guildId, variant),
  figuresOf: (row, now) => ({
    rating: Math.round(row.rating),
    isProvisional: isProvisional(row, now),
    games: row.games,
  }),
  async advice({ store }, t, guildId, variant, own) {
    if (own.hasLapsed) return t('leaderboard.lapsed', { days: RANK_LIFE_DAYS });
    const opponents = TO_BE_RANKED.opponents - (await store.records.countOpponents(guildId, own.userId, variant));
    const games = Math.max(TO_BE_RANKED.games - own.games, opponents, 1);
    return t(opponents > 0 ? 'leaderboard.lacksBoth' : 'leaderboard.lacks', {
      games: t('leaderboard.moreGames', { count: games }),
      opponents: t('leaderboard.moreOpponents', { count: opponents }),
    });
  },
  texts: ({ clock }, t, _guildId, variant) => ({
    title: t('leaderboard.title', { variant: t(`variant.${variant}`) }),
    empty: t('leaderboard.empty'),
    unranked: t('leaderboard.unranked'),
    notes: [t('leaderboard.ratingRules', TO_BE_RANKED)],
    score: (standing) =>
      `${ratingName(standing.rating, isProvisional(standing, clock.now()))} · ${t('leaderboard.games', { count: standing.games })}`,
    unlisted: (player) => t('leaderboard.unlisted', { player }),
  }),
};

const byMonth: LeaderboardKind<MonthStanding> = {
  label: 'leaderboard.month',
  open: ({ store, clock }, guildId) => store.records.monthLeaderboard(guildId, monthOf(clock.now())),
  figuresOf: ({ points }) => ({ points }),
  texts: async (app, t, guildId) => ({
    title: t('leaderboard.monthTitle'),
    empty: t('leaderboard.monthEmpty'),
    news: await lastLeadersLine(app, t, guildId),
    notes: [t('leaderboard.monthRules', POINTS)],
    score: ({ points }) => t('leaderboard.points', { count: points }),
    unlisted: (player) => t('leaderboard.monthUnlisted', { player }),
  }),
};

/** If more people than this shared the lead, the others are only hinted at. */
const MAX_LEADERS_NAMED = 3;

async function lastLeadersLine(
  { store: { records }, clock }: App,
  t: Translator,
  guildId: string,
): Promise<string | undefined> {
  const top = await records
    .monthLeaderboard(guildId, monthOf(startOfMonth(clock.now(), -1)))
    .page(0, MAX_LEADERS_NAMED + 1);
  const leaders = await records.names.addTo(
    guildId,
    top.filter(({ rank }) => rank === 1),
  );
  if (!leaders[0]) return undefined;
  const players = leaders.map((leader, index) => (index < MAX_LEADERS_NAMED ? nameOrMention(leader) : '…')).join(', ');
  const points = t('leaderboard.points', { count: leaders[0].points });
  return t(leaders.length > 1 ? 'leaderboard.lastLeaders' : 'leaderboard.lastLeader', { players, points });
}

export interface Named {
  readonly userId: string;
  readonly name: string | null;
}

/** Discord shows a mention that does not ping as a raw id to readers who have not loaded that person. */
export const nameOrMention = ({ userId, name }: Named): string => (name === null ? mention(userId) : plainText(name));
