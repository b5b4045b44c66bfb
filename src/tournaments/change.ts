// Changing a tournament. A step and all its consequences are one transaction: the next round, the titles, the host's
// event and the jobs. So none of these can happen twice, or without the others.
//
// A tournament runs on jobs. Each reads the tournament afresh, so one that runs early, late or twice does no harm.
//
//   Kind     Is stored when…                         and then…                                           in
//   timer    its deadline is set                     reminds the players, and starts it or lets it lapse timer.ts
//   work     it starts or ends, or games are due     opens the thread, creates and ends games            work.ts
//   result   one of its games ends                   counts the result                                   work.ts
//   edit     its message is behind                   draws the message, or posts it again                messages.ts
//   notice   someone has to be told something        posts a message that pings them                     messages.ts
//   weekly   it ends, and so frees its channel       opens the channel's weekly tournament, if it is due weekly.ts

import { randomInt } from 'node:crypto';
import type { App } from '../discord/feature.js';
import { transact, type Writes } from '../games/save.js';
import type { StoredEvent } from '../games/service.js';
import type { Pace } from '../games/settings.js';
import type { Variant } from '../rules/variants.js';
import type { Job } from '../scheduler/jobs.js';
import type { SqlTransaction } from '../store/store.js';
import { DISCORD_EPOCH, SECOND } from '../support/time.js';
import { advanced, type Refused } from './lifecycle.js';
import { addTitle, readTournament, writeTournament } from './store.js';
import {
  droppedSides,
  gamesPerPairing,
  hasStarted,
  type Notice,
  openPairingOf,
  openPairings,
  opponentInPairing,
  pairingsDue,
  playerById,
  reminderTimeOf,
  standingsOf,
  type Tournament,
  userIdsOf,
  winnersOf,
} from './tournament.js';

export const JOBS = {
  timer: 'tournament-timer',
  work: 'tournament-work',
  result: 'tournament-result',
  edit: 'tournament-edit',
  notice: 'tournament-notice',
  weekly: 'tournament-weekly',
} as const;

/** Discord allows about five messages in five seconds in a channel, and the boards may need them too. */
const MIN_EDIT_GAP_MS = 3 * SECOND;

/** Discord's clock may be behind this computer's, and a game's id must still be older than its board's. */
const CLOCK_SKEW_MS = 5 * SECOND;

/** For a game or a tournament that no interaction has opened. Like Discord's ids, it is the time and 22 further bits. */
export const newId = (now: number): string =>
  String((BigInt(now - CLOCK_SKEW_MS - DISCORD_EPOCH) << 22n) + BigInt(randomInt(2 ** 22)));

/** The caller holds the channel's lock. At `showAt`, the tournament's message is posted unless it is there by then. */
export async function insertTournament(
  tx: SqlTransaction & Writes,
  tournament: Tournament,
  showAt: number,
): Promise<void> {
  await writeTournament(tx, undefined, tournament);
  await tx.addJob(timerJob(tournament));
  await tx.addJob(jobOf(tournament, JOBS.edit, showAt));
}

export type Step = (tournament: Tournament, now: number) => Tournament | Refused;

/** Applies a step from lifecycle.ts, and all that follows from it. */
export const changeTournament = async (app: App, id: string, step: Step): Promise<Tournament | Refused> =>
  (await withLock(app, id, (tx, before) => applyStep(tx, before, step, app.clock.now()))) ?? 'over';

/** `changeTournament` for a caller that has more to do inside `withLock`. */
export async function applyStep(
  tx: SqlTransaction & Writes,
  before: Tournament,
  step: Step,
  now: number,
): Promise<Tournament | Refused> {
  const stepped = step(before, now);
  if (typeof stepped === 'string') return stepped;
  // If the step has left no game of the round, this pairs the next round or ends the tournament.
  const after = { ...advanced(stepped, now), editAt: nextEditAt(before, now) };
  await writeTournament(tx, before, after);

  for (const job of jobsAfter(before, after, now)) await tx.addJob(job);
  if (after.state === 'ended' && before.state !== 'ended') {
    // Titles are written in the order of ids, so that two tournaments which end at once cannot deadlock.
    for (const userId of userIdsOf(winnersOf(after)).sort()) await addTitle(tx, after.guildId, userId);
    const event = endEventOf(after);
    if (event) await tx.addEvent(event);
  }
  return after;
}

/** A step that changes nothing. Like any step, it schedules an edit of the message and whatever work is left. */
export const touch = (app: App, id: string): Promise<unknown> => changeTournament(app, id, (tournament) => tournament);

/** The last piece of work in line for each tournament, in this process. */
const lastInLine = new Map<string, Promise<unknown>>();

/**
 * Runs `work` in a transaction while nobody else can change the tournament. Resolves to `undefined` if there is no such
 * tournament. Callers in one process take turns, because 64 clicks that all waited for the lock in the database would
 * use up its connections and hold up every other game.
 */
export async function withLock<T>(
  app: App,
  id: string,
  work: (tx: SqlTransaction & Writes, tournament: Tournament) => Promise<T>,
): Promise<T | undefined> {
  const running = Promise.allSettled([lastInLine.get(id)]).then(() =>
    transact(app, async (tx) => {
      await tx.lock(`tournament ${id}`);
      const tournament = await readTournament(tx, id);
      return tournament && work(tx, tournament);
    }),
  );
  lastInLine.set(id, running);
  try {
    return await running;
  } finally {
    if (lastInLine.get(id) === running) lastInLine.delete(id);
  }
}

export interface NoticePayload {
  readonly tournamentId: string;
  readonly notice: Notice;
}

