// Turns the definitions that the bot has registered into the commands that Discord would offer a member.
import {
  type APIApplicationCommand,
  type APIApplicationCommandOption,
  ApplicationCommandType,
  ChannelType,
  InteractionContextType,
  type Locale,
  type LocalizationMap,
  ApplicationCommandOptionType as OptionType,
} from 'discord-api-types/v10';
import type { Choice, Command, Option, View } from './view.js';

type Audience = Pick<View, 'me' | 'channel' | 'members' | 'bot' | 'channels'>;

const CHANNEL_TYPES = { text: ChannelType.GuildText, thread: ChannelType.PublicThread, dm: ChannelType.DM };

export function commandsFor(definitions: readonly APIApplicationCommand[], audience: Audience): Command[] {
  return definitions.flatMap((definition): Command[] => {
    const whyHidden = reasonToHide(definition, audience);
    if (definition.type === ApplicationCommandType.User) {
      const description = localized(definition.name, definition.name_localizations, audience);
      return [{ kind: 'menu', name: definition.name, description, options: [], whyHidden }];
    }
    const subcommands = definition.options?.filter((option) => option.type === OptionType.Subcommand) ?? [];
    return (subcommands.length > 0 ? subcommands : [definition]).map((node) => ({
      kind: 'slash',
      name: node === definition ? node.name : `${definition.name} ${node.name}`,
      description: localized(node.description, node.description_localizations, audience),
      options: node.options?.map((option) => optionFor(option, audience)) ?? [],
      whyHidden,
    }));
  });
}

function reasonToHide(definition: APIApplicationCommand, { me, channel, members }: Audience): string | undefined {
  if (channel.kind === 'dm' && definition.contexts?.includes(InteractionContextType.BotDM) === false) {
    return `/${definition.name} works only in a server. Open one of its channels.`;
  }
  if (definition.default_member_permissions && !me.isManager) {
    return `/${definition.name} is for managers. Switch to ${members.find(({ isManager }) => isManager)?.name}.`;
  }
  return undefined;
}

function optionFor(option: APIApplicationCommandOption, audience: Audience): Option {
  return {
    name: option.name,
    description: localized(option.description, option.description_localizations, audience),
    type: option.type,
    isRequired: option.required ?? false,
    choices: choicesOf(option, audience),
    min: 'min_value' in option ? option.min_value : undefined,
    max: 'max_value' in option ? option.max_value : undefined,
    maxLength: 'max_length' in option ? option.max_length : undefined,
  };
}

function choicesOf(option: APIApplicationCommandOption, audience: Audience): Choice[] | undefined {
  switch (option.type) {
    case OptionType.Boolean:
      return [true, false].map((value) => ({ text: String(value), label: '', value }));
    case OptionType.User:
      return [...audience.members, audience.bot].map(({ id, name }) => ({ text: `@${name}`, label: '', value: id }));
    case OptionType.Channel: {
      const types: readonly ChannelType[] | undefined = option.channel_types;
      return audience.channels
        .filter(({ kind }) => kind !== 'dm' && (types?.includes(CHANNEL_TYPES[kind]) ?? true))
        .map(({ id, name }) => ({ text: `#${name}`, label: '', value: id }));
    }
    default:
      if (!('choices' in option)) return undefined;
      return option.choices?.map(({ name, name_localizations, value }) => ({
        text: String(value),
        label: localized(name, name_localizations, audience),
        value,
      }));
  }
}

const localized = (english: string, translations: LocalizationMap | null | undefined, { me }: Audience): string =>
  translations?.[me.locale as Locale] ?? english;
