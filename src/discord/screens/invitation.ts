import { ButtonStyle } from 'discord-api-types/v10';
import { challengedIn, type Game, isCloseReason } from '../../games/game.js';
import { type Settings, turnSecondsAt } from '../../games/settings.js';
import { otherMark } from '../../rules/board.js';
import { durationName, playerName, ratedName, scoreName } from './names.js';
import { type Button, bold, button, card, countdown, row, type Screen, small, text } from './parts.js';
import type { Theme } from './theme.js';

export interface InvitationExtras {
  readonly settings: Settings;
  /** Whether the bot may post in the channel, which a ping needs once the board's tokens have expired. */
  readonly canPost: boolean;
  readonly hostLine?: string;
}

export function invitationScreen(
  { t, color }: Theme,
  game: Game,
  { settings, canPost, hostLine }: InvitationExtras,
): Screen {
  const names = {
    challenger: playerName(t, game, game.challenger),
    opponent: playerName(t, game, otherMark(game.challenger)),
  };
  if (game.state === 'ended' && isCloseReason(game.ending.reason)) {
    return [card(color, text(t(`invitation.${game.ending.reason}`, names)))];
  }

  const isOpen = challengedIn(game) === null;
  const control = (action: 'accept' | 'decline' | 'cancel', style?: Button['style']): Button =>
    button(t(`button.${action}`), { subject: game.id, ply: 0, action }, style);
  const first =
    game.players.X === null ? t('invitation.takerFirst') : t('invitation.first', { player: playerName(t, game, 'X') });
  const body = text(
    t(game.rematchOf ? 'invitation.rematch' : isOpen ? 'invitation.open' : 'invitation.named', names),
    `${first} ${t('invitation.deadline', { time: countdown(game.deadline) })}`,
    t(`invitation.${game.pace}Pace`, { duration: durationName(t, turnSecondsAt(game.pace, settings)) }),
    game.pace === 'slow' &&
      !(settings.pings && canPost) &&
      t(settings.pings ? 'invitation.noLatePings' : 'invitation.noPings'),
    hostLine,
    small(`${bold(t(`variant.${game.variant}`))} · ${ratedName(t, game)} · ${t(`rule.${game.variant}`)}`),
    game.rematchOf && small(t('board.series', { score: scoreName(t, game, game.series) })),
  );
  return [
    card(color, body, row(control('accept', ButtonStyle.Success), !isOpen && control('decline'), control('cancel'))),
  ];
}
