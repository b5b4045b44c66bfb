// What people see of a tournament: its own message, a player's private status, and the notices that ping them.

import { ButtonStyle } from 'discord-api-types/v10';
import type { App } from '../discord/feature.js';
import { defineButton, SUBJECT, wordFrom } from '../discord/screens/button.js';
import type { Content } from '../discord/screens/content.js';
import {
  type Button,
  bold,
  button,
  card,
  countdown,
  DISMISS,
  type Lines,
  linkTo,
  mention,
  plainText,
  row,
  type Screen,
  small,
  text,
} from '../discord/screens/parts.js';
import { durationName, type Theme, themeOf } from '../discord/screens/theme.js';
import { type LiveGame, turnOf } from '../games/game.js';
import { turnSecondsAt } from '../games/settings.js';
import type { Translator } from '../language/translator.js';
import {
  gamesPerPairing,
  hasStarted,
  isJoinable,
  MAX_EMPTY_WEEKS,
  mayWinTitle,
  type Notice,
  openPairingOf,
  openPairings,
  opponentInPairing,
  type Pairing,
  PLAYERS,
  type Player,
  type PlayerId,
  type PlayerStanding,
  playerById,
  roundCountOf,
  standingsOf,
  type Tournament,
  userIdsOf,
  winnersOf,
} from './tournament.js';

/** Those that start with `confirm` are the "yes" to a question. */
const CONTROLS = ['join', 'leave', 'confirmLeave', 'start', 'cancel', 'confirmCancel', 'status'] as const;

export type Control = (typeof CONTROLS)[number];

export const CONTROL = defineButton('tournament', { tournamentId: SUBJECT, control: wordFrom(CONTROLS) });

const control = (t: Translator, { id }: Tournament, name: Control, style?: Button['style']): Button =>
  button(t(`button.${name}`), CONTROL.id({ tournamentId: id, control: name }), style);

interface PublicTheme extends Theme {
  /** The time for a move in this server, at the tournament's pace. */
  readonly turnSeconds: number;
  /** Decides how fractions are written. */
  readonly locale: string;
}

/** How a tournament's public messages look and read. */
export async function publicTheme(app: App, tournament: Tournament): Promise<PublicTheme> {
  const settings = await app.settings.recent(tournament.guildId);
  const locale = settings.language ?? tournament.locale;
  const theme = themeOf(app.languages.translator(locale), settings);
  return { ...theme, locale, turnSeconds: turnSecondsAt(tournament.pace, settings) };
}

export const titleOf = ({ t }: Theme, { variant }: Tournament): string =>
  t('tournament.title', { variant: t(`variant.${variant}`) });

/** Discord shows this as a weekday, date and time, in each reader's language and time zone. */
export const dateAndTime = (time: number): string => `<t:${Math.ceil(time / 1000)}:F>`;

const roundName = (t: Translator, tournament: Tournament): string =>
  t('tournament.round', { round: tournament.rounds.length, rounds: roundCountOf(tournament) });

export function overviewScreen(theme: PublicTheme, tournament: Tournament): Screen {
  const { t, color } = theme;
  const { state, ending } = tournament;
  const title = `### ${titleOf(theme, tournament)}`;
  const [leave, cancel] = [control(t, tournament, 'leave'), control(t, tournament, 'cancel')];
  const join = isJoinable(tournament) && control(t, tournament, 'join', ButtonStyle.Success);
  if (state === 'open') {
    const start = control(t, tournament, 'start', ButtonStyle.Primary);
    return [card(color, text(title, ...invitationLines(theme, tournament)), row(join, leave, start, cancel))];
  }
  const standings = hasStarted(tournament) ? standingLines(theme, tournament) : [];
  if (ending)
    return [
      card(color, text(title, t(`tournament.end.${ending.reason}`, PLAYERS), ...standings, titleNote(t, tournament))),
    ];

  const { boardChannelId } = tournament;
  const body = text(
    title,
    bold(roundName(t, tournament)),
    boardChannelId !== null && t('tournament.boardsIn', { channel: `<#${boardChannelId}>` }),
    ...standings,
    small(t('tournament.legend.playing', { sign: STILL_PLAYING })),
  );
  return [card(color, body, row(control(t, tournament, 'status', ButtonStyle.Primary), join, leave, cancel))];
}

