// What the puzzle adds to the commands `leaderboard` and `stats`, and to the library's methods of those names.
import type { Context } from '../discord/commands/command.js';
import type { Feature } from '../discord/commands/feature.js';
import type { LeaderboardKind } from '../discord/commands/leaderboard-kinds.js';
import { dayAt } from './engine/days.js';
import { isMember, type PuzzleStanding, readRecord, streakLeaderboard } from './store/streaks.js';

export const byPuzzleStreak: LeaderboardKind<PuzzleStanding> = {
  label: 'leaderboard.puzzle',
  figuresOf: ({ streak }) => ({ streak }),
  open: async ({ database, service, guildId, t }) => ({
    leaderboard: streakLeaderboard(database, guildId, dayAt(service.clock.now())),
    texts: {
      title: t('leaderboard.puzzleTitle'),
      empty: t('leaderboard.puzzleEmpty'),
      notes: [t('leaderboard.puzzleRules')],
      score: ({ streak }) => t('leaderboard.days', { count: streak }),
      unlisted: (player) => t('leaderboard.puzzleUnlisted', { player }),
    },
  }),
};

/** Others see a person's puzzle record only in the servers where that person has opened the puzzle. */
export async function puzzleStatsLine(context: Context, userId: string): Promise<string | undefined> {
  const { database, service, interaction, t } = context;
  const { guildId } = interaction;
  const isVisible = userId === interaction.userId || (guildId !== null && (await isMember(database, guildId, userId)));
  if (!isVisible) return undefined;
  const record = await readRecord(database, userId, dayAt(service.clock.now()));
  return record.solved > 0 ? t('stats.puzzle', { ...record }) : undefined;
}

export const puzzleStats: Feature = {
  async stats({ database, service }, _guildId, userId) {
    return { puzzle: await readRecord(database, userId, dayAt(service.clock.now())) };
  },
};
