// Every step in a tournament's life, as a pure function from the tournament before to the tournament after.
//
//   open ── started ──► playing ── advanced past its last round, or broken off ──► ended
//     └──── cancelled, lapsed, missed, or too few have joined ───────────────────► ended
import type { EndedGame } from '../games/game.js';
import { type Random, shuffled } from '../opponents/random.js';
import { MARKS, type Mark, otherMark } from '../rules/board.js';
import { hashOfId } from '../store/erasing.js';
import { pairRound } from './swiss.js';
import {
  candidateOf,
  droppedSides,
  type Exit,
  isJoinable,
  mayWinTitle,
  type Opening,
  openPairings,
  type Pairing,
  PLAYERS,
  type PlayerId,
  pairingsDue,
  playerOf,
  playersBySide,
  type Result,
  reminderTimeOf,
  roundCountOf,
  standingsOf,
  type Tournament,
  type TournamentEndReason,
} from './tournament.js';

/** Why a step was not taken. Each has a text under `tournament.refusal`. */
export type Refused = 'over' | 'started' | 'tooLate' | 'noWayBack' | 'full' | 'joined' | 'notJoined' | 'out' | 'tooFew';

/** Past this many restarts in one pairing a lost board makes its game void, so that deleting boards cannot go on for ever. */
const MAX_RESTARTS = 3;

export const newTournament = (opening: Opening): Tournament => ({
  ...opening,
  state: 'open',
  players: [],
  barred: [],
  rounds: [],
  message: { id: null },
  editAt: 0,
  mayOpenThread: false,
  canRead: false,
  boardChannelId: null,
});

/** Moves the start. The players are then reminded of the new one. */
export function withDeadline(tournament: Tournament, deadline: number): Tournament {
  if (deadline === tournament.deadline) return tournament;
  return { ...tournament, deadline, players: tournament.players.map((player) => ({ ...player, isReminded: false })) };
}

const hashIn = ({ id }: Tournament, userId: string): string => hashOfId(`${id}:${userId}`);

/** Someone who joins after the start has no points for the rounds so far, and is paired from the next. */
export function joined(tournament: Tournament, userId: string, name: string | null, now: number): Tournament | Refused {
  const { state, players, barred } = tournament;
  if (state === 'ended') return 'over';
  const known = playerOf(tournament, userId);
  if (known?.exit || barred.includes(hashIn(tournament, userId))) return 'noWayBack';
  if (known) return 'joined';
  if (!isJoinable(tournament)) return 'tooLate';
  if (players.length >= PLAYERS.max) return 'full';
  const id = Math.max(0, ...players.map((player) => player.id)) + 1;
  const player = { id, userId, name, isLatecomer: state === 'playing', isReminded: now >= reminderTimeOf(tournament) };
  return { ...tournament, players: [...players, player] };
}

/** Before the start, the person is taken off the list. After it they keep their place in the standings. */
export function withdrawn(tournament: Tournament, userId: string, exit: 'left' | 'removed'): Tournament | Refused {
  const { state, players, barred } = tournament;
  if (state === 'ended') return 'over';
  const player = playerOf(tournament, userId);
  if (!player) return 'notJoined';
  if (state === 'playing') return player.exit ? 'out' : withExit(tournament, player.id, exit);
  return {
    ...tournament,
    players: players.filter((other) => other !== player),
    barred: exit === 'removed' ? [...barred, hashIn(tournament, userId)] : barred,
  };
}

/** Like `withdrawn`, but if the person is not playing, the tournament stays as it is. */
export function without(tournament: Tournament, userId: string, exit: 'left' | 'removed'): Tournament {
  const after = withdrawn(tournament, userId, exit);
  return typeof after === 'string' ? tournament : after;
}

/** The person leaves, and their results stay without their id or name. */
export function forgotten(tournament: Tournament, userId: string): Tournament {
  const { players, barred, organiserId, ...rest } = without(tournament, userId, 'left');
  const isOut = rest.state === 'playing' && players.some((player) => player.userId === userId);
  return {
    ...rest,
    players: players.map((player) => (player.userId === userId ? { ...player, userId: null, name: null } : player)),
    barred: isOut ? [...barred, hashIn(tournament, userId)] : barred,
    organiserId: organiserId === userId ? null : organiserId,
  };
}

/** The draw decides who meets whom among players with equal points, and so the whole first round. */
export function started(tournament: Tournament, random: Random): Tournament | Refused {
  const { state, players } = tournament;
  if (state !== 'open') return state === 'ended' ? 'over' : 'started';
  return players.length < PLAYERS.min
    ? 'tooFew'
    : { ...tournament, state: 'playing', players: shuffled(players, random) };
}

export function deadlineReached(tournament: Tournament, random: Random, now: number): Tournament | Refused {
  if (tournament.state === 'open' && !tournament.startsItself) return concluded(tournament, 'lapsed', now);
  const next = started(tournament, random);
  return next === 'tooFew' ? concluded(tournament, 'tooFewJoined', now) : next;
}

export const cancelled = (tournament: Tournament, now: number): Tournament | Refused =>
  tournament.state === 'ended' ? 'over' : concluded(tournament, 'cancelled', now);

