import type { FeatureParts } from '../discord/commands/feature.js';
import type { JobHandler, JobResult } from '../scheduler/jobs.js';
import { DAY } from '../support/time.js';
import { changeTournament, redraw } from './change.js';
import { createGames, endGames } from './games.js';
import { JOBS } from './jobs.js';
import { deadlineReached } from './lifecycle.js';
import { titleOf } from './screens/overview.js';
import { publicTheme } from './screens/theme.js';
import { deleteTournament, readTournament } from './store.js';
import { pairingsDue, type Tournament } from './tournament.js';

/** By then its last messages have been posted, or given up. */
const KEEP_AFTER_END_MS = DAY;

/** The players are waiting, so a thread that Discord fails to open this often is done without. */
const MAX_THREAD_ATTEMPTS = 3;

/** Does whatever the tournament is waiting for, from its start to its deletion. */
export const workHandler = (parts: FeatureParts): JobHandler => ({
  kind: JOBS.work,
  // Nothing else would take the tournament further, and it would hold its channel for ever.
  isEssential: true,
  async run({ id, attempts }): Promise<JobResult> {
    const { database, service } = parts;
    const tournament = await readTournament(database, id);
    if (!tournament) return 'done';

    // A change to the tournament stores this job anew if there is more to do.
    if (tournament.state === 'open') {
      if (service.clock.now() < tournament.deadline) return { runAt: tournament.deadline };
      await changeTournament(parts, id, (current, now) => deadlineReached(current, service.random, now));
      return 'done';
    }

    await endGames(parts, tournament);
    if (tournament.ending) {
      const deleteAt = tournament.ending.at + KEEP_AFTER_END_MS;
      if (service.clock.now() < deleteAt) return { runAt: deleteAt };
      await database.transaction((sql) => deleteTournament(sql, id));
      return 'done';
    }

    if (tournament.boardChannelId === null) return chooseBoardChannel(parts, tournament, attempts);
    const isComplete =
      pairingsDue(tournament).length === 0 || (await createGames(parts, tournament, tournament.boardChannelId));
    // Any change also settles the pairings of someone who has been forgotten, and stores this job again for the rest.
    if (!isComplete) await redraw(parts, id);
    return 'done';
  },
});

/** Opens a thread on the tournament's message, or else settles for its channel. */
async function chooseBoardChannel(parts: FeatureParts, tournament: Tournament, attempts: number): Promise<JobResult> {
  const { id, channelId, message, mayOpenThread } = tournament;
  const name = titleOf(await publicTheme(parts, tournament), tournament);
  const thread =
    mayOpenThread && message.id !== null ? await parts.messages.openThread(channelId, name, message.id) : 'impossible';
  if (thread === 'retry' && attempts < MAX_THREAD_ATTEMPTS) return 'retry';
  const chosen = typeof thread === 'string' ? channelId : thread.id;
  await changeTournament(parts, id, (current) => ({ ...current, boardChannelId: current.boardChannelId ?? chosen }));
  return 'done';
}
