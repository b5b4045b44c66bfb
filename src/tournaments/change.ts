import type { FeatureParts } from '../discord/commands/feature.js';
import type { Job } from '../scheduler/jobs.js';
import type { Transaction } from '../store/database.js';
import { addJob } from '../store/schedule.js';
import { endEventJobs } from './event.js';
import { jobsAfter, nextEditAt } from './jobs.js';
import { advanced, type Refused } from './lifecycle.js';
import { winnersOf } from './standings.js';
import { addTitle, readTournament, writeTournament } from './store.js';
import { type Tournament, userIdsOf } from './tournament.js';

export type Step = (tournament: Tournament, now: number) => Tournament | Refused;

/**
 * Applies a step from lifecycle.ts and all that follows from it, in one transaction: the next round, the titles, the
 * jobs and the host's event. So none of these can happen twice, or without the others.
 */
export async function changeTournament(parts: FeatureParts, id: string, step: Step): Promise<Tournament | Refused> {
  const { clock, host, scheduler } = parts.service;
  const result = await withLock(parts, id, async (sql, before) => {
    const now = clock.now();
    const stepped = step(before, now);
    if (typeof stepped === 'string') return stepped;
    const after = { ...advanced(stepped, now), editAt: nextEditAt(before, now) };
    await writeTournament(sql, before, after);

    const jobs: Job[] = jobsAfter(before, after, now);
    if (after.state === 'ended' && before.state !== 'ended') {
      // Titles are written in the order of ids, so that two tournaments which end at once cannot deadlock.
      for (const userId of userIdsOf(winnersOf(after)).sort()) await addTitle(sql, after.guildId, userId);
      jobs.push(...endEventJobs(host, after));
    }
    for (const job of jobs) await addJob(sql, job);
    return { after, jobs };
  });
  if (typeof result !== 'object') return result ?? 'over';
  for (const job of result.jobs) scheduler.notify(job);
  return result.after;
}

/** Schedules an edit of the tournament's message although nothing has changed. */
export const redraw = (parts: FeatureParts, id: string): Promise<unknown> =>
  changeTournament(parts, id, (tournament) => tournament);

/** The last piece of work in line for each tournament, in this process. */
const lastInLine = new Map<string, Promise<unknown>>();

/**
 * Runs `work` in a transaction while nobody else can change the tournament. Resolves to `undefined` if there is no such
 * tournament. Callers in one process take turns, because 64 clicks that all waited for the lock in the database would
 * use up its connections and hold up every other game.
 */
export async function withLock<T>(
  { database }: FeatureParts,
  id: string,
  work: (sql: Transaction, tournament: Tournament) => Promise<T>,
): Promise<T | undefined> {
  const running = Promise.allSettled([lastInLine.get(id)]).then(() =>
    database.transaction(async (sql) => {
      await sql.lock(`tournament ${id}`);
      const tournament = await readTournament(sql, id);
      return tournament && work(sql, tournament);
    }),
  );
  lastInLine.set(id, running);
  try {
    return await running;
  } finally {
    if (lastInLine.get(id) === running) lastInLine.delete(id);
  }
}
