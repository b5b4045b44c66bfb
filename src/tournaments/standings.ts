import type { Candidate } from './swiss/pairing.js';
import { gamesPerPairing, opponentIn, type Player, type PlayerId, type Tournament } from './tournament.js';

export interface Standing {
  /** Counted from 1. Players who are level on points and on their opponents' points share a rank. */
  readonly rank: number;
  readonly player: Player;
  readonly points: number;
  /** The sum of the opponents' points, which chess calls the Buchholz score. A bye adds nothing to it. */
  readonly opponentPoints: number;
}

/** What a player has scored and whom they have met. Points are never stored, so they cannot disagree with the results. */
export function historyOf(tournament: Tournament, id: PlayerId): Candidate {
  const games = gamesPerPairing(tournament);
  const pairings = tournament.rounds.flatMap((round) => round.pairings.filter(({ players }) => players.includes(id)));
  const results = pairings.flatMap((pairing) => pairing.results);
  const hasHadBye = tournament.rounds.some(({ bye }) => bye === id);
  const wins = results.filter((result) => result === id).length + (hasHadBye ? games : 0);
  return {
    id,
    points: wins + results.filter((result) => result === 'draw').length / 2,
    opponents: pairings.map((pairing) => opponentIn(pairing, id)),
    hasHadBye,
    // A pairing of two games gives each player each side once.
    xSurplus: games === 2 ? 0 : sum(pairings.map(({ players: [x] }) => (x === id ? 1 : -1))),
  };
}

/** Everyone who was there at the start, best first. Those who have dropped out keep their points. */
export function standingsOf(tournament: Tournament): Standing[] {
  const histories = tournament.players.map((player) => ({ player, ...historyOf(tournament, player.id) }));
  const pointsById = new Map(histories.map(({ id, points }) => [id, points]));
  const rows = histories.map(({ player, points, opponents }) => ({
    player,
    points,
    opponentPoints: sum(opponents.map((id) => pointsById.get(id) ?? 0)),
  }));
  rows.sort(bestFirst);
  return rows.map((row) => ({ ...row, rank: rows.findIndex((other) => bestFirst(row, other) === 0) + 1 }));
}

/** Nobody wins a tournament that was broken off. */
export function winnersOf(tournament: Tournament): Player[] {
  const reason = tournament.ending?.reason;
  if (reason !== 'finished' && reason !== 'tooFewLeft') return [];
  return standingsOf(tournament).flatMap(({ rank, player }) => (rank === 1 ? [player] : []));
}

type Score = Pick<Standing, 'points' | 'opponentPoints'>;

const bestFirst = (a: Score, b: Score): number => b.points - a.points || b.opponentPoints - a.opponentPoints;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
