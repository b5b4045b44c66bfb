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
import type { Languages } from '../language/languages.js';
import type { TextKey, Translator } from '../language/translator.js';
import { adminNameOf, type Registry, type Subcommand } from './command.js';
import type { Option } from './options.js';

export type Definition = RESTPostAPIApplicationCommandsJSONBody;

const { GuildInstall, UserInstall } = ApplicationIntegrationType;
const { Guild, BotDM, PrivateChannel } = InteractionContextType;

/** Our commands as Discord takes them, for an application that can be installed in these ways. */
export function definitionsOf(
  command: string,
  registry: Registry,
  languages: Languages,
  installs: readonly ApplicationIntegrationType[],
): Definition[] {
  const words = new Words(languages);
  const everywhere = {
    integration_types: [...installs],
    contexts: installs.includes(UserInstall) ? [Guild, BotDM, PrivateChannel] : [Guild, BotDM],
  };
  const play: Definition = {
    type: ApplicationCommandType.ChatInput,
    name: command,
    ...words.describe('command.play'),
    options: registry.play.map((subcommand) => subcommandOf(words, subcommand)),
    ...everywhere,
  };
  const admin: Definition = {
    type: ApplicationCommandType.ChatInput,
    name: adminNameOf(command),
    ...words.describe('command.admin'),
    options: registry.admin.map((subcommand) => subcommandOf(words, subcommand)),
    default_member_permissions: String(PermissionFlagsBits.ManageGuild),
    integration_types: [GuildInstall],
    contexts: [Guild],
  };
  const menu: Definition = {
    type: ApplicationCommandType.User,
    ...words.name((t) => t(registry.menu.name)),
    ...everywhere,
  };
  return installs.includes(GuildInstall) ? [play, admin, menu] : [play, menu];
}

const subcommandOf = (
  words: Words,
  { name, description, options = {} }: Subcommand,
): APIApplicationCommandSubcommandOption => ({
  type: ApplicationCommandOptionType.Subcommand,
  name,
  ...words.describe(description),
  options: Object.entries(options).map(([optionName, option]) => optionOf(words, optionName, option)),
});

const optionOf = (words: Words, name: string, option: Option<unknown>): APIApplicationCommandBasicOption =>
  ({
    type: option.type,
    name,
    ...words.describe(option.description),
    required: option.required,
    min_value: option.range?.min,
    max_value: option.range?.max,
    max_length: option.maxLength,
    choices: option.choices?.(words.languages).map(({ value, name }) => ({ value, ...words.name(name) })),
  }) as APIApplicationCommandBasicOption;

/** A text in English, and in each of Discord's locales for which ours differs. */
class Words {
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
