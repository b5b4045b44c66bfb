// A tournament as plain data, and the questions that can be asked of it. lifecycle.ts has the steps that change it.
import type { MessageRef } from '../games/game.js';
import type { Pace } from '../games/settings.js';
import { MARKS, type Mark } from '../rules/board.js';
import { rulesOf, type Variant } from '../rules/variants.js';
import type { Pair } from './swiss/lookahead.js';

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
  readonly players: Pair<PlayerId>;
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

export type EndReason =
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
  /** When it starts by itself or, without `startsItself`, lapses. */
  readonly deadline: number;
  readonly startsItself: boolean;

  readonly state: 'open' | 'playing' | 'ended';
  /** In the order of joining until the start, and from then on in the order of the draw. */
  readonly players: readonly Player[];
  readonly rounds: readonly Round[];
  /** Whether any player has moved or resigned in any of its games. */
  readonly isAttended: boolean;
  readonly ending?: { readonly reason: EndReason; readonly at: number };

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

export const opponentIn = ({ players: [first, second] }: Pairing, id: PlayerId): PlayerId =>
  id === first ? second : first;

/** Who has which side in the pairing's current game. */
export const sidesOf = ({ players: [first, second], results }: Pairing): Record<Mark, PlayerId> =>
  results.length % 2 === 0 ? { X: first, O: second } : { X: second, O: first };

/** The pairings whose next game is yet to be created. */
export const pairingsDue = (tournament: Tournament): Pairing[] =>
  tournament.state === 'playing' ? openPairings(tournament).filter(({ gameId }) => gameId === null) : [];

/** The sides in the pairing's current game whose players have dropped out. */
export const droppedSides = (tournament: Tournament, pairing: Pairing): Mark[] =>
  MARKS.filter((mark) => playerById(tournament, sidesOf(pairing)[mark]).exit);
