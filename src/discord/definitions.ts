// The commands as Discord takes them, with their names and descriptions in every language.

import {
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandSubcommandOption,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  Locale,
  type LocalizationMap,
  PermissionFlagsBits,
  type RESTPostAPIApplicationCommandsJSONBody,
} from 'discord-api-types/v10';
import { DEFAULT_COMMAND, Languages, type Wording } from '../language/languages.js';
import type { TextKey, Translator } from '../language/translator.js';
import { allOf, type Registry, type Subcommand } from './feature.js';
import type { CommandOption } from './options.js';

export type Definition = RESTPostAPIApplicationCommandsJSONBody;

const { GuildInstall, UserInstall } = ApplicationIntegrationType;
const { Guild, BotDM, PrivateChannel } = InteractionContextType;

export const adminNameOf = (command: string): string => `${command}-admin`;

/** Our commands as Discord takes them, for an application that can be installed in these ways. */
export function definitionsOf(
  registry: Registry,
  wording: Wording,
  installs: readonly ApplicationIntegrationType[],
): Definition[] {
  const { command = DEFAULT_COMMAND } = wording;
  // The definitions read every language. With an instance of their own, the unused ones do not stay in memory.
  const localizer = new Localizer(new Languages(wording));
  const everywhere = {
    integration_types: [...installs],
    contexts: installs.includes(UserInstall) ? [Guild, BotDM, PrivateChannel] : [Guild, BotDM],
  };
  const play: Definition = {
    type: ApplicationCommandType.ChatInput,
    name: command,
    ...localizer.describe('command.main'),
    options: allOf(registry, 'commands').map((subcommand) => subcommandOf(localizer, registry, subcommand)),
    ...everywhere,
  };
  const admin: Definition = {
    type: ApplicationCommandType.ChatInput,
    name: adminNameOf(command),
    ...localizer.describe('command.admin'),
    options: allOf(registry, 'adminCommands').map((subcommand) => subcommandOf(localizer, registry, subcommand)),
    default_member_permissions: String(PermissionFlagsBits.ManageGuild),
    integration_types: [GuildInstall],
    contexts: [Guild],
  };
  const menu: Definition = {
    type: ApplicationCommandType.User,
    ...localizer.name((t) => t(registry.menu.name)),
    ...everywhere,
  };
  return installs.includes(GuildInstall) ? [play, admin, menu] : [play, menu];
}

const subcommandOf = (
  localizer: Localizer,
  registry: Registry,
  { name, description, optionsFor }: Subcommand,
): APIApplicationCommandSubcommandOption => ({
  type: ApplicationCommandOptionType.Subcommand,
  name,
  ...localizer.describe(description),
  options: Object.entries(optionsFor(registry)).map(([optionName, option]) => optionOf(localizer, optionName, option)),
});

const optionOf = (
  localizer: Localizer,
  name: string,
  option: CommandOption<unknown>,
): APIApplicationCommandBasicOption =>
  ({
    type: option.type,
    name,
    ...localizer.describe(option.description),
    required: option.required,
    min_value: option.range?.min,
    max_value: option.range?.max,
    max_length: option.maxLength,
    channel_types: option.channelTypes,
    choices: option.choices?.(localizer.languages).map(({ value, name }) => ({ value, ...localizer.name(name) })),
  }) as APIApplicationCommandBasicOption;

/** A text in English, and in each of Discord's locales for which ours differs. */
class Localizer {
  readonly languages: Languages;
  readonly #translators: [Locale, Translator][];

  constructor(languages: Languages) {
    this.languages = languages;
    this.#translators = Object.values(Locale).map((locale) => [locale, languages.translator(locale)]);
  }

  name(say: (t: Translator) => string): { name: string; name_localizations: LocalizationMap } {
    const name = say(this.languages.translator());
    const translations = this.#translators.map(([locale, t]) => [locale, say(t)]).filter(([, text]) => text !== name);
    return { name, name_localizations: Object.fromEntries(translations) };
  }

  describe(key: TextKey): { description: string; description_localizations: LocalizationMap } {
    const { name, name_localizations } = this.name((t) => t(key));
    return { description: name, description_localizations: name_localizations };
  }
}