const jobOf = ({ id, guildId }: Pick<Tournament, 'id' | 'guildId'>, kind: string, dueAt: number): Job => ({
  kind,
  id,
  guildId,
  dueAt,
  payload: null,
});

const timerJob = (tournament: Tournament): Job => jobOf(tournament, JOBS.timer, reminderTimeOf(tournament));

export function noticeJob(tournament: Tournament, notice: Notice, dueAt: number): Job<NoticePayload> {
  const subject = 'player' in notice ? notice.player : 'deadline' in notice ? notice.deadline : '';
  return {
    ...jobOf(tournament, JOBS.notice, dueAt),
    id: `${tournament.id} ${notice.kind} ${subject}`,
    payload: { tournamentId: tournament.id, notice },
  };
}

export const weeklyJob = ({ channelId, guildId }: Pick<Tournament, 'channelId' | 'guildId'>, dueAt: number): Job =>
  jobOf({ id: channelId, guildId }, JOBS.weekly, dueAt);

/**
 * A change shares the edit that is still to come. Otherwise it gets one of its own, as soon as the gap allows. An edit
 * that is further off than the gap was planned by a clock that has since been set back.
 */
const nextEditAt = ({ editAt }: Tournament, now: number): number =>
  now < editAt ? Math.min(editAt, now + MIN_EDIT_GAP_MS) : Math.max(now, editAt + MIN_EDIT_GAP_MS);

/** The jobs that a change calls for. */
function jobsAfter(before: Tournament, after: Tournament, now: number): Job[] {
  const hasWork =
    before.state !== after.state ||
    pairingsDue(after).length > 0 ||
    openPairings(after).some((pairing) => droppedSides(after, pairing).length > 0);
  const jobs = [
    jobOf(after, JOBS.edit, after.editAt),
    ...noticesAfter(before, after).map((notice) => noticeJob(after, notice, now)),
  ];
  if (hasWork) jobs.push(jobOf(after, JOBS.work, now));
  if (after.deadline !== before.deadline) jobs.push(timerJob(after));
  if (after.state === 'ended' && before.state !== 'ended') jobs.push(weeklyJob(after, now));
  return jobs;
}

function noticesAfter(before: Tournament, after: Tournament): Notice[] {
  if (before.state === 'ended') return [];
  if (after.state === 'ended') {
    return after.ending?.reason === 'lapsed' || after.players.length === 0 ? [] : [{ kind: 'end' }];
  }
  const bye = after.rounds[before.rounds.length]?.bye ?? null;
  const byeNotices: Notice[] = bye === null ? [] : [{ kind: 'bye', player: bye, round: after.rounds.length }];
  return [...exitNotices(before, after), ...byeNotices];
}

function exitNotices(before: Tournament, after: Tournament): Notice[] {
  return after.players.flatMap(({ id, exit }): Notice[] => {
    if (!exit || playerById(before, id).exit) return [];
    const pairing = openPairingOf(before, id);
    // An absent player has just lost a game, whose board says so. Only the games after that one are news.
    const gamesDone = (pairing?.results.length ?? 0) + (exit === 'absent' ? 1 : 0);
    const opponent = pairing && gamesDone < gamesPerPairing(after) ? opponentInPairing(pairing, id) : undefined;
    const isNews = opponent !== undefined && !playerById(after, opponent).exit;
    if (isNews) return [{ kind: exit, player: id, opponent }];
    return exit === 'absent' ? [{ kind: exit, player: id }] : [];
  });
}

/** What a host's `tournamentEnd` listener gets. This is public, and must keep working in every later release. */
export interface TournamentEndInfo {
  /** The id of the interaction that opened the tournament. A weekly one has an id of the same form. */
  id: string;
  guildId: string;
  channelId: string;
  /** `null` for a weekly tournament, or if the person has been forgotten. */
  organiserId: string | null;
  variant: Variant;
  pace: Pace;
  /** Only `finished` and `tooFewLeft` have winners. */
  reason: 'finished' | 'tooFewLeft' | 'abandoned' | 'cancelled' | 'unreachable';
  /** How many rounds were begun. */
  rounds: number;
  /** The user ids of those who won or share the title: the best of those who stayed and played. */
  winners: string[];
  /** Best first. */
  standings: TournamentStanding[];
}

export interface TournamentStanding {
  /** `null` if the person has been forgotten. */
  userId: string | null;
  /** Counted from 1. Players who are level share a rank. */
  rank: number;
  points: number;
  /** The sum of their opponents' points. */
  opponentPoints: number;
  /** The average points of the opponents whom they really met, which breaks ties. */
  tieBreak: number;
  /** They left, were removed, or never moved in one of their games. */
  droppedOut: boolean;
}

/** Like a challenge that never became a game, a tournament that never started has no event. */
function endEventOf(tournament: Tournament): StoredEvent | undefined {
  const { id, guildId, channelId, organiserId, variant, pace, rounds, ending } = tournament;
  if (!ending || !hasStarted(tournament)) return undefined;
  if (ending.reason === 'lapsed' || ending.reason === 'tooFewJoined' || ending.reason === 'missed') return undefined;
  const payload: TournamentEndInfo = {
    ...{ id, guildId, channelId, organiserId, variant, pace },
    reason: ending.reason,
    rounds: rounds.length,
    winners: userIdsOf(winnersOf(tournament)),
    standings: standingsOf(tournament).map(({ player, ...score }) => ({
      userId: player.userId,
      ...score,
      droppedOut: player.exit !== undefined,
    })),
  };
  return { name: 'tournamentEnd', id, guildId, at: ending.at, payload };
}
