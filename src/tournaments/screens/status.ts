// A player's private view: where their board is, whom they are waiting for, and how they stand.
import { bold, countdown, type Lines, linkTo, type Screen, small, text } from '../../discord/screens/parts.js';
import { type LiveGame, turnOf } from '../../games/game.js';
import type { Translator } from '../../language/translator.js';
import { standingsOf } from '../standings.js';
import {
  openPairingOf,
  openPairings,
  opponentIn,
  type Pairing,
  type Player,
  playerById,
  roundCountOf,
  type Tournament,
} from '../tournament.js';
import { roundName } from './overview.js';
import { nameOf, pointsName } from './rows.js';

export const MAX_PAIRINGS_LISTED = 8;

/** The player's own pairing or, once that is done, the others of the round. */
export function pairingsAwaited(tournament: Tournament, { id, exit }: Player): Pairing[] {
  const own = openPairingOf(tournament, id);
  return exit ? [] : own ? [own] : openPairings(tournament);
}

/** `games` are those of the awaited pairings that have a board. */
export function statusScreen(
  t: Translator,
  tournament: Tournament,
  player: Player,
  games: readonly LiveGame[],
): Screen {
  const own = openPairingOf(tournament, player.id);
  const standing = standingsOf(tournament).find((row) => row.player.id === player.id);
  const place = standing && {
    rank: standing.rank,
    players: tournament.players.length,
    points: pointsName(standing.points),
  };
  const whatNext = player.exit
    ? [t(player.exit === 'left' ? 'tournament.left' : 'tournament.status.absent')]
    : own
      ? playingLines(t, playerById(tournament, opponentIn(own, player.id)), games[0])
      : waitingLines(t, tournament, player, games);
  return [text(bold(roundName(t, tournament)), place && t('tournament.status.place', place), ...whatNext)];
}

function playingLines(t: Translator, opponentPlayer: Player, game: LiveGame | undefined): Lines {
  const opponent = nameOf(t, opponentPlayer);
  if (!game) return [t('tournament.status.soon', { opponent })];
  const isTheirs = game.players[turnOf(game)] === opponentPlayer.userId;
  return [
    t(isTheirs ? 'tournament.status.theirMove' : 'tournament.status.yourMove', { opponent, link: linkTo(game) }),
    t('board.deadline', { time: countdown(game.deadline) }),
    small(t('tournament.status.lostBoard', { channel: `<#${game.channelId}>` })),
  ];
}

function waitingLines(t: Translator, tournament: Tournament, player: Player, games: readonly LiveGame[]): Lines {
  const { rounds } = tournament;
  const awaited = pairingsAwaited(tournament, player);
  const listed = awaited.slice(0, MAX_PAIRINGS_LISTED).map(({ players, gameId }) => {
    const game = games.find(({ id }) => id === gameId);
    const names = players.map((id) => nameOf(t, playerById(tournament, id))).join(' – ');
    return `• ${names}${game ? ` ${linkTo(game)}` : ''}`;
  });
  return [
    t(rounds.at(-1)?.bye === player.id ? 'tournament.status.bye' : 'tournament.status.done'),
    t(rounds.length < roundCountOf(tournament) ? 'tournament.status.nextRound' : 'tournament.status.lastRound'),
    ...listed,
    awaited.length > listed.length && t('tournament.status.more', { count: awaited.length - listed.length }),
  ];
}
