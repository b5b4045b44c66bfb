// The refusals of someone who wants to play and finds no room. Each offers the ways to play now that will work.

import { ButtonStyle } from 'discord-api-types/v10';
import { challengedIn, challengerOf, type LiveGame } from '../../games/game.js';
import type { Refusal } from '../../games/refusal.js';
import { MAX_GAMES_PER_CHANNEL } from '../../games/settings.js';
import type { Translator } from '../../language/translator.js';
import type { Interaction } from '../interactions/interaction.js';
import { botMayOpenThread, isManager, memberMayOpenThread } from '../interactions/permissions.js';
import { type ButtonId, NOBODY } from './button-id.js';
import { playerName } from './names.js';
import { type Button, button, linkTo, row, type Screen, text } from './parts.js';
import { type Place, writeStartCode } from './start-code.js';

export function channelBusyScreen(
  t: Translator,
  interaction: Interaction,
  { game, wanted, placed, givesUp = NOBODY }: Extract<Refusal, { refused: 'channelBusy' }>,
): Screen {
  const thread = threadButton(t, interaction, wanted);
  // Someone who asked for a person is offered the bot only if nothing better is left.
  const isPrivateOffered = canRestart(interaction, wanted) && (wanted.level !== null || !thread);
  const count = Math.min(placed + 1, MAX_GAMES_PER_CHANNEL);
  const mayRaise = isManager(interaction) && !interaction.isUserInstall && count > placed;
  const isChallengeToThem = game.state === 'invited' && challengedIn(game) === interaction.userId;
  const body = text(
    t('refusal.channelBusy', { link: linkTo(game) }),
    isChallengeToThem && t('games.challengedBy', { opponent: playerName(t, game, game.challenger) }),
    isPrivateOffered && t('refusal.tryPrivately'),
    thread && t('refusal.tryThread'),
    !thread && (wanted.level === null || !isPrivateOffered) && t('refusal.tryElsewhere'),
  );
  return withButtons(body, [
    isPrivateOffered &&
      button(t('button.playPrivately'), { ...startId('private', wanted), subject: givesUp }, ButtonStyle.Primary),
    thread,
    mayRaise && button(t('button.allowMoreGames', { count }), { subject: NOBODY, ply: count, action: 'raise' }),
  ]);
}

export function alreadySeatedScreen(
  t: Translator,
  interaction: Interaction,
  { game, wanted }: Extract<Refusal, { refused: 'alreadySeated' }>,
): Screen {
  const goOn = game.level === null ? undefined : goOnId(interaction, wanted);
  const thread = threadButton(t, interaction, wanted);
  const body = text(t('refusal.alreadySeated', { link: linkTo(game) }), thread && t('refusal.tryThread'));
  return withButtons(body, [
    button(t('button.showMyGame'), { subject: game.id, ply: 0, action: 'show' }),
    goOn && button(t('button.giveUp'), { ...goOn, subject: game.id }, ButtonStyle.Danger),
    thread,
  ]);
}

/** A host's `data` does not fit into a button, and a game without it would not be the one that the host asked for. */
const canRestart = ({ userId }: Interaction, wanted: LiveGame): boolean =>
  wanted.data === null && challengerOf(wanted) === userId;

const startId = (place: Place, wanted: LiveGame): ButtonId => ({
  subject: NOBODY,
  ply: 0,
  action: 'start',
  argument: writeStartCode(place, wanted),
});

function threadButton(t: Translator, interaction: Interaction, wanted: LiveGame): Button | false {
  const isOffered =
    canRestart(interaction, wanted) && botMayOpenThread(interaction) && memberMayOpenThread(interaction);
  return isOffered && button(t('button.playInThread'), startId('thread', wanted), ButtonStyle.Primary);
}

/** The button that asks for the same thing again. Its subject will be the game to give up. */
function goOnId(interaction: Interaction, wanted: LiveGame): Omit<ButtonId, 'subject'> | undefined {
  if (challengerOf(wanted) !== interaction.userId) return { ply: 0, action: 'switch', argument: `accept_${wanted.id}` };
  if (wanted.rematchOf !== null && wanted.level === null) {
    return { ply: 0, action: 'switch', argument: `rematch_${wanted.rematchOf}` };
  }
  return canRestart(interaction, wanted) ? startId(wanted.isPrivate ? 'private' : 'here', wanted) : undefined;
}

const withButtons = (body: Screen[number], buttons: (Button | false | undefined)[]): Screen =>
  buttons.some(Boolean) ? [body, row(...buttons)] : [body];
