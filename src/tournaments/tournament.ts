// A tournament as plain data, and the questions that can be asked of it. lifecycle.ts has the steps that change it.

import type { MessageRef } from '../games/game.js';
import type { Pace } from '../games/settings.js';
import { MARKS, type Mark } from '../rules/board.js';
import { rulesOf, type Variant } from '../rules/variants.js';
import { MINUTE } from '../support/time.js';
import type { Candidate, PairOf } from './swiss.js';

export const PLAYERS = { min: 3, max: 64 } as const;
export const ROUNDS = { min: 1, max: 10 } as const;

/** A weekly tournament stops after this many weeks in a row with too few players. */
export const MAX_EMPTY_WEEKS = 4;

/** A number within one tournament. Rounds name players by it, so erasing a person leaves the results whole. */
export type PlayerId = number;

export interface Player {
  readonly id: PlayerId;
  /** `null` once the person has been forgotten. */
  readonly userId: string | null;
  /** Their display name when they joined. */
  readonly name: string | null;
  /** Why they are no longer paired. `absent` means that they ran out of time in a game without having moved. */
  readonly exit?: Exit;
  /** They joined after the start. */
  readonly isLatecomer?: boolean;
  /** They have been reminded of the start, or joined too close to it to need that. */
  readonly isReminded?: boolean;
}

export type Exit = 'left' | 'absent' | 'removed';

/** The winner of a game, or a draw. A `void` game gives neither player anything. */
export type Result = PlayerId | 'draw' | 'void';

/** Two players' games in one round, which are played one after the other. */
export interface Pairing {
  /** The first of them is X in the first game. */
  readonly players: PairOf<PlayerId>;
  readonly results: readonly Result[];
  /** Those of the two who moved in a game that gave points. Points can also be had by waiting for someone who is absent. */
  readonly movers: readonly PlayerId[];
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
  /** Too few players were left for another round. The title is still given. */
  | 'tooFewLeft'
  /** It ran to its end, but nobody both stayed and played, so it has no winner. */
  | 'abandoned'
  | 'cancelled'
  /** The bot can no longer post in the channel. */
  | 'unreachable'
  // These close a tournament that never started.
  | 'tooFewJoined'
  | 'lapsed'
  /** It is a weekly one, and the bot was down at its time. */
  | 'missed';

/** What is told in a message of its own, which pings the players whom it concerns. */
export type Notice =
  | { readonly kind: 'reminder'; readonly players: readonly PlayerId[]; readonly deadline: number }
  | { readonly kind: 'bye'; readonly player: PlayerId; readonly round: number }
  /** `opponent` is whoever gets the games that the player had left in this round. */
  | { readonly kind: Exit; readonly player: PlayerId; readonly opponent?: PlayerId }
  | { readonly kind: 'end' }
  | { readonly kind: 'weeklyStopped' };

/** What is to be played. */
export interface Terms {
  readonly variant: Variant;
  readonly pace: Pace;
  /** The number of rounds that the organiser asked for. */
  readonly roundsWanted: number | null;
}

/** What a tournament is opened with. */
export interface Opening extends Terms {
  /** The id of the interaction that opened it. A weekly one has an id that is built the same way. */
  readonly id: string;
  readonly guildId: string;
  readonly channelId: string;
  /** The language of its messages, unless the server has chosen one. */
  readonly locale: string;
  /** `null` for a weekly tournament, and once the person has been forgotten. */
  readonly organiserId: string | null;
  /** Tournaments of format 2 do not have this. */
  readonly openedAt?: number;
  /** When it starts by itself or, without `startsItself`, lapses. */
  readonly deadline: number;
  readonly startsItself: boolean;
  readonly isWeekly?: boolean;
}

export interface Tournament extends Opening {
  readonly state: 'open' | 'playing' | 'ended';
  /** In the order of joining until the start, and from then on in the order of the draw, with latecomers last. */
  readonly players: readonly Player[];
  /** Those who may not join again, and whom `players` does not name. They are hashes, so that `forget` can keep them. */
  readonly barred: readonly string[];
  readonly rounds: readonly Round[];
  readonly ending?: { readonly reason: TournamentEndReason; readonly at: number; readonly isChannelDeleted?: boolean };

