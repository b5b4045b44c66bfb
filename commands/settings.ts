// The `settings` command. Its options come from the table in `src/games/settings.ts`, and from the features.
//
// A command changes all that it names, or nothing. The server's own settings are stored first, and are undone if
// Discord then refuses an emoji or a feature refuses its value. A feature's setting goes last, and is never undone.

import { ApplicationIntegrationType } from 'discord-api-types/v10';
import {
  adminSubcommand,
  allOf,
  type Context,
  type Feature,
  forManagers,
  type ManagerContext,
  onClick,
} from '../src/discord/feature.js';
import { BOT_PERMISSIONS, botLacks, type Interaction } from '../src/discord/interactions/interaction.js';
import {
  boolean,
  type CommandOption,
  type CommandOptions,
  choice,
  integer,
  language,
  string,
} from '../src/discord/options.js';
import { ephemeral, refusal, update } from '../src/discord/reply.js';
import { inviteLink } from '../src/discord/rest/application.js';
import { markButton } from '../src/discord/screens/grid.js';
import { bold, card, DISMISS, row, type Screen, small, text } from '../src/discord/screens/parts.js';
import { canMakePictures } from '../src/discord/screens/pictures/png.js';
import { ALLOW_GAMES } from '../src/discord/screens/refusal.js';
import { parseColor, parseEmoji, themeOf, writeColor } from '../src/discord/screens/theme.js';
import {
  ALL_SETTINGS,
  type ChosenSettings,
  MAX_GAMES_PER_CHANNEL,
  type Settings,
  type Takes,
} from '../src/games/settings.js';
import type { Translator } from '../src/language/translator.js';
import { MARKS, type Mark } from '../src/rules/board.js';

/** The settings that managers may change. */
const MANAGED = ALL_SETTINGS.flatMap(({ option, ...setting }) => (option ? [{ ...setting, ...option }] : []));

type Managed = (typeof MANAGED)[number];

/** New values by setting. `undefined` puts a setting back to its default. */
type Changes = Readonly<Record<string, unknown>>;

const settingsCommand = adminSubcommand({
  name: 'settings',
  description: 'command.settings',
  options(registry): CommandOptions {
    const options = Object.fromEntries([
      ...MANAGED.map((setting) => [setting.name, optionOf(setting)]),
      ...allOf(registry, 'settings').map(({ name, option }) => [name, option]),
    ]);
    return { ...options, reset: choice('option.reset', Object.keys(options), (_, name) => name) };
  },
  async run(context, values) {
    const { registry, t } = context;
    const changes = changesIn(t, values);
    if (typeof changes === 'string') return refusal(changes);
    const before = await storeChanges(context, changes);
    if (!before) return refusal(t('settings.sameEmoji'));

    const undoneWith = async (reason: string): Promise<Screen> => {
      await undoChanges(context, changes, before);
      return [text(reason)];
    };
    const undoAndRethrow = async (error: unknown): Promise<never> => {
      await undoChanges(context, changes, before);
      throw error;
    };
    const tried = MARKS.filter((mark) => changes[mark === 'X' ? 'xEmoji' : 'oEmoji']);
    const ofFeatures = allOf(registry, 'settings').filter(
      ({ name }) => values[name] !== undefined || values.reset === name,
    );
    const finish = async (): Promise<Screen> => {
      for (const setting of ofFeatures) {
        const reason = await setting.change(context, values[setting.name]).catch(undoAndRethrow);
        if (reason) return undoneWith(reason);
      }
      return settingsScreen(context, tried);
    };

    if (tried.length === 0) return ephemeral(await finish());
    // Only Discord can say whether it takes an emoji, and it says so by taking a screen that has it on a button.
    return {
      ...ephemeral(await settingsScreen(context, tried)),
      onEmojiFault: () => undoneWith(t('settings.unusableEmoji')),
      onceAccepted: ofFeatures.length > 0 ? finish : undefined,
    };
  },
});

function optionOf({ takes, description, min }: Managed): CommandOption<unknown> {
  switch (takes.kind) {
    case 'whole':
      return integer(description, { min: min ?? takes.min, max: takes.max });
    case 'choice':
      return choice(description, takes.values, (t, value) => t(takes.label(value)));
    case 'boolean':
      return boolean(description);
    case 'language':
      return language(description);
    case 'emoji':
      return string(description, 100);
    case 'color':
      return string(description, 20);
  }
}

/** The settings that were given or reset, or what is wrong with one of them. */
function changesIn(t: Translator, values: Readonly<Record<string, unknown>>): Changes | string {
  const reset = String(values.reset);
  if (values[reset] !== undefined) return t('settings.setAndReset', { option: reset });
  const changes: Record<string, unknown> = {};
  for (const { key, name, takes } of MANAGED) {
    if (name === reset) changes[key] = undefined;
    if (values[name] === undefined) continue;
    const parse = takes.kind === 'emoji' ? parseEmoji : takes.kind === 'color' ? parseColor : undefined;
    changes[key] = parse ? parse(String(values[name])) : values[name];
    if (changes[key] === undefined)
      return t(takes.kind === 'color' ? 'settings.badColor' : 'settings.badEmoji', { option: name });
  }
  return changes;
}