export const concluded = (tournament: Tournament, reason: TournamentEndReason, at: number): Tournament =>
  tournament.state === 'ended' ? tournament : { ...tournament, state: 'ended', ending: { reason, at } };

export const withGame = (tournament: Tournament, pairing: Pairing, gameId: string): Tournament =>
  withPairing(tournament, pairing, { ...pairing, gameId });

/** The part of a finished game that matters to its tournament. */
type FinishedGame = Pick<EndedGame, 'id' | 'channelId' | 'moves' | 'message' | 'ending' | 'lastInteractionId'>;

/** Takes in a game's ending. A game that is not in progress here has been counted before, and changes nothing. */
export function gameEnded(tournament: Tournament, game: FinishedGame, now: number): Tournament {
  const pairing = openPairings(tournament).find(({ gameId }) => gameId === game.id);
  if (!pairing) return tournament;
  const { reason, forfeit } = game.ending;
  if (reason === 'aborted' && !forfeit) return boardLost(tournament, pairing, game, now);

  // Resigning or running out of time loses here, even where that came too early for the game to be rated.
  const sides = playersBySide(pairing);
  const winner = forfeit ? otherMark(forfeit.mark) : game.ending.winner;
  const result = winner ? sides[winner] : reason === 'draw' ? 'draw' : unplayedResult(tournament, pairing);
  const movers = result === 'void' ? [] : MARKS.filter((mark) => hasMoved(game, mark)).map((mark) => sides[mark]);
  const next = withResult(tournament, pairing, result, movers);
  const wasAbsent = forfeit?.reason === 'timeout' && !hasMoved(game, forfeit.mark);
  return wasAbsent ? withExit(next, sides[forfeit.mark], 'absent') : next;
}

const hasMoved = ({ moves }: FinishedGame, mark: Mark): boolean => moves.length >= (mark === 'X' ? 1 : 2);

/** A game that was not played out goes to the opponent of whoever has dropped out. If both or neither have, it is void. */
function unplayedResult(tournament: Tournament, pairing: Pairing): Result {
  const [loser, otherLoser] = droppedSides(tournament, pairing);
  return loser && !otherLoser ? playersBySide(pairing)[otherMark(loser)] : 'void';
}

/** The game's board was deleted or could not be posted. That is no fault of its players, so they play it again. */
function boardLost(tournament: Tournament, pairing: Pairing, game: FinishedGame, now: number): Tournament {
  const next =
    pairing.restarts < MAX_RESTARTS
      ? withPairing(tournament, pairing, { ...pairing, gameId: null, restarts: pairing.restarts + 1 })
      : withResult(tournament, pairing, unplayedResult(tournament, pairing));
  // A player's typed command may have been the last to try posting the board. Its failure says nothing about the channel.
  const wasRefused = game.message.id === null && game.lastInteractionId === game.id;
  if (!wasRefused) return next;
  // If the thread takes no more messages, play goes on in the channel. If the channel takes none, it cannot go on.
  const { channelId } = tournament;
  return game.channelId === channelId ? concluded(next, 'unreachable', now) : { ...next, boardChannelId: channelId };
}

/** Does all that follows without anyone's action: awards forfeits, pairs the next round, or ends the tournament. */
export function advanced(tournament: Tournament, now: number): Tournament {
  if (tournament.state !== 'playing') return tournament;
  const forfeited = pairingsDue(tournament).find((pairing) => droppedSides(tournament, pairing).length > 0);
  if (forfeited) return advanced(withResult(tournament, forfeited, unplayedResult(tournament, forfeited)), now);
  if (openPairings(tournament).length > 0) return tournament;

  const { players, rounds } = tournament;
  const laterRounds = roundCountOf(tournament) - rounds.length - 1;
  const candidates = standingsOf(tournament).flatMap(({ player }) =>
    player.exit ? [] : candidateOf(tournament, player.id),
  );
  const paired = laterRounds >= 0 && pairRound(candidates, laterRounds);
  if (!paired) {
    const hasWinner = players.some((player) => mayWinTitle(tournament, player));
    return concluded(tournament, !hasWinner ? 'abandoned' : laterRounds < 0 ? 'finished' : 'tooFewLeft', now);
  }
  const pairings = paired.pairs.map((pair) => ({ players: pair, results: [], movers: [], gameId: null, restarts: 0 }));
  return { ...tournament, rounds: [...rounds, { pairings, bye: paired.bye }] };
}

const withResult = (tournament: Tournament, pairing: Pairing, result: Result, movers: PlayerId[] = []): Tournament =>
  withPairing(tournament, pairing, {
    ...pairing,
    gameId: null,
    results: [...pairing.results, result],
    movers: [...new Set([...pairing.movers, ...movers])],
  });

const withPairing = (tournament: Tournament, before: Pairing, after: Pairing): Tournament => ({
  ...tournament,
  rounds: tournament.rounds.map((round) => ({
    ...round,
    pairings: round.pairings.map((pairing) => (pairing === before ? after : pairing)),
  })),
});

const withExit = (tournament: Tournament, id: PlayerId, exit: Exit): Tournament => ({
  ...tournament,
  players: tournament.players.map((player) => (player.id === id ? { ...player, exit: player.exit ?? exit } : player)),
});
