// The `help` command. Its first page gets a newcomer into a game, and each of the others fits a phone's screen.

import { ButtonStyle } from 'discord-api-types/v10';
import { allOf, type Context, type Feature, onClick, subcommand } from '../src/discord/feature.js';
import { isManager } from '../src/discord/interactions/interaction.js';
import { ephemeral, update } from '../src/discord/reply.js';
import { defineButton, wordFrom } from '../src/discord/screens/button.js';
import { type Button, bold, button, type Lines, row, type Screen, small, text } from '../src/discord/screens/parts.js';
import { VARIANTS } from '../src/rules/variants.js';

const PAGES = ['start', 'tips', 'commands', 'variants'] as const;

type Page = (typeof PAGES)[number];

const HELP_PAGE = defineButton('help', { page: wordFrom(PAGES) });
const PLAY = defineButton('play', {});

const helpCommand = subcommand({
  name: 'help',
  description: 'command.help',
  isPrivate: true,
  run: (context) => ephemeral(helpScreen(context, 'start')),
});

export const helpFeature: Feature = {
  commands: [helpCommand],
  buttons: [
    onClick(HELP_PAGE, (context, { page }) => update(helpScreen(context, page))),
    onClick(PLAY, (context) => context.registry.startGame(context, {})),
  ],
};

function helpScreen(context: Context, page: Page): Screen {
  const { t } = context;
  const turnTo = (other: Page): Button | false =>
    other !== page && button(t(other === 'start' ? 'button.back' : `help.${other}`), HELP_PAGE.id({ page: other }));
  return [
    text(`### ${t(page === 'start' ? 'help.title' : `help.${page}`)}`, ...linesOf(context, page)),
    ...(page === 'start' ? [row(button(t('button.playBot'), PLAY.id({}), ButtonStyle.Primary))] : []),
    row(...PAGES.map(turnTo)),
  ];
}

function linesOf({ t, registry, interaction, connection }: Context, page: Page): Lines {
  if (page === 'tips') return allOf(registry, 'tips').map((tip) => `- ${t(tip)}`);
  if (page === 'variants')
    return VARIANTS.map((variant) => `${bold(t(`variant.${variant}`))}\n${small(t(`rule.${variant}`))}`);
  if (page === 'commands') {
    return allOf(registry, 'commands').map(
      ({ name, description }) => `${t('help.command', { name })}\n${small(t(description))}`,
    );
  }
  const { privacyPolicyUrl } = connection();
  return [
    t('help.intro'),
    // The line about the admin command is empty if a host has not registered it.
    isManager(interaction) && small(t('help.admin')),
    privacyPolicyUrl && small(`[${t('help.privacy')}](<${privacyPolicyUrl}>)`),
  ];
}