function invitationLines({ t, turnSeconds }: PublicTheme, tournament: Tournament): Lines {
  const { variant, pace, roundsWanted, organiserId, players, startsItself, isWeekly, deadline } = tournament;
  const how = isWeekly ? 'startsWeekly' : startsItself ? 'startsItself' : 'startsByHand';
  const start = {
    organiser: mentionOf(t, organiserId),
    date: dateAndTime(deadline),
    time: countdown(deadline),
    min: PLAYERS.min,
  };
  return [
    t(`rule.${variant}`),
    t(`invitation.${pace}Pace`, { duration: durationName(t, turnSeconds) }),
    roundsWanted !== null && t('tournament.roundsWanted', { count: roundsWanted }),
    `\n${t(`tournament.${how}`, start)}`,
    `\n${bold(t('tournament.players', { count: players.length, max: PLAYERS.max }))}`,
    players.map((player) => nameOf(t, player)).join(', '),
    small(t(gamesPerPairing(tournament) === 1 ? 'tournament.rules.oneGame' : 'tournament.rules.twoGames')),
  ];
}

const standingLines = (theme: PublicTheme, tournament: Tournament): Lines => [
  ...standingsOf(tournament).map((standing) => standingRow(theme, tournament, standing)),
  small(theme.t('tournament.legend.points')),
];

/** Explains why someone at the top of the standings has not won. */
function titleNote(t: Translator, tournament: Tournament): string | false {
  const isPassedOver = ({ rank, player }: PlayerStanding): boolean => rank === 1 && !mayWinTitle(tournament, player);
  const needsNote = winnersOf(tournament).length > 0 && standingsOf(tournament).some(isPassedOver);
  return needsNote && small(t('tournament.legend.title'));
}

// A message holds 4,000 characters and a phone about 35 in a line, so 64 rows of standings must be short.

/** Of a name as it is sent, with its escapes. That is about as long as a mention. */
const MAX_NAME_LENGTH = 20;

const STILL_PLAYING = '⏳';

const mentionOf = (t: Translator, userId: string | null): string =>
  userId === null ? t('player.forgotten') : mention(userId);

/** Lists show names, because Discord shows a mention that does not ping as a raw id to many readers. */
function nameOf(t: Translator, { userId, name }: Player): string {
  if (name === null) return mentionOf(t, userId);
  const kept = [...name];
  const shown = (): string => plainText(kept.join('') === name ? name : `${kept.join('').trimEnd()}…`);
  while (shown().length > MAX_NAME_LENGTH) kept.pop();
  return shown();
}

const pointsName = (points: number): string =>
  Number.isInteger(points) ? String(points) : `${Math.floor(points) || ''}½`;

function standingRow({ t, locale }: PublicTheme, tournament: Tournament, standing: PlayerStanding): string {
  const { rank, player, points, tieBreak } = standing;
  const name = player.exit ? `~~${nameOf(t, player)}~~` : nameOf(t, player);
  const isPlaying = tournament.state === 'playing' && openPairingOf(tournament, player.id);
  const score = `${pointsName(points)} (${(Math.round(tieBreak * 100) / 100).toLocaleString(locale)})`;
  return `${bold(`#${rank}`)} ${name} · ${score}${isPlaying ? ` ${STILL_PLAYING}` : ''}`;
}

/** The usual "no" is labelled Cancel, which here would read as a "yes". */
export const questionScreen = (t: Translator, tournament: Tournament, about: 'leave' | 'cancel'): Screen => [
  text(t(`tournament.question.${about}`)),
  row(
    control(t, tournament, about === 'leave' ? 'confirmLeave' : 'confirmCancel', ButtonStyle.Danger),
    button(t('button.back'), DISMISS.id({ index: 0 })),
  ),
];

// A player's private status says where their board is, whom they are waiting for, and how they stand.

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
    ? [t(player.exit === 'left' ? 'tournament.left' : `tournament.status.${player.exit}`)]
    : own
      ? playingLines(t, playerById(tournament, opponentInPairing(own, player.id)), games[0])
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
  const hasBye = rounds.at(-1)?.bye === player.id;
  const wasPaired = rounds.at(-1)?.pairings.some(({ players }) => players.includes(player.id));
  return [
    t(hasBye ? 'tournament.status.bye' : wasPaired ? 'tournament.status.done' : 'tournament.status.late'),
    t(rounds.length < roundCountOf(tournament) ? 'tournament.status.nextRound' : 'tournament.status.lastRound'),
    ...listed,
    awaited.length > listed.length && t('tournament.status.more', { count: awaited.length - listed.length }),
  ];
}

