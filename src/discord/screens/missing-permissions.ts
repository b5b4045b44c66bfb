import { ApplicationIntegrationType } from 'discord-api-types/v10';
import type { Translator } from '../../language/translator.js';
import type { Interaction } from '../interactions/interaction.js';
import { BOT_PERMISSIONS, botLacks } from '../interactions/permissions.js';
import { inviteLink } from '../rest/application.js';
import { bold, type Screen, text } from './parts.js';

/** Tells a manager which permissions the bot lacks in this channel, and what that costs. It is empty if there are none. */
export function missingPermissionsScreen(t: Translator, interaction: Interaction): Screen {
  const missing = botLacks(interaction, BOT_PERMISSIONS);
  if (missing.length === 0) return [];
  const link = inviteLink(interaction.applicationId, ApplicationIntegrationType.GuildInstall);
  return [
    text(
      t('settings.missing'),
      ...missing.map((name) => `- ${bold(t(`permission.${name}`))}: ${t(`settings.without.${name}`)}`),
      t('settings.addPermissions', { link: `<${link}>` }),
    ),
  ];
}