  /** The message with its buttons and standings. */
  readonly message: MessageRef;
  /** The time for which the latest edit of that message was scheduled. */
  readonly editAt: number;
  /** What the bot's permissions allowed when Join or Start was last pressed. */
  readonly mayOpenThread: boolean;
  readonly canRead: boolean;
  /** Whether the bot may attach files there, if a click has told it. */
  readonly canAttach?: boolean;
  /** The thread or channel in which new boards are posted. It is chosen just after the start. */
  readonly boardChannelId: string | null;
}

/** A game of ultimate is long, so a pairing has only one. */
export const gamesPerPairing = ({ variant }: Pick<Tournament, 'variant'>): number => (rulesOf(variant).nested ? 1 : 2);

/** Latecomers do not count, so the number is fixed from the start. */
export function roundCountOf({ roundsWanted, players }: Tournament): number {
  const starters = players.filter(({ isLatecomer }) => !isLatecomer).length;
  return Math.min(roundsWanted ?? Math.ceil(Math.log2(starters)), starters - 1);
}

/** People can join until more than half of the rounds have begun. */
export const isJoinable = (tournament: Tournament): boolean =>
  tournament.state === 'open' ||
  (tournament.state === 'playing' && tournament.rounds.length <= roundCountOf(tournament) / 2);

const REMIND_BEFORE_MS = 10 * MINUTE;

/** Nobody is reminded of a start by hand, so there this is the time at which the tournament lapses. */
export const reminderTimeOf = ({ deadline, startsItself }: Tournament): number =>
  startsItself ? deadline - REMIND_BEFORE_MS : deadline;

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

const pairingsOf = ({ rounds }: Tournament, id: PlayerId): Pairing[] =>
  rounds.flatMap(({ pairings }) => pairings.filter(({ players }) => players.includes(id)));

/** What a player has scored and whom they have met. Points are never stored, so they cannot disagree with the results. */
export function candidateOf(tournament: Tournament, id: PlayerId): Candidate {
  const games = gamesPerPairing(tournament);
  const pairings = pairingsOf(tournament, id);
  const results = pairings.flatMap((pairing) => pairing.results);
  const hasHadBye = tournament.rounds.some(({ bye }) => bye === id);
  const wins = results.filter((result) => result === id).length + (hasHadBye ? games : 0);
  return {
    id,
    points: wins + results.filter((result) => result === 'draw').length / 2,
    opponents: pairings.map((pairing) => opponentInPairing(pairing, id)),
    hasHadBye,
    // A pairing of two games gives each player each side once, so it leaves nothing to even out.
    sides: games === 2 ? [] : pairings.map(({ players: [x] }) => (x === id ? 'X' : 'O')),
  };
}

export interface PlayerStanding {
  /** Counted from 1. Players who are level on points and on the tie-break share a rank. */
  readonly rank: number;
  readonly player: Player;
  readonly points: number;
  /** The sum of the points of everyone whom the player was paired with. */
  readonly opponentPoints: number;
  /** The average points of the opponents whom the player really met, so that a bye or a walkover does not lower it. */
  readonly tieBreak: number;
}

/** Every player, best first. Those who have dropped out keep their points. */
export function standingsOf(tournament: Tournament): PlayerStanding[] {
  const pointsById = new Map(tournament.players.map(({ id }) => [id, candidateOf(tournament, id).points]));
  const rows = tournament.players.map((player) => {
    const pointsOfOpponent = (pairing: Pairing): number => pointsById.get(opponentInPairing(pairing, player.id)) ?? 0;
    const pairings = pairingsOf(tournament, player.id);
    const met = pairings.filter(({ movers }) => movers.length === 2);
    return {
      player,
      points: pointsById.get(player.id) ?? 0,
      opponentPoints: sum(pairings.map(pointsOfOpponent)),
      tieBreak: met.length > 0 ? sum(met.map(pointsOfOpponent)) / met.length : 0,
    };
  });
  rows.sort(bestFirst);
  return rows.map((row) => ({ ...row, rank: rows.findIndex((other) => bestFirst(row, other) === 0) + 1 }));
}

/** Only someone who has stayed, and has played in a game that gave points, can win the title. */
export const mayWinTitle = (tournament: Tournament, { id, exit }: Player): boolean =>
  !exit && pairingsOf(tournament, id).some(({ movers }) => movers.includes(id));

/** Nobody wins a tournament that was broken off. */
export function winnersOf(tournament: Tournament): Player[] {
  const reason = tournament.ending?.reason;
  if (reason !== 'finished' && reason !== 'tooFewLeft') return [];
  const contenders = standingsOf(tournament).filter(({ player }) => mayWinTitle(tournament, player));
  return contenders.filter(({ rank }) => rank === contenders[0]?.rank).map(({ player }) => player);
}

type Score = Pick<PlayerStanding, 'points' | 'tieBreak'>;

const bestFirst = (a: Score, b: Score): number => b.points - a.points || b.tieBreak - a.tieBreak;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
