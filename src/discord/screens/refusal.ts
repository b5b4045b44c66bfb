import type { Refusal } from '../../games/refusal.js';
import { MAX_GAMES_PER_CHANNEL } from '../../games/settings.js';
import type { Translator } from '../../language/translator.js';
import type { Interaction } from '../interactions/interaction.js';
import { isManager } from '../interactions/permissions.js';
import { NOBODY } from './button-id.js';
import { button, countdown, linkTo, row, type Screen, text } from './parts.js';

export function refusalScreen(
  t: Translator,
  interaction: Interaction,
  refusal: Exclude<Refusal, { refused: 'repeated' }>,
): Screen {
  const threadTip = interaction.guildId !== null && t('refusal.tryThread');
  switch (refusal.refused) {
    case 'channelBusy': {
      const busy = text(t('refusal.channelBusy', { link: linkTo(refusal.game) }), threadTip);
      const count = Math.min(refusal.cap + 1, MAX_GAMES_PER_CHANNEL);
      if (!isManager(interaction) || interaction.isUserInstall || count === refusal.cap) return [busy];
      return [busy, row(button(t('button.raise', { count }), { subject: NOBODY, ply: count, action: 'raise' }))];
    }
    case 'alreadySeated':
      return [text(t('refusal.alreadySeated', { link: linkTo(refusal.game) }), threadTip)];
    case 'rematchExists':
      return [text(t('refusal.rematchExists', { link: linkTo(refusal.game) }))];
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
