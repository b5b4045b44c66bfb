// The jobs that keep a tournament's message current, and that ping its players with news.

import { isDeepStrictEqual } from 'node:util';
import { MessageFlags, RESTJSONErrorCodes } from 'discord-api-types/v10';
import type { App } from '../discord/feature.js';
import { hasButtonFor } from '../discord/screens/button.js';
import type { Screen } from '../discord/screens/parts.js';
import type { MessageRef } from '../games/game.js';
import type { JobHandler } from '../scheduler/jobs.js';
import { TryLater } from '../support/errors.js';
import { MINUTE } from '../support/time.js';
import { changeTournament, JOBS, type NoticePayload, touch, withLock } from './change.js';
import { boardCaption, noticeOf, overviewScreen, publicTheme } from './screens.js';
import { readTournament, writeTournament } from './store.js';
import { hasStarted, type Notice, openPairings, type Tournament } from './tournament.js';

/** A later change, such as a player being forgotten, is no reason to bring back final standings that were deleted. */
const ENDING_IS_NEWS_MS = MINUTE;

export const editHandler = (app: App): JobHandler => ({
  kind: JOBS.edit,
  async run({ id }) {
    const tournament = await readTournament(app.database, id);
    if (!tournament) return;
    const theme = await publicTheme(app, tournament);
    const screen = overviewScreen(theme, tournament);
    const message = tournament.message.id === null ? await findMessage(app, tournament) : tournament.message;
    if (!message || !(await editMessage(app, tournament.channelId, message, screen)))
      await postAgain(app, tournament, screen);

    // If this edit was slow, another process may have sent a newer one, which this one has now covered.
    const latest = await readTournament(app.database, id);
    const isLastEdit = latest !== undefined && app.clock.now() >= latest.editAt;
    if (isLastEdit && !isDeepStrictEqual(overviewScreen(theme, latest), screen)) await touch(app, id);
  },
});

/** The message was the answer to a command. Until someone clicks it, only that command's token can tell its id. */
async function findMessage(app: App, tournament: Tournament): Promise<MessageRef | undefined> {
  const found = await app.messages.read(tournament.channelId, tournament.message);
  if (!found.ok) return undefined;
  const has = (flag: MessageFlags): boolean => ((found.body.flags ?? 0) & flag) !== 0;
  // An answer that was deferred may still show "thinking…", and get its buttons at any moment.
  const isOurs = has(MessageFlags.Loading) || hasButtonFor(tournament.id, found.body);
  if (!isOurs || has(MessageFlags.Ephemeral)) return undefined;
  const message = { ...tournament.message, id: found.body.id };
  await storeMessage(app, tournament, message);
  return message;
}

/** Edits and clicks do not count as activity, so Discord may archive the thread or forum post that a tournament is in. */
async function editMessage(
  { messages }: App,
  channelId: string,
  message: MessageRef,
  screen: Screen,
): Promise<boolean> {
  const edited = await messages.edit(channelId, message, { screen });
  if (edited.ok || edited.code !== RESTJSONErrorCodes.InvalidActionOnArchivedThread) return edited.ok;
  return (await messages.reopenThread(channelId)) && (await messages.edit(channelId, message, { screen })).ok;
}

/** The message was deleted or never arrived, or the tournament is a weekly one, which has no command to answer. */
async function postAgain(app: App, tournament: Tournament, screen: Screen): Promise<void> {
  const { id, channelId, message, ending, editAt } = tournament;
  if (ending && (!hasStarted(tournament) || editAt > ending.at + ENDING_IS_NEWS_MS)) return;
  // A manager who has just mended the permissions must not be told of a refusal from before that.
  const successor = { screen, channelId, key: `tournament ${id} after ${message.id}` };
  const posted = await (message.id === null ? app.messages.announce(successor) : app.messages.post(successor));
  if (posted.ok) return storeMessage(app, tournament, posted.body);
  if (ending) return;
  const isChannelDeleted = posted.code === RESTJSONErrorCodes.UnknownChannel;
  await changeTournament(app, id, (current, at) =>
    current.ending ? 'over' : { ...current, state: 'ended', ending: { reason: 'unreachable', at, isChannelDeleted } },
  );
}

/**
 * Stores where the tournament's message is, unless a click or another process has stored that in the meantime. Each live
 * board links to the message, and so is drawn again.
 */
async function storeMessage(app: App, tournament: Tournament, message: MessageRef): Promise<void> {
  const theme = await publicTheme(app, tournament);
  await withLock(app, tournament.id, async (tx, current) => {
    if (current.message.id !== tournament.message.id) return;
    const moved = { ...current, message };
    await writeTournament(tx, current, moved);
    for (const pairing of openPairings(moved)) {
      const game = pairing.gameId === null ? undefined : await tx.lockGame(pairing.gameId);
      if (!game?.arrangement) continue;
      await tx.save(game, {
        ...game,
        arrangement: { ...game.arrangement, caption: boardCaption(theme, moved, pairing) },
      });
      await tx.addJob(app.display.redrawJob(game));
    }
  });
}

/** A notice is dropped if the tournament has left the state that it belongs to. */
const STATE_OF_NOTICE: Readonly<Record<Notice['kind'], Tournament['state']>> = {
  reminder: 'open',
  bye: 'playing',
  left: 'playing',
  absent: 'playing',
  removed: 'playing',
  end: 'ended',
  weeklyStopped: 'ended',
};

/** During play a notice goes to where the boards are, and otherwise to the channel. Each falls back on the other place. */
export const noticeHandler = (app: App): JobHandler<NoticePayload> => ({
  kind: JOBS.notice,
  async run({ id, payload: { tournamentId, notice } }) {
    const tournament = await readTournament(app.database, tournamentId);
    if (tournament?.state !== STATE_OF_NOTICE[notice.kind]) return;
    const isPlaying = tournament.state === 'playing';
    if (isPlaying && tournament.boardChannelId === null) throw new TryLater('The thread is not open yet.');

    const content = noticeOf(await publicTheme(app, tournament), tournament, notice);
    const places = [...new Set([tournament.channelId, tournament.boardChannelId ?? tournament.channelId])];
    for (const channelId of isPlaying ? places.reverse() : places) {
      if ((await app.messages.post({ ...content, channelId, key: `tournament ${id}` })).ok) return;
    }
  },
});
