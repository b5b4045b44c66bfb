// The puzzle's buttons hold its day, and no person: whoever presses one gets their own progress.
import { type ButtonHandler, type Context, subcommand } from '../src/discord/commands/command.js';
import { readerTheme } from '../src/discord/commands/reader.js';
import { post, type Reply, type ReplyKind, refusal, update } from '../src/discord/commands/reply.js';
import { isForcedPrivate } from '../src/discord/interactions/permissions.js';
import type { ButtonId } from '../src/discord/screens/button-id.js';
import { countdown } from '../src/discord/screens/parts.js';
import { type Attempt, stateOf } from '../src/puzzles/engine/attempt.js';
import { type Day, dayAt } from '../src/puzzles/engine/days.js';
import { dayOverScreen, puzzleScreen, sharedScreen } from '../src/puzzles/screens.js';
import { makeMove, openPuzzle, type PuzzleMove, readProgress } from '../src/puzzles/solving.js';
import { MINUTE } from '../src/support/time.js';

/** A result is shared in one channel at most this often, so a double click posts it once. */
const SHARE_AGAIN_AFTER_MS = 10 * MINUTE;

export const puzzle = subcommand({
  name: 'puzzle',
  description: 'command.puzzle',
  isPrivate: true,
  run: (context) => showPuzzle(context, dayAt(context.service.clock.now())),
});

export const solve = onItsDay(showPuzzle);

export const puzzleCell = onItsDay(async (context, day, { ply, argument }) => {
  const { interaction, t } = context;
  const move = { day, ply, cell: Number(argument) };
  // The theme is read first, so that a stored move is always shown.
  const theme = await readerTheme(context);
  const progress = await makeMove(context, interaction, move);
  return update(puzzleScreen(theme, progress, hasMove(progress.attempt, move) ? undefined : t('puzzle.outdated')));
});

export const share = onItsDay(async (context, day) => {
  const { service, interaction, languages, t } = context;
  const { userId, guildId, channelId } = interaction;
  if (isForcedPrivate(interaction)) return refusal(t('puzzle.cannotShare'));
  const progress = await readProgress(context, userId, day);
  if (stateOf(progress.attempt) !== 'solved') return showPuzzle(context, day);

  const { language, color } = await service.settings.recent(guildId);
  const now = service.clock.now();
  const claim = { userId, topic: 'share', item: `${day} ${channelId}`, gameId: interaction.id, limit: Infinity };
  const allowedAt = await service.store.quotas.claim({ ...claim, now, until: now + SHARE_AGAIN_AFTER_MS });
  if (allowedAt !== 'granted') return refusal(t('puzzle.justShared', { time: countdown(allowedAt) }));
  return post(sharedScreen(languages.translator(language ?? interaction.channelLocale), color, userId, progress));
});

async function showPuzzle(context: Context, day: Day): Promise<Reply> {
  const progress = await openPuzzle(context, context.interaction, day);
  return { kind: privateKind(context), screen: puzzleScreen(await readerTheme(context), progress) };
}

/** Makes a handler for a button that works only on its own day, and afterwards offers today's puzzle. */
function onItsDay(handle: (context: Context, day: Day, id: ButtonId) => Promise<Reply>): ButtonHandler {
  return (context, id) => {
    const today = dayAt(context.service.clock.now());
    if (Number(id.subject) === today) return handle(context, today, id);
    return { kind: privateKind(context), screen: dayOverScreen(context.t, today) };
  };
}

/** A private message is edited. A public one is everyone's, so the answer to it is a new private message. */
const privateKind = ({ interaction }: Context): ReplyKind => (interaction.isOnPrivateMessage ? 'update' : 'ephemeral');

/** Whether the move counts in the attempt, be it through this click or through an earlier one on the same button. */
const hasMove = ({ moves, wrongMoves }: Attempt, { ply, cell }: PuzzleMove): boolean =>
  moves[ply] === cell || wrongMoves.some((wrong) => wrong.ply === ply && wrong.cell === cell);
