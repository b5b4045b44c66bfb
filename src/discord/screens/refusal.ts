import type { Refusal } from '../../games/refusal.js';
import { MAX_SLOW_GAMES } from '../../games/seats.js';
import type { Translator } from '../../language/translator.js';
import type { Interaction } from '../interactions/interaction.js';
import { alreadySeatedScreen, channelBusyScreen } from './no-room.js';
import { gamesElsewhereLines, whichGameScreen } from './own-games.js';
import { countdown, linkTo, type Screen, text } from './parts.js';

export function refusalScreen(
  t: Translator,
  interaction: Interaction,
  refusal: Exclude<Refusal, { refused: 'repeated' }>,
): Screen {
  switch (refusal.refused) {
    case 'channelBusy':
      return channelBusyScreen(t, interaction, refusal);
    case 'alreadySeated':
      return alreadySeatedScreen(t, interaction, refusal);
    case 'noGame':
    case 'noSeat':
    case 'noGameWith':
      return [text(t(`refusal.${refusal.refused}`), ...gamesElsewhereLines(t, interaction.userId, refusal.elsewhere))];
    case 'whichGame':
      return whichGameScreen(t, interaction.userId, refusal.games);
    case 'rematchExists':
    case 'slowGameExists':
    case 'slowChallengeOpen':
      return [text(t(`refusal.${refusal.refused}`, { link: linkTo(refusal.game) }))];
    case 'tooManySlow':
      return [text(t('refusal.tooManySlow', { most: MAX_SLOW_GAMES }))];
    case 'offBoard':
      return [text(t('refusal.offBoard', { size: refusal.size }))];
    case 'coolingDown':
      return [text(t('refusal.coolingDown', { time: countdown(refusal.until) }))];
    case 'byHost':
      return [text(refusal.message)];
    default:
      return [text(t(`refusal.${refusal.refused}`))];
  }
}
