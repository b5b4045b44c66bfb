// A tournament runs on four kinds of job. Each is stored in the same transaction as the change that calls for it, and
// reads the tournament afresh when it runs, so a job that runs late or twice does no harm.
//
//   Kind     Is stored when…                         and then…                                           in
//   work     a deadline is set, or games are due     starts, opens the thread, creates and ends games    work.ts
//   result   one of its games ends                   counts the result                                   games.ts
//   edit     its message is behind                   draws the message, or posts it again                edits.ts
//   notice   someone has to be told something        posts a message that pings them                     notices.ts
import type { Job } from '../scheduler/jobs.js';
import { SECOND } from '../support/time.js';
import {
  droppedSides,
  gamesPerPairing,
  openPairingOf,
  openPairings,
  opponentIn,
  type PlayerId,
  pairingsDue,
  playerById,
  type Tournament,
} from './tournament.js';

export const JOBS = {
  work: 'tournament-work',
  result: 'tournament-result',
  edit: 'tournament-edit',
  notice: 'tournament-notice',
} as const;

/** Discord allows about five messages in five seconds in a channel, and the boards may need them too. */
const MIN_EDIT_GAP_MS = 3 * SECOND;

export type Notice =
  | { readonly kind: 'bye'; readonly player: PlayerId; readonly round: number }
  /** `opponent` is whoever gets the games that the player had left in this round. */
  | { readonly kind: 'left' | 'absent'; readonly player: PlayerId; readonly opponent?: PlayerId }
  | { readonly kind: 'end' };

export interface NoticePayload {
  readonly tournamentId: string;
  readonly notice: Notice;
}

const jobOf = ({ id, guildId }: Tournament, kind: string, dueAt: number): Job => ({
  kind,
  id,
  guildId,
  dueAt,
  payload: null,
});

export const workJob = (tournament: Tournament, dueAt: number): Job => jobOf(tournament, JOBS.work, dueAt);

export const editJob = (tournament: Tournament, dueAt: number): Job => jobOf(tournament, JOBS.edit, dueAt);

/** A change shares the edit that is still to come. Otherwise it gets one of its own, as soon as the gap allows. */
export const nextEditAt = ({ editAt }: Tournament, now: number): number =>
  now < editAt ? editAt : Math.max(now, editAt + MIN_EDIT_GAP_MS);

/** The jobs that a change calls for. */
export function jobsAfter(before: Tournament, after: Tournament, now: number): Job[] {
  const notices = noticesAfter(before, after).map((notice) => ({
    ...jobOf(after, JOBS.notice, now),
    id: `${after.id} ${notice.kind} ${'player' in notice ? notice.player : ''}`,
    payload: { tournamentId: after.id, notice } satisfies NoticePayload,
  }));
  const hasWork =
    before.state !== after.state ||
    pairingsDue(after).length > 0 ||
    openPairings(after).some((pairing) => droppedSides(after, pairing).length > 0);
  return [editJob(after, after.editAt), ...notices, ...(hasWork ? [workJob(after, now)] : [])];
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
    const opponent = pairing && gamesDone < gamesPerPairing(after) ? opponentIn(pairing, id) : undefined;
    const isNews = opponent !== undefined && !playerById(after, opponent).exit;
    if (isNews) return [{ kind: exit, player: id, opponent }];
    return exit === 'absent' ? [{ kind: exit, player: id }] : [];
  });
}
