import { type ButtonHandler, type Context, subcommand } from '../src/discord/commands/command.js';
import { ephemeral, update } from '../src/discord/commands/reply.js';
import { isManager } from '../src/discord/interactions/permissions.js';
import { NOBODY } from '../src/discord/screens/button-id.js';
import { type Button, bold, button, type Lines, row, type Screen, small, text } from '../src/discord/screens/parts.js';
import { VARIANTS } from '../src/rules/variants.js';

/** The help has three pages, so that each fits a phone's screen. */
type Page = 'start' | 'commands' | 'variants';

const THINGS_TO_DO = ['bot', 'friend', 'slow', 'style', 'puzzle', 'tournament'] as const;

export const help = subcommand({
  name: 'help',
  description: 'command.help',
  isPrivate: true,
  run: (context) => ephemeral(helpScreen(context, 'start')),
});

export const helpPage: ButtonHandler = (context, { argument }) =>
  update(helpScreen(context, argument === 'commands' || argument === 'variants' ? argument : 'start'));

function helpScreen(context: Context, page: Page): Screen {
  const { t } = context;
  const turnTo = (other: Page): Button | false =>
    other !== page &&
    button(t(other === 'start' ? 'button.back' : `help.${other}`), {
      subject: NOBODY,
      ply: 0,
      action: 'help',
      argument: other,
    });
  return [
    text(`### ${t(page === 'start' ? 'help.title' : `help.${page}`)}`, ...linesOf(context, page)),
    row(turnTo('start'), turnTo('commands'), turnTo('variants')),
  ];
}

function linesOf({ t, registry, interaction }: Context, page: Page): Lines {
  if (page === 'variants')
    return VARIANTS.map((variant) => `${bold(t(`variant.${variant}`))} · ${t(`rule.${variant}`)}`);
  if (page === 'commands')
    return registry.play.map(({ name, description }) => `${t('help.command', { name })} ${t(description)}`);
  // The line about the admin command is empty if a host has not registered it.
  const admin = isManager(interaction) && t('help.admin');
  return [t('help.intro'), ...THINGS_TO_DO.map((thing) => t(`help.${thing}`)), admin && small(admin)];
}
