import { subcommand } from '../src/discord/command.js';
import { note } from '../src/discord/reply.js';
import { isManager } from '../src/discord/request.js';
import { bold, text } from '../src/discord/screens/parts.js';
import { VARIANTS } from '../src/rules/variants.js';

export const help = subcommand({
  name: 'help',
  description: 'command.help',
  isPrivate: true,
  run: ({ t, registry, request }) =>
    note([
      text(
        `### ${t('help.title')}`,
        t('help.intro'),
        `### ${t('help.commands')}`,
        ...registry.play.map(({ name, description }) => `${t('help.command', { name })} ${t(description)}`),
        isManager(request) && t('help.admin'),
        `### ${t('help.variants')}`,
        ...VARIANTS.map((variant) => `${bold(t(`variant.${variant}`))} · ${t(`rule.${variant}`)}`),
      ),
    ]),
});
