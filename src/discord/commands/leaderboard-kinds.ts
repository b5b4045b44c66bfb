import type { Settings } from '../../games/settings.js';
import type { TextKey } from '../../language/translator.js';
import {
  type Leaderboard,
  type MonthStanding,
  type RatingStanding,
  type Standing,
  TO_BE_RANKED,
} from '../../records/leaderboards.js';
import { monthOf, POINTS, startOfMonth } from '../../records/months.js';
import { isProvisional } from '../../records/ratings.js';
import type { Variant } from '../../rules/variants.js';
import { type LeaderboardTexts, nameOrMention } from '../screens/leaderboard.js';
import { ratingName } from '../screens/names.js';
import type { Context } from './command.js';

/** All that reading records takes. The library reads them too, with no interaction. */
export type RecordsContext = Omit<Context, 'interaction'>;

/** Here `t` is the language of the leaderboard's screen. */
export interface LeaderboardContext extends RecordsContext {
  readonly guildId: string;
  readonly variant: Variant;
}

/** A choice for the `kind` of `/tictactoe leaderboard`. Paging, names and the caller's row are the same for all. */
export interface LeaderboardKind<Row extends Standing = Standing> {
  readonly label: TextKey;
  /** Why a server does not have this leaderboard, if it does not. */
  refusal?(settings: Settings): TextKey | undefined;
  open(context: LeaderboardContext): Promise<{ leaderboard: Leaderboard<Row>; texts: LeaderboardTexts<Row> }>;
  /** What the library's `leaderboard` tells of a row, besides the person and the rank. */
  figuresOf(row: Row): object;
}

export const byRating: LeaderboardKind<RatingStanding> = {
  label: 'leaderboard.rating',
  refusal: ({ ratings }) => (ratings ? undefined : 'refusal.ratingsOff'),
  figuresOf: (row) => ({ rating: Math.round(row.rating), isProvisional: isProvisional(row), games: row.games }),
  open: async ({ records, guildId, variant, t }) => ({
    leaderboard: records.ratingLeaderboard(guildId, variant),
    texts: {
      title: t('leaderboard.title', { variant: t(`variant.${variant}`) }),
      empty: t('leaderboard.empty'),
      unranked: t('leaderboard.unranked'),
      notes: [t('leaderboard.ratingRules', TO_BE_RANKED)],
      score: (standing) =>
        `${ratingName(standing.rating, isProvisional(standing))} · ${t('leaderboard.games', { count: standing.games })}`,
      unlisted: (player) => t('leaderboard.unlisted', { player }),
    },
  }),
};

export const byMonth: LeaderboardKind<MonthStanding> = {
  label: 'leaderboard.month',
  figuresOf: ({ points }) => ({ points }),
  async open(context) {
    const { records, service, guildId, t } = context;
    const now = service.clock.now();
    return {
      leaderboard: records.monthLeaderboard(guildId, monthOf(now)),
      texts: {
        title: t('leaderboard.monthTitle'),
        empty: t('leaderboard.monthEmpty'),
        news: await lastLeadersLine(context, now),
        notes: [t('leaderboard.monthRules', POINTS)],
        score: ({ points }) => t('leaderboard.points', { count: points }),
        unlisted: (player) => t('leaderboard.monthUnlisted', { player }),
      },
    };
  },
};

/** If more people than this shared the lead, the others are only hinted at. */
const MAX_LEADERS_NAMED = 3;

async function lastLeadersLine({ records, guildId, t }: LeaderboardContext, now: number): Promise<string | undefined> {
  const top = await records.monthLeaderboard(guildId, monthOf(startOfMonth(now, -1))).page(0, MAX_LEADERS_NAMED + 1);
  const leaders = await records.names.addTo(
    guildId,
    top.filter(({ rank }) => rank === 1),
  );
  if (!leaders[0]) return undefined;
  const players = leaders.map((leader, index) => (index < MAX_LEADERS_NAMED ? nameOrMention(leader) : '…')).join(', ');
  const points = t('leaderboard.points', { count: leaders[0].points });
  return t(leaders.length > 1 ? 'leaderboard.lastLeaders' : 'leaderboard.lastLeader', { players, points });
}
