// The tournament's own message: the list of those who have joined, and from the start on the standings.
import { ButtonStyle } from 'discord-api-types/v10';
import { durationName } from '../../discord/screens/names.js';
import { bold, card, countdown, type Lines, row, type Screen, small, text } from '../../discord/screens/parts.js';
import type { Theme } from '../../discord/screens/theme.js';
import type { Translator } from '../../language/translator.js';
import { standingsOf } from '../standings.js';
import { gamesPerPairing, hasStarted, PLAYERS, roundCountOf, type Tournament } from '../tournament.js';
import { control } from './controls.js';
import { mentionOf, nameOf, STILL_PLAYING, standingRow } from './rows.js';
import type { PublicTheme } from './theme.js';

export const titleOf = ({ t }: Theme, { variant }: Tournament): string =>
  t('tournament.title', { variant: t(`variant.${variant}`) });

export const roundName = (t: Translator, tournament: Tournament): string =>
  t('tournament.round', { round: tournament.rounds.length, rounds: roundCountOf(tournament) });

export function overviewScreen(theme: PublicTheme, tournament: Tournament): Screen {
  const { t, color } = theme;
  const { state, ending } = tournament;
  const title = `### ${titleOf(theme, tournament)}`;
  const [leave, cancel] = [control(t, tournament, 'leave'), control(t, tournament, 'cancel')];
  if (state === 'open') {
    const join = control(t, tournament, 'join', ButtonStyle.Success);
    const start = control(t, tournament, 'start', ButtonStyle.Primary);
    return [card(color, text(title, ...invitationLines(theme, tournament)), row(join, leave, start, cancel))];
  }
  const standings = hasStarted(tournament) ? standingLines(t, tournament) : [];
  if (ending) return [card(color, text(title, t(`tournament.end.${ending.reason}`, PLAYERS), ...standings))];

  const { boardChannelId } = tournament;
  const body = text(
    title,
    bold(roundName(t, tournament)),
    boardChannelId !== null && t('tournament.boardsIn', { channel: `<#${boardChannelId}>` }),
    ...standings,
    small(t('tournament.legend.playing', { sign: STILL_PLAYING })),
  );
  return [card(color, body, row(control(t, tournament, 'status', ButtonStyle.Primary), leave, cancel))];
}

function invitationLines({ t, turnSeconds }: PublicTheme, tournament: Tournament): Lines {
  const { variant, pace, roundsWanted, organiserId, players, startsItself, deadline } = tournament;
  const start = { organiser: mentionOf(t, organiserId), time: countdown(deadline), min: PLAYERS.min };
  return [
    t(`rule.${variant}`),
    t(`invitation.${pace}Pace`, { duration: durationName(t, turnSeconds) }),
    roundsWanted === null ? t('tournament.roundsByPlayers') : t('tournament.roundsWanted', { count: roundsWanted }),
    `\n${t(startsItself ? 'tournament.startsItself' : 'tournament.startsByHand', start)}`,
    `\n${bold(t('tournament.players', { count: players.length, max: PLAYERS.max }))}`,
    players.map((player) => nameOf(t, player)).join(', '),
    small(t(gamesPerPairing(tournament) === 1 ? 'tournament.rules.oneGame' : 'tournament.rules.twoGames')),
  ];
}

const standingLines = (t: Translator, tournament: Tournament): Lines => [
  ...standingsOf(tournament).map((standing) => standingRow(t, tournament, standing)),
  small(t('tournament.legend.points')),
  tournament.players.some(({ exit }) => exit) && small(t('tournament.legend.out')),
];
