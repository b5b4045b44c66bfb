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
import { changeTournament, JOBS, type NoticePayload, redraw, withLock } from './change.js';
import { concluded } from './lifecycle.js';
import { boardCaption, noticeOf, overviewScreen, publicTheme } from './screens.js';
import { readTournament, writeTournament } from './store.js';
import { hasStarted, openPairings, type Tournament } from './tournament.js';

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
    if (isLastEdit && !isDeepStrictEqual(overviewScreen(theme, latest), screen)) await redraw(app, id);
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

/** The message has been deleted or never arrived. Its buttons and standings are needed, so it gets a successor. */
async function postAgain(app: App, tournament: Tournament, screen: Screen): Promise<void> {
  const { id, channelId, message, ending, editAt } = tournament;
  if (ending && (!hasStarted(tournament) || editAt > ending.at + ENDING_IS_NEWS_MS)) return;
  const posted = await app.messages.post({ screen, channelId, key: `tournament ${id} after ${message.id}` });
  if (posted.ok) await storeMessage(app, tournament, posted.body);
  else if (!ending) await changeTournament(app, id, (current, now) => concluded(current, 'unreachable', now));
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

/** The ending goes to the channel, and all else to where the boards are. Each falls back on the other place. */
export const noticeHandler = (app: App): JobHandler<NoticePayload> => ({
  kind: JOBS.notice,
  async run({ id, payload: { tournamentId, notice } }) {
    const tournament = await readTournament(app.database, tournamentId);
    if (!tournament || (tournament.state === 'ended' && notice.kind !== 'end')) return;
    if (tournament.boardChannelId === null && notice.kind !== 'end') throw new TryLater('The thread is not open yet.');

    const content = noticeOf(await publicTheme(app, tournament), tournament, notice);
    const places = [...new Set([tournament.channelId, tournament.boardChannelId ?? tournament.channelId])];
    for (const channelId of notice.kind === 'end' ? places : places.reverse()) {
      if ((await app.messages.post({ ...content, channelId, key: `tournament ${id}` })).ok) return;
    }
  },
});
