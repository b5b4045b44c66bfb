import { subcommand } from '../src/discord/commands/command.js';
import { ephemeral } from '../src/discord/commands/reply.js';
import { isManager } from '../src/discord/interactions/permissions.js';
import { bold, text } from '../src/discord/screens/parts.js';
import { VARIANTS } from '../src/rules/variants.js';

export const help = subcommand({
  name: 'help',
  description: 'command.help',
  isPrivate: true,
  run: ({ t, registry, interaction }) =>
    ephemeral([
      text(
        `### ${t('help.title')}`,
        t('help.intro'),
        `### ${t('help.commands')}`,
        ...registry.play.map(({ name, description }) => `${t('help.command', { name })} ${t(description)}`),
        isManager(interaction) && t('help.admin'),
        `### ${t('help.variants')}`,
        ...VARIANTS.map((variant) => `${bold(t(`variant.${variant}`))} · ${t(`rule.${variant}`)}`),
      ),
    ]),
});
