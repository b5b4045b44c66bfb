// People's records, for a host. It gets the figures that the commands show, as plain data in a shape that lasts.

import type { App } from '../discord/feature.js';
import { leaderboardsOf } from '../discord/leaderboards.js';
import { isCloseReason, opponentOf } from '../games/game.js';
import { type HistoryQuery, outcomeFor, readHistory } from '../history/history.js';
import { LEVELS } from '../opponents/levels.js';
import { highestBeaten, sumOf, type Tallies, type Tally } from '../records/records.js';
import { VARIANTS, type Variant } from '../rules/variants.js';
import { infoOf } from './events.js';
import type { HistoryEntry, LeaderboardEntry, LeaderboardFigures, Results, Stats, VariantStats } from './types.js';

export async function statsOf(app: App, guildId: string | null, userId: string): Promise<Stats> {
  const { records } = app.store;
  const record = await records.player(guildId, userId);
  const variants: Stats['variants'] = {};
  for (const variant of VARIANTS) {
    const tallies = record.variants[variant];
    const rating = guildId === null ? null : await ratingOf(app, guildId, userId, variant);
    if (tallies || rating) variants[variant] = { ...resultsOf([tallies ?? {}]), rating };
  }
  const ofFeatures = await Promise.all(app.registry.features.map((feature) => feature.stats?.(app, guildId, userId)));
  const stats = {
    userId,
    name: guildId === null ? null : await records.names.get(guildId, userId),
    ...resultsOf([...Object.values(record.variants), record.earlier?.against ?? {}]),
    streak: record.streak,
    bestStreak: record.bestStreak,
    variants,
  };
  return Object.assign(stats, ...ofFeatures);
}

function resultsOf(all: readonly Tallies[]): Omit<VariantStats, 'rating'> {
  const total = (tallies: (Tally | undefined)[]): Results => {
    const { win = 0, draw = 0, loss = 0 } = sumOf(tallies.filter((tally) => tally !== undefined));
    return { wins: win, draws: draw, losses: loss };
  };
  return {
    people: total(all.map(({ people }) => people)),
    bot: total(all.flatMap((tallies) => LEVELS.map((level) => tallies[level]))),
    highestBeaten: LEVELS.findLast((level) => all.some((tallies) => highestBeaten(tallies) === level)) ?? null,
  };
}

async function ratingOf(app: App, guildId: string, userId: string, variant: Variant) {
  const opened = await openLeaderboard(app, guildId, 'rating', variant);
  const standing = await opened?.leaderboard.standingOf(userId);
  if (!opened || !standing) return null;
  return { rank: standing.rank, ...opened.kind.figuresOf(standing, app.clock.now()) } as VariantStats['rating'];
}

export async function historyOf({ database }: App, query: HistoryQuery): Promise<HistoryEntry[]> {
  return (await readHistory(database, query)).flatMap((game) => {
    const { reason, winner, at } = game.ending;
    // A history lists no challenge that came to nothing, so this only narrows the type.
    if (isCloseReason(reason)) return [];
    const ending = { reason, winner, hinted: game.hinted, endedAt: at, isPrivate: game.isPrivate === true };
    return {
      ...infoOf(game),
      ...ending,
      opponentId: opponentOf(game, query.userId),
      ...outcomeFor(query.userId, game),
    };
  });
}

export async function leaderboardOf<Kind extends keyof LeaderboardFigures>(
  app: App,
  guildId: string,
  { kind, variant, limit, offset }: { kind: string; variant?: Variant | null; limit: number; offset: number },
): Promise<LeaderboardEntry<Kind>[]> {
  const opened = await openLeaderboard(app, guildId, kind, variant);
  if (!opened) return [];
  const rows = await app.store.records.names.addTo(guildId, await opened.leaderboard.page(offset, limit));
  return rows.map((row) => {
    const figures = opened.kind.figuresOf(row, app.clock.now()) as LeaderboardFigures[Kind];
    return { userId: row.userId, name: row.name, rank: row.rank, ...figures };
  });
}

/** `undefined` if the server has turned this leaderboard off. */
async function openLeaderboard(app: App, guildId: string, name: string, variant?: Variant | null) {
  const kind = leaderboardsOf(app.registry)[name];
  const settings = await app.settings.recent(guildId);
  if (!kind || kind.refusal?.(settings)) return undefined;
  return { kind, leaderboard: await kind.open(app, guildId, variant ?? settings.variant) };
}
