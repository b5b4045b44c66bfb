// The job that keeps a tournament's message current, and posts it again if it is gone.
import { isDeepStrictEqual } from 'node:util';
import { MessageFlags } from 'discord-api-types/v10';
import type { FeatureParts } from '../discord/commands/feature.js';
import { buttonsIn } from '../discord/screens/button-id.js';
import type { Screen } from '../discord/screens/parts.js';
import type { MessageRef } from '../games/game.js';
import type { JobHandler, JobResult } from '../scheduler/jobs.js';
import { MINUTE } from '../support/time.js';
import { changeTournament, redraw, withLock } from './change.js';
import { JOBS } from './jobs.js';
import { ended } from './lifecycle.js';
import { overviewScreen } from './screens/overview.js';
import { publicTheme } from './screens/theme.js';
import { readTournament, writeTournament } from './store.js';
import { hasStarted, type Tournament } from './tournament.js';

/** A later change, such as a player being forgotten, is no reason to bring back final standings that were deleted. */
const ENDING_IS_NEWS_MS = MINUTE;

export const editHandler = (parts: FeatureParts): JobHandler => ({
  kind: JOBS.edit,
  async run({ id }): Promise<JobResult> {
    const { database, messages, service } = parts;
    const tournament = await readTournament(database, id);
    if (!tournament) return 'done';
    const message = tournament.message.id === null ? await findMessage(parts, tournament) : tournament.message;
    if (message === 'retry') return 'retry';

    const theme = await publicTheme(parts, tournament);
    const screen = overviewScreen(theme, tournament);
    const edited = message === 'impossible' ? message : await messages.edit(tournament.channelId, message, { screen });
    const result = edited === 'impossible' ? await postAgain(parts, tournament, screen) : edited;
    if (result === 'retry') return 'retry';

    // If this edit was slow, another process may have sent a newer one, which this one has now covered.
    const latest = await readTournament(database, id);
    const isLastEdit = latest !== undefined && service.clock.now() >= latest.editAt;
    if (isLastEdit && !isDeepStrictEqual(overviewScreen(theme, latest), screen)) await redraw(parts, id);
    return 'done';
  },
});

/** The message was the answer to a command. Until someone clicks it, only that command's token can tell its id. */
async function findMessage(parts: FeatureParts, tournament: Tournament): Promise<MessageRef | 'retry' | 'impossible'> {
  const found = await parts.messages.read(tournament.channelId, tournament.message);
  if (typeof found === 'string') return found;
  const has = (flag: MessageFlags): boolean => ((found.flags ?? 0) & flag) !== 0;
  // An answer that was deferred may still show "thinking…", and get its buttons at any moment.
  const isOurs =
    has(MessageFlags.Loading) || buttonsIn(found.components).some(({ subject }) => subject === tournament.id);
  if (!isOurs || has(MessageFlags.Ephemeral)) return 'impossible';
  const message = { ...tournament.message, id: found.id };
  await storeMessage(parts, tournament, message);
  return message;
}

/** The message has been deleted or never arrived. Its buttons and standings are needed, so it gets a successor. */
async function postAgain(parts: FeatureParts, tournament: Tournament, screen: Screen): Promise<'done' | 'retry'> {
  const { id, channelId, message, ending, editAt } = tournament;
  if (ending && (!hasStarted(tournament) || editAt > ending.at + ENDING_IS_NEWS_MS)) return 'done';
  const posted = await parts.messages.post({ screen, channelId, key: `tournament ${id} after ${message.id}` });
  if (posted === 'retry') return 'retry';
  if (posted !== 'impossible') await storeMessage(parts, tournament, posted);
  else if (!ending) await changeTournament(parts, id, (current, now) => ended(current, 'unreachable', now));
  return 'done';
}

/** Stores where the tournament's message is, unless a click or another process has stored that in the meantime. */
async function storeMessage(parts: FeatureParts, tournament: Tournament, message: MessageRef): Promise<void> {
  await withLock(parts, tournament.id, async (sql, current) => {
    if (current.message.id === tournament.message.id) await writeTournament(sql, current, { ...current, message });
  });
}
