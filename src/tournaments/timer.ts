// What happens to an open tournament as time passes: its players are reminded, and then it starts or lapses.
//
// Many servers choose the same round hour. If all started at once, their requests would fill the bot's rate limit, and
// their transactions would stand in front of every click. So each such step first waits for its turn.

import type { App } from '../discord/feature.js';
import type { JobHandler, JobResult } from '../scheduler/jobs.js';
import { DAY, HOUR, MINUTE, SECOND } from '../support/time.js';
import { changeTournament, JOBS, noticeJob, withLock } from './change.js';
import { concluded, deadlineReached, withDeadline } from './lifecycle.js';
import { readTournament, reserveTime, writeTournament } from './store.js';
import { reminderTimeOf, type Tournament } from './tournament.js';

/** All processes together keep these steps to half of the 50 requests a second that Discord allows. */
const REQUEST_GAP_MS = SECOND / 25;

/** The jobs of one kind that may wait for their turn at once. The others stay in the database, where they cost nothing. */
export const WAITING_AT_ONCE = 4;

/** Waits until the steps that came before have had the time for their requests, and reserves the time for this one's. */
export async function waitForTurn({ database, clock }: App, requests: number): Promise<void> {
  const turnAt = await reserveTime(database, clock.now(), requests * REQUEST_GAP_MS);
  if (turnAt > clock.now()) await clock.sleep(turnAt - clock.now());
}

/**
 * A start opens the thread, edits the message twice, and posts a board for each pair or a notice for a bye. Within a
 * minute each board is followed by a ping or by the next game, while other tournaments are still starting.
 */
const requestsToStart = ({ players }: Tournament): number => 3 + players.length;

export const timerHandler = (app: App): JobHandler => ({
  kind: JOBS.timer,
  concurrency: WAITING_AT_ONCE,
  // Nothing else would close the tournament, and it would hold its channel for ever.
  isEssential: true,
  async run({ id }): Promise<JobResult> {
    const tournament = await readTournament(app.database, id);
    if (tournament?.state !== 'open') return;
    const { openedAt = 0, deadline, isWeekly } = tournament;
    const now = app.clock.now();

    if (isWeekly && isMissed(app, tournament)) {
      await waitForTurn(app, 2);
      await changeTournament(app, id, (current) =>
        current.state === 'open' ? concluded(current, 'missed', now) : 'started',
      );
    } else if (!isWeekly && openedAt > now + MINUTE) {
      // The clock has been set back, so the wait begins anew.
      await changeTournament(app, id, (current) =>
        withDeadline({ ...current, openedAt: now }, now + deadline - openedAt),
      );
    } else if (now < reminderTimeOf(tournament)) {
      return { runAt: reminderTimeOf(tournament) };
    } else if (now < deadline) {
      await remind(app, tournament);
      return { runAt: deadline };
    } else {
      await waitForTurn(app, requestsToStart(tournament));
      // A manager may have moved the start meanwhile, and that has stored this job anew.
      await changeTournament(app, id, (current, at) =>
        current.deadline === deadline ? deadlineReached(current, app.random, at) : current,
      );
    }
  },
});

/** The bot was away for long after the start, or the tournament was opened by a clock that ran far ahead. */
const isMissed = ({ uptime, clock }: App, { guildId, deadline }: Tournament): boolean =>
  uptime.longOutageEndedAt(guildId) > deadline + HOUR || deadline > clock.now() + 7 * DAY;

async function remind(app: App, { id, deadline, players }: Tournament): Promise<void> {
  if (players.every(({ isReminded }) => isReminded)) return;
  await waitForTurn(app, 1);
  await withLock(app, id, async (tx, before) => {
    const waiting = before.players.filter(({ isReminded }) => !isReminded).map((player) => player.id);
    if (waiting.length === 0 || before.deadline !== deadline) return;
    const after = { ...before, players: before.players.map((player) => ({ ...player, isReminded: true })) };
    await writeTournament(tx, before, after);
    await tx.addJob(noticeJob(after, { kind: 'reminder', players: waiting, deadline }, app.clock.now()));
  });
}