/** The last message shows this many rows. The tournament's own message has them all. */
const TOP_ROWS = 5;

const standingsLink = ({ t }: Theme, tournament: Tournament): string =>
  `[${t('tournament.standings')}](${linkTo(tournament)})`;

/** The line on a board that says which game of the tournament it is. */
export function boardCaption(theme: Theme, tournament: Tournament, { results }: Pairing): string {
  const games = gamesPerPairing(tournament);
  const game = games > 1 ? [theme.t('tournament.game', { game: results.length + 1, games })] : [];
  return [roundName(theme.t, tournament), ...game, standingsLink(theme, tournament)].join(' · ');
}

export function noticeOf(theme: PublicTheme, tournament: Tournament, notice: Notice): Content {
  const { t } = theme;
  if (notice.kind === 'reminder') return reminderNotice(t, tournament, notice.players);
  if (notice.kind === 'end') return endNotice(theme, tournament);
  if (notice.kind === 'weeklyStopped')
    return { screen: [text(t('weekly.stopped.tooFew', { weeks: MAX_EMPTY_WEEKS }))] };
  const player = playerById(tournament, notice.player);
  const link = small(standingsLink(theme, tournament));
  if (notice.kind === 'bye') {
    const values = { player: mentionOf(t, player.userId), round: notice.round };
    return { screen: [text(t('tournament.notice.bye', values), link)], ping: userIdsOf([player]) };
  }
  // Only an absent player is pinged about their own exit, since they may still be on their way.
  const isAbsent = notice.kind === 'absent';
  const opponents = notice.opponent === undefined ? [] : [playerById(tournament, notice.opponent)];
  const body = text(
    t(`tournament.notice.${notice.kind}`, { player: isAbsent ? mentionOf(t, player.userId) : nameOf(t, player) }),
    ...opponents.map(({ userId }) => t('tournament.notice.walkover', { player: mentionOf(t, userId) })),
    link,
  );
  return { screen: [body], ping: userIdsOf(isAbsent ? [player, ...opponents] : opponents) };
}

function reminderNotice(t: Translator, tournament: Tournament, playerIds: readonly PlayerId[]): Content {
  const ping = userIdsOf(tournament.players.filter(({ id }) => playerIds.includes(id)));
  // A countdown would read "3 hours ago" for ever after, so this is the time of day.
  const when = `⏰ <t:${Math.ceil(tournament.deadline / 1000)}:t>`;
  return {
    screen: [
      text(t('tournament.notice.reminder'), `${when} ${linkTo(tournament)}`, small(ping.map(mention).join(' '))),
    ],
    ping,
  };
}

/** Pings the winners. If there are none, it pings those who are still waiting for a game that will not come. */
function endNotice(theme: PublicTheme, tournament: Tournament): Content {
  const { t, color } = theme;
  const reason = tournament.ending?.reason ?? 'finished';
  const winners = winnersOf(tournament);
  const addressed = winners.length > 0 ? winners : tournament.players.filter(({ exit }) => !exit);
  const players = addressed.map(({ userId }) => mentionOf(t, userId)).join(', ');
  // A message that pings holds only 2,000 characters, and many mentions leave no room for rows.
  const hasRoom = addressed.length <= PLAYERS.max / 2;
  const top = hasStarted(tournament) && hasRoom ? standingsOf(tournament).slice(0, TOP_ROWS) : [];
  const body = text(
    `### ${titleOf(theme, tournament)}`,
    reason !== 'finished' && t(`tournament.end.${reason}`, PLAYERS),
    winners.length > 0 && t(winners.length === 1 ? 'tournament.winner' : 'tournament.winners', { players }),
    ...top.map((standing) => standingRow(theme, tournament, standing)),
    top.length > 0 && titleNote(t, tournament),
    top.length > 0 && small(standingsLink(theme, tournament)),
    winners.length === 0 && players && small(players),
  );
  return { screen: [card(color, body)], ping: userIdsOf(addressed) };
}
