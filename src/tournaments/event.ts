import type { Host } from '../games/host.js';
import { eventJobs } from '../games/host-events.js';
import type { Pace } from '../games/settings.js';
import type { Variant } from '../rules/variants.js';
import type { Job } from '../scheduler/jobs.js';
import { standingsOf, winnersOf } from './standings.js';
import { hasStarted, type Tournament, userIdsOf } from './tournament.js';

/** What a host's `tournamentEnd` listener gets. This is public, and must keep working in every later release. */
export interface TournamentEndInfo {
  /** The id of the interaction that opened the tournament. */
  id: string;
  guildId: string;
  channelId: string;
  /** `null` if the person has been forgotten. */
  organiserId: string | null;
  variant: Variant;
  pace: Pace;
  /** Only `finished` and `tooFewLeft` have winners. */
  reason: 'finished' | 'tooFewLeft' | 'abandoned' | 'cancelled' | 'unreachable';
  /** How many rounds were begun. */
  rounds: number;
  /** The user ids of those who won or share the title. */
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
  /** The sum of their opponents' points, which breaks ties. */
  opponentPoints: number;
  /** They left, or never moved in one of their games. */
  droppedOut: boolean;
}

/** Like a challenge that never became a game, a tournament that never started has no event. */
export function endEventJobs(host: Host, tournament: Tournament): Job[] {
  const { id, guildId, channelId, organiserId, variant, pace, rounds, ending } = tournament;
  if (!ending || !hasStarted(tournament) || ending.reason === 'lapsed' || ending.reason === 'tooFewJoined') return [];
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
  return eventJobs(host, { name: 'tournamentEnd', id, guildId, at: ending.at, payload });
}
