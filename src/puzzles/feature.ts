// The daily puzzle, as the rest of the bot sees it: its command and buttons, and what it adds to stats and leaderboards.
//
//   engine/          makes puzzles and judges moves; it is pure, and also serves the terminal
//   solving.ts       a person's way through a day's puzzle
//   streaks.ts       the days in a row on which someone solved it
//   practice.ts      the practice puzzles that follow it
//   daily-post.ts    the post in a server's puzzle channel, and its setting
//   store.ts         the tables
//   screens.ts       what people see

import {
  type Context,
  type Feature,
  type LeaderboardKind,
  onClick,
  publicTranslator,
  readerTheme,
  subcommand,
} from '../discord/feature.js';
import { isForcedPrivate } from '../discord/interactions/interaction.js';
import { post, type Reply, type ReplyKind, refusal, update } from '../discord/reply.js';
import { countdown } from '../discord/screens/parts.js';
import { transact } from '../games/save.js';
import { HOUR, MINUTE } from '../support/time.js';
import { dailyPostHandler, puzzleChannelSetting } from './daily-post.js';
import { type Attempt, stateOf } from './engine/attempt.js';
import { type Day, dayAt, startOf } from './engine/generator.js';
import { practicePuzzleButtons } from './practice.js';
import { dayOverScreen, PUZZLE_CELL, puzzleScreen, SHARE, SOLVE, sharedScreen } from './screens.js';
import { makeMove, openPuzzle, type PuzzleMove, readProgress } from './solving.js';
import { TABLES } from './store.js';
import {
  hideMember,
  isMember,
  noteDayInService,
  type PuzzleStanding,
  readRecord,
  streakLeaderboard,
} from './streaks.js';

/** A puzzle that was opened before midnight can be finished for this long after it. */
const FINISH_LATE_MS = HOUR;

/** A result is shared in one channel at most this often, so a double click posts it once. */
const SHARE_AGAIN_AFTER_MS = 10 * MINUTE;

const puzzleCommand = subcommand({
  name: 'puzzle',
  description: 'command.puzzle',
  isPrivate: true,
  run: (context) => showPuzzle(context, dayAt(context.clock.now())),
});

const onSolve = onClick(SOLVE, (context, { day }) => refuseOtherDay(context, day, 0) ?? showPuzzle(context, day));

async function showPuzzle(context: Context, day: Day): Promise<Reply> {
  const progress = await openPuzzle(context, context.interaction, day);
  return { kind: privateKind(context), screen: puzzleScreen(await readerTheme(context), progress) };
}

/** Only a puzzle that was opened on its day has cells to click, so any such click may come late. */
const onCell = onClick(PUZZLE_CELL, async (context, move) => {
  const tooLate = refuseOtherDay(context, move.day, FINISH_LATE_MS);
  if (tooLate) return tooLate;
  // The theme is read first, so that a stored move is always shown.
  const theme = await readerTheme(context);
  const progress = await makeMove(context, context.interaction, move);
  return update(
    puzzleScreen(theme, progress, hasMove(progress.attempt, move) ? undefined : context.t('puzzle.outdated')),
  );
});

/** Whether the move counts in the attempt, be it through this click or through an earlier one on the same button. */
const hasMove = ({ moves, wrongMoves }: Attempt, { ply, cell }: PuzzleMove): boolean =>
  moves[ply] === cell || wrongMoves.some((wrong) => wrong.ply === ply && wrong.cell === cell);

const onShare = onClick(
  SHARE,
  (context, { day }) => refuseOtherDay(context, day, FINISH_LATE_MS) ?? share(context, day),
);

async function share(context: Context, day: Day): Promise<Reply> {
  const { store, clock, interaction, t } = context;
  const { userId, guildId, channelId } = interaction;
  if (isForcedPrivate(interaction)) return refusal(t('puzzle.cannotShare'));
  const shutOut = await store.guard(guildId, userId);
  if (shutOut) return shutOut;
  const progress = await readProgress(context, userId, day);
  if (stateOf(progress.attempt) !== 'solved') return showPuzzle(context, day);

  const settings = await context.settings.recent(guildId);
  const now = clock.now();
  const claim = {
    userId,
    topic: `share in ${guildId}`,
    item: `${day} ${channelId}`,
    gameId: interaction.id,
    limit: Infinity,
  };
  const allowedAt = await store.quotas.claim({ ...claim, now, until: now + SHARE_AGAIN_AFTER_MS });
  if (allowedAt !== 'granted') return refusal(t('puzzle.justShared', { time: countdown(allowedAt) }));
  return post(sharedScreen(publicTranslator(context, settings), settings.color, userId, progress));
}

/** A button works on its own day and for `graceMs` after it. From then on it offers today's puzzle. */
function refuseOtherDay(context: Context, day: Day, graceMs: number): Reply | undefined {
  const now = context.clock.now();
  if (now >= startOf(day) && now < startOf(day + 1) + graceMs) return undefined;
  return { kind: privateKind(context), screen: dayOverScreen(context.t, dayAt(now)) };
}

/** A private message is edited. A public one is everyone's, so the answer to it is a new private message. */
const privateKind = ({ interaction }: Context): ReplyKind => (interaction.isOnPrivateMessage ? 'update' : 'ephemeral');

const byStreak: LeaderboardKind<PuzzleStanding> = {
  label: 'leaderboard.puzzle',
  open: ({ database, clock }, guildId) => streakLeaderboard(database, guildId, dayAt(clock.now())),
  figuresOf: ({ streak }) => ({ streak }),
  texts: (_app, t) => ({
    title: t('leaderboard.puzzleTitle'),
    empty: t('leaderboard.puzzleEmpty'),
    notes: [t('leaderboard.puzzleRules')],
    score: ({ streak }) => t('leaderboard.days', { count: streak }),
    unlisted: (player) => t('leaderboard.puzzleUnlisted', { player }),
  }),
};

export const puzzleFeature: Feature = {
  commands: [puzzleCommand],
  buttons: [onSolve, onCell, onShare, ...practicePuzzleButtons],
  tips: ['help.puzzle'],
  settings: [puzzleChannelSetting],
  leaderboards: { puzzle: byStreak },
  jobs: [dailyPostHandler],
  chores: [{ everyMs: 10 * MINUTE, run: ({ database, clock }) => noteDayInService(database, dayAt(clock.now())) }],
  events: ['puzzleSolved'],
  tables: TABLES,
  removePerson: (app, guildId, userId) => transact(app, (tx) => hideMember(tx, guildId, userId, true)),
  restorePerson: (app, guildId, userId) => transact(app, (tx) => hideMember(tx, guildId, userId, false)),

  stats: async ({ database, clock }, _guildId, userId) => ({
    puzzle: await readRecord(database, userId, dayAt(clock.now())),
  }),

  /** Others see a person's puzzle record only in the servers where that person has opened the puzzle. */
  async statsLine({ database, clock, interaction, t }, userId) {
    const { guildId } = interaction;
    const isVisible =
      userId === interaction.userId || (guildId !== null && (await isMember(database, guildId, userId)));
    const record = isVisible ? await readRecord(database, userId, dayAt(clock.now())) : undefined;
    return record && record.solved > 0 ? t('stats.puzzle', { ...record }) : undefined;
  },
};
