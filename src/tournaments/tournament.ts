// A tournament as plain data, and the questions that can be asked of it. lifecycle.ts has the steps that change it.

import type { MessageRef } from '../games/game.js';
import type { Pace } from '../games/settings.js';
import { MARKS, type Mark } from '../rules/board.js';
import { rulesOf, type Variant } from '../rules/variants.js';
import type { Candidate, PairOf } from './swiss.js';

export const PLAYERS = { min: 3, max: 64 } as const;
export const ROUNDS = { min: 1, max: 10 } as const;

/** A number within one tournament. Rounds name players by it, so erasing a person leaves the results whole. */
export type PlayerId = number;

export interface Player {
  readonly id: PlayerId;
  /** `null` once the person has been forgotten. */
  readonly userId: string | null;
  /** Their display name when they joined. */
  readonly name: string | null;
  /** Why they are no longer paired. `absent` means that they ran out of time in a game without having moved. */
  readonly exit?: 'left' | 'absent';
}

/** The winner of a game, or a draw. A `void` game gives neither player anything. */
export type Result = PlayerId | 'draw' | 'void';

/** Two players' games in one round, which are played one after the other. */
export interface Pairing {
  /** The first of them is X in the first game. */
  readonly players: PairOf<PlayerId>;
  readonly results: readonly Result[];
  /** The game in progress, if it has been created. */
  readonly gameId: string | null;
  /** How many of its games had to be started again, because their boards could not be shown. */
  readonly restarts: number;
}

interface Round {
  readonly pairings: readonly Pairing[];
  readonly bye: PlayerId | null;
}

export type TournamentEndReason =
  /** Every round was played. */
  | 'finished'
  /** Too few players were left for another round. The leader wins. */
  | 'tooFewLeft'
  /** It ran to its end, but no player ever moved or resigned. */
  | 'abandoned'
  | 'cancelled'
  /** The bot can no longer post in the channel. */
  | 'unreachable'
  // These two close a tournament that never started.
  | 'tooFewJoined'
  | 'lapsed';

/** What players are told in a message that pings them. */

export type Notice =
  | { readonly kind: 'bye'; readonly player: PlayerId; readonly round: number }
  /** `opponent` is whoever gets the games that the player had left in this round. */
  | { readonly kind: 'left' | 'absent'; readonly player: PlayerId; readonly opponent?: PlayerId }
  | { readonly kind: 'end' };

export interface Tournament {
  /** The id of the interaction that opened it. */
  readonly id: string;
  readonly guildId: string;
  readonly channelId: string;
  /** The language of its messages, unless the server has chosen one. */
  readonly locale: string;
  /** `null` once the person has been forgotten. */
  readonly organiserId: string | null;
  readonly variant: Variant;
  readonly pace: Pace;
  /** The number of rounds that the organiser asked for. */
  readonly roundsWanted: number | null;
  /** Tournaments of format 2 do not have this. */
  readonly openedAt?: number;
  /** When it starts by itself or, without `startsItself`, lapses. */
  readonly deadline: number;
  readonly startsItself: boolean;

  readonly state: 'open' | 'playing' | 'ended';
  /** In the order of joining until the start, and from then on in the order of the draw. */
  readonly players: readonly Player[];
  readonly rounds: readonly Round[];
  /** Whether any player has moved or resigned in any of its games. */
  readonly isAttended: boolean;
  readonly ending?: { readonly reason: TournamentEndReason; readonly at: number };

  /** The message with its buttons and standings. */
  readonly message: MessageRef;
  /** The time for which the latest edit of that message was scheduled. */
  readonly editAt: number;
  /** What the bot's permissions allowed when it was opened, or when Start was pressed. */
  readonly mayOpenThread: boolean;
  readonly canRead: boolean;
  /** The thread or channel in which new boards are posted. It is chosen just after the start. */
  readonly boardChannelId: string | null;
}

/** A game of ultimate is long, so a pairing has only one. */
export const gamesPerPairing = ({ variant }: Pick<Tournament, 'variant'>): number => (rulesOf(variant).nested ? 1 : 2);

export function roundCountOf({ roundsWanted, players }: Tournament): number {
  return Math.min(roundsWanted ?? Math.ceil(Math.log2(players.length)), players.length - 1);
}

export const hasStarted = ({ rounds }: Tournament): boolean => rounds.length > 0;

export function playerById({ players }: Tournament, id: PlayerId): Player {
  const player = players.find((candidate) => candidate.id === id);
  if (!player) throw new RangeError(`The tournament has no player ${id}.`);
  return player;
}

export const playerOf = ({ players }: Tournament, userId: string): Player | undefined =>
  players.find((player) => player.userId === userId);

/** Leaves out those who have been forgotten. */
export const userIdsOf = (players: readonly Player[]): string[] => players.flatMap(({ userId }) => userId ?? []);

/** The pairings of the current round that still have a game to finish. */
export const openPairings = (tournament: Tournament): Pairing[] =>
  tournament.rounds.at(-1)?.pairings.filter(({ results }) => results.length < gamesPerPairing(tournament)) ?? [];

export const openPairingOf = (tournament: Tournament, id: PlayerId): Pairing | undefined =>
  openPairings(tournament).find(({ players }) => players.includes(id));

export const opponentInPairing = ({ players: [first, second] }: Pairing, id: PlayerId): PlayerId =>
  id === first ? second : first;

/** Who has which side in the pairing's current game. */
export const playersBySide = ({ players: [first, second], results }: Pairing): Record<Mark, PlayerId> =>
  results.length % 2 === 0 ? { X: first, O: second } : { X: second, O: first };

/** The pairings whose next game is yet to be created. */
export const pairingsDue = (tournament: Tournament): Pairing[] =>
  tournament.state === 'playing' ? openPairings(tournament).filter(({ gameId }) => gameId === null) : [];

/** The sides in the pairing's current game whose players have dropped out. */
export const droppedSides = (tournament: Tournament, pairing: Pairing): Mark[] =>
  MARKS.filter((mark) => playerById(tournament, playersBySide(pairing)[mark]).exit);

export interface PlayerStanding {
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
    opponents: pairings.map((pairing) => opponentInPairing(pairing, id)),
    hasHadBye,
    // A pairing of two games gives each player each side once.
    xSurplus: games === 2 ? 0 : sum(pairings.map(({ players: [x] }) => (x === id ? 1 : -1))),
  };
}

/** Everyone who was there at the start, best first. Those who have dropped out keep their points. */
export function standingsOf(tournament: Tournament): PlayerStanding[] {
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

type Score = Pick<PlayerStanding, 'points' | 'opponentPoints'>;

const bestFirst = (a: Score, b: Score): number => b.points - a.points || b.opponentPoints - a.opponentPoints;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
