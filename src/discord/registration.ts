// Defines the game's commands as Discord takes them, in every language, and registers them beside whatever else the
// application has. Discord knows a command only by its name, and another program may use our name for a command of its
// own, so ours are recognised by their subcommands.

import { isDeepStrictEqual } from 'node:util';
import {
  type APIApplicationCommand,
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandOption,
  type APIApplicationCommandSubcommandOption,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  Locale,
  type LocalizationMap,
  PermissionFlagsBits,
  RESTJSONErrorCodes,
  type RESTPostAPIApplicationCommandsJSONBody,
  Routes,
} from 'discord-api-types/v10';
import { DEFAULT_COMMAND, Languages, type Wording } from '../language/languages.js';
import type { TextKey, Translator } from '../language/translator.js';
import { allOf, type Registry, type Subcommand } from './feature.js';
import type { CommandOption } from './options.js';
import type { DiscordConnection } from './rest/api.js';
import { bodyOf } from './rest/application.js';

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

/** The main command and the managers' have had these subcommands in every release. */
const SIGNATURES = [
  { suffix: '', subcommands: ['start', 'move', 'board', 'resign', 'judge', 'stats', 'leaderboard', 'forget', 'help'] },
  { suffix: '-admin', subcommands: ['settings', 'end', 'clear-records'] },
];

interface Registration {
  /** The application's global commands, as they now are. */
  readonly present: readonly APIApplicationCommand[];
  /** The names of the commands that were written, of those that were left to another program, and of ours that were removed. */
  readonly written: readonly string[];
  readonly taken: readonly string[];
  readonly removed: readonly string[];
}

/**
 * Writes only the commands that differ, one by one, so the application's others stay. Ours under an earlier name are
 * removed. Another program's command of the same name stays too, unless `replacesOthers`.
 */
export async function registerCommands(
  connection: DiscordConnection,
  wanted: readonly Definition[],
  { replacesOthers = false } = {},
): Promise<Registration> {
  const [written, taken]: [string[], string[]] = [[], []];
  let present = await listCommands(connection);
  // The main command is registered last, so that whoever sees it can count on the others being there.
  for (const ours of wanted.toReversed()) {
    if (present.some((command) => isSameCommand(ours, command))) continue;
    if (!replacesOthers && takenNames([ours], present).length > 0) {
      taken.unshift(ours.name);
      continue;
    }
    const route = Routes.applicationCommands(connection.applicationId);
    bodyOf(await connection.api.asBot('post', route, { body: ours }), `register ${ours.name}`);
    written.unshift(ours.name);
    // A host registers its commands at login too, and may have taken the next name by now.
    present = await listCommands(connection);
  }
  const renamed = present.filter((command) => hasSignature(command) && !isOneOf(wanted, command));
  for (const command of renamed) await deleteCommand(connection, command);
  const removed = renamed.map(({ name }) => name);
  return { present: present.filter((command) => !renamed.includes(command)), written, taken, removed };
}

/** The names of those of our commands under which another program has registered one. */
export const takenNames = (wanted: readonly Definition[], present: readonly APIApplicationCommand[]): string[] =>
  wanted
    .filter((ours) => present.some((command) => hasSameName(command, ours) && !isOneOf(wanted, command)))
    .map(({ name }) => name);

/** The application's global commands, or those that it has for one server. */
export async function listCommands(
  { api, applicationId }: DiscordConnection,
  guildId: string | null = null,
): Promise<APIApplicationCommand[]> {
  const route = guildId
    ? Routes.applicationGuildCommands(applicationId, guildId)
    : Routes.applicationCommands(applicationId);
  const query = new URLSearchParams({ with_localizations: 'true' });
  return bodyOf(await api.asBot<APIApplicationCommand[]>('get', route, { query }), 'list the commands');
}

async function deleteCommand({ api, applicationId }: DiscordConnection, { id, name }: APIApplicationCommand) {
  const response = await api.asBot('delete', Routes.applicationCommand(applicationId, id));
  // The process of another shard may have been first.
  if (response.ok || response.code !== RESTJSONErrorCodes.UnknownApplicationCommand) bodyOf(response, `remove ${name}`);
}

/** Whether a registered command is one of `definitions`, as any release made it. A host may have left parts out. */
export function isOneOf(definitions: readonly Definition[], command: APIApplicationCommand): boolean {
  const ours = definitions.find((definition) => hasSameName(command, definition));
  if (!ours) return false;
  if (command.type !== ApplicationCommandType.ChatInput || hasSignature(command)) return true;
  const isCopied = (theirs: APIApplicationCommandOption): boolean =>
    subcommandsOf(ours).some(({ name, description }) => name === theirs.name && description === theirs.description);
  return subcommandsOf(command).length > 0 && subcommandsOf(command).every(isCopied);
}

const hasSameName = (command: APIApplicationCommand, ours: Definition): boolean =>
  command.name === ours.name && command.type === ours.type;

const hasSignature = (command: APIApplicationCommand): boolean =>
  SIGNATURES.some(
    ({ suffix, subcommands }) =>
      command.name.endsWith(suffix) &&
      subcommands.every((wanted) => subcommandsOf(command).some(({ name }) => name === wanted)),
  );

function subcommandsOf(command: APIApplicationCommand | Definition): APIApplicationCommandOption[] {
  const options = ('options' in command && command.options) || [];
  return options.filter(({ type }) => type === ApplicationCommandOptionType.Subcommand);
}

/** Commands are compared by these fields only, since Discord adds others, such as ids, and leaves out empty ones. */
const OUR_FIELDS = new Set([
  ...['type', 'name', 'name_localizations', 'description', 'description_localizations', 'options', 'required'],
  ...['choices', 'value', 'min_value', 'max_value', 'max_length', 'channel_types'],
  ...['default_member_permissions', 'contexts', 'integration_types'],
]);

const isSameCommand = (ours: Definition, theirs: APIApplicationCommand): boolean =>
  isDeepStrictEqual(ourFieldsOf(ours), ourFieldsOf(theirs));

function ourFieldsOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(ourFieldsOf);
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).filter(([key, field]) => OUR_FIELDS.has(key) && !isEmpty(field));
  return Object.fromEntries(fields.map(([key, field]) => [key, Array.isArray(field) ? ourFieldsOf(field) : field]));
}

const isEmpty = (value: unknown): boolean =>
  value !== 0 && (!value || (typeof value === 'object' && Object.keys(value).length === 0));