/** Resolves to the server's choices as they were before, or to `undefined` if X and O would get the same emoji. */
async function storeChanges({ settings, guildId }: ManagerContext, changes: Changes): Promise<Changes | undefined> {
  if (Object.keys(changes).length === 0) return {};
  let before: Changes | undefined;
  await settings.update(guildId, (chosen) => {
    const next = withChanges(chosen, changes);
    before = hasSameEmoji(settings.defaults, next) ? undefined : chosen;
    return before ? next : chosen;
  });
  return before;
}

/** Puts back only those settings that this command changed, and that no other manager has changed since. */
async function undoChanges({ settings, guildId }: ManagerContext, changes: Changes, before: Changes): Promise<void> {
  if (Object.keys(changes).length === 0) return;
  await settings.update(guildId, (chosen) => {
    let undone = chosen;
    for (const { key } of MANAGED.filter(({ key }) => key in changes && chosen[key] === changes[key])) {
      undone = withChanges(undone, { [key]: before[key] });
    }
    // Another manager may have given the old emoji to the other side in the meantime.
    const ownEmoji = 'xEmoji' in changes ? 'xEmoji' : 'oEmoji';
    return hasSameEmoji(settings.defaults, undone) ? { ...undone, [ownEmoji]: null } : undone;
  });
}

const withChanges = (chosen: ChosenSettings, changes: Changes): ChosenSettings =>
  Object.fromEntries(Object.entries({ ...chosen, ...changes }).filter(([, value]) => value !== undefined));

function hasSameEmoji(defaults: Settings, chosen: ChosenSettings): boolean {
  const { xEmoji, oEmoji } = { ...defaults, ...chosen };
  return xEmoji !== null && xEmoji === oEmoji;
}

/** The `tried` marks are shown on buttons too. */
async function settingsScreen(context: ManagerContext, tried: readonly Mark[]): Promise<Screen> {
  const { registry, guildId, t } = context;
  const settings = await context.settings.current(guildId);
  const lines = MANAGED.map(({ key, name, takes }) => `\`${name}\` ${bold(valueName(context, takes, settings[key]))}`);
  for (const setting of allOf(registry, 'settings')) lines.push(`\`${setting.name}\` ${await setting.show(context)}`);

  const notes = await Promise.all(registry.features.map((feature) => feature.settingsLines?.(context) ?? []));

  const theme = themeOf(t, settings, 'text');
  const samples = tried.map((mark) => markButton(theme, mark, DISMISS.id({ index: MARKS.indexOf(mark) })));
  const warning = settings.style === 'picture' && !canMakePictures() && `⚠️ ${t('settings.noPictures')}`;
  const body = text(`### ${t('settings.title')}`, ...lines, warning, ...notes.flat(), small(t('settings.footer')));
  return [
    card(theme.color, body, ...(samples.length > 0 ? [row(...samples)] : [])),
    ...missingPermissionsScreen(t, context.interaction),
  ];
}

function valueName({ t, languages }: Context, takes: Takes, value: Settings[keyof Settings]): string {
  switch (takes.kind) {
    case 'whole':
      return value === 0 ? t('settings.off') : String(value);
    case 'choice':
      return t(takes.label(String(value)));
    case 'boolean':
      return t(value ? 'settings.on' : 'settings.off');
    case 'language':
      return value ? languages.translator(String(value))('language.name') : t('settings.automatic');
    case 'emoji':
      return String(value ?? takes.mark);
    case 'color':
      return writeColor(Number(value));
  }
}

/** Tells a manager which permissions the bot lacks in this channel, and what that costs. It is empty if there are none. */
function missingPermissionsScreen(t: Translator, interaction: Interaction): Screen {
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

/** Offered to a manager who finds the channel busy. The button may be old, so it never lowers the limit. */
const onAllowGames = onClick(
  ALLOW_GAMES,
  forManagers(async ({ settings, guildId, t }, { count }) => {
    const { gamesPerChannel } = await settings.update(guildId, (chosen) => {
      const isMore = count > (chosen.gamesPerChannel ?? settings.defaults.gamesPerChannel);
      return isMore ? { ...chosen, gamesPerChannel: Math.min(count, MAX_GAMES_PER_CHANNEL) } : chosen;
    });
    return update([text(t('settings.raised', { count: gamesPerChannel }))]);
  }),
);

export const settingsFeature: Feature = { adminCommands: [settingsCommand], buttons: [onAllowGames] };
