// A command or a click as handlers know it, and how it is read from Discord's payload.

import {
  type APIApplicationCommandInteractionDataOption,
  type APIChatInputApplicationCommandInteractionData,
  type APIInteraction,
  type APIInteractionDataResolvedChannel,
  type APIUser,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  type ChannelType,
  type InteractionContextType,
  InteractionType,
  MessageFlags,
} from 'discord-api-types/v10';
import type { Actor } from '../../games/game.js';
import { buttonsIn, isOurButton } from '../screens/button.js';

export interface Person {
  readonly id: string;
  readonly isBot: boolean;
}

/** A channel that was chosen in a command's option. */
export interface Channel {
  readonly id: string;
  readonly type: ChannelType | undefined;
  /** The bot's permissions in that channel, if Discord or the host's client tells them. */
  readonly botPermissions: bigint | undefined;
}

export type OptionValue = string | number | boolean | Person | Channel;

export type Input =
  | {
      readonly kind: 'command';
      readonly name: string;
      readonly subcommand: string | undefined;
      readonly options: Readonly<Record<string, OptionValue | undefined>>;
    }
  | { readonly kind: 'menu'; readonly name: string; readonly target: Person }
  | { readonly kind: 'button'; readonly customId: string };

/** All that a handler knows of an interaction, whichever transport brought it. */
export interface Interaction extends Actor {
  /** Lets the bot answer the interaction, and edit that answer for 15 minutes. */
  readonly token: string;
  /** This is also the id of the bot's own user. */
  readonly applicationId: string;
  /** What others see the person as: their nickname in this server, or else their own display name. */
  readonly displayName?: string;
  /** The language of the person's own Discord. */
  readonly locale: string;
  /** The person's permissions in this channel of a server. */
  readonly permissions: bigint;
  /** The bot's permissions in this channel, which Discord calls `app_permissions`. */
  readonly botPermissions: bigint;
  readonly channelType: ChannelType | undefined;
  readonly context: InteractionContextType | undefined;
  /** The bot is here only because a person installed it to their own account. */
  readonly isUserInstall: boolean;
}

/** An interaction as a transport brings it. The router works out its `access`. */
export type Incoming = Omit<Interaction, 'access'>;

export const isUserInstall = (owners: Partial<Record<ApplicationIntegrationType, unknown>> | undefined): boolean =>
  Boolean(owners?.[ApplicationIntegrationType.UserInstall] && !owners[ApplicationIntegrationType.GuildInstall]);

/** Reads an interaction as the gateway and the HTTP endpoint get it. `undefined` if it is of no use to us. */
export function readPayload(payload: APIInteraction): { interaction: Incoming; input: Input } | undefined {
  if (payload.type !== InteractionType.ApplicationCommand && payload.type !== InteractionType.MessageComponent) {
    return undefined;
  }
  const user = payload.member?.user ?? payload.user;
  const channelId = payload.channel?.id ?? payload.channel_id;
  const input = inputOf(payload);
  if (!user || !channelId || !input) return undefined;
  const interaction: Incoming = {
    id: payload.id,
    token: payload.token,
    applicationId: payload.application_id,
    userId: user.id,
    displayName: payload.member?.nick ?? user.global_name ?? user.username,
    channelId,
    guildId: payload.guild_id ?? null,
    messageId: payload.message?.id ?? null,
    locale: payload.locale,
    channelLocale: payload.guild_locale ?? payload.locale,
    permissions: BigInt(payload.member?.permissions ?? 0),
    botPermissions: BigInt(payload.app_permissions ?? 0),
    channelType: payload.channel?.type,
    context: payload.context,
    isUserInstall: isUserInstall(payload.authorizing_integration_owners),
    isOnPrivateMessage: ((payload.message?.flags ?? 0) & MessageFlags.Ephemeral) !== 0,
  };
  return { interaction, input };
}

function inputOf(payload: APIInteraction): Input | undefined {
  if (payload.type === InteractionType.MessageComponent) {
    const customId = payload.data.custom_id;
    // Another program may share the application, and its buttons are its own affair.
    const isOurs = isOurButton(customId) || buttonsIn(payload.message.components).length > 0;
    return isOurs ? { kind: 'button', customId } : undefined;
  }
  if (payload.type !== InteractionType.ApplicationCommand) return undefined;
  const { data } = payload;
  if (data.type === ApplicationCommandType.ChatInput) return commandOf(data);
  if (data.type !== ApplicationCommandType.User) return undefined;
  const target = personOf(data.resolved.users[data.target_id]);
  return target && { kind: 'menu', name: data.name, target };
}

function commandOf({ name, options, resolved }: APIChatInputApplicationCommandInteractionData): Input {
  const valueIn = (option: APIApplicationCommandInteractionDataOption): OptionValue | undefined => {
    if (option.type === ApplicationCommandOptionType.User) return personOf(resolved?.users?.[option.value]);
    if (option.type === ApplicationCommandOptionType.Channel)
      return channelOf(option.value, resolved?.channels?.[option.value]);
    return 'value' in option ? option.value : undefined;
  };
  const subcommand = options?.find((option) => option.type === ApplicationCommandOptionType.Subcommand);
  const given = subcommand?.options?.map((option) => [option.name, valueIn(option)]) ?? [];
  return { kind: 'command', name, subcommand: subcommand?.name, options: Object.fromEntries(given) };
}

const personOf = (user: APIUser | undefined): Person | undefined => user && { id: user.id, isBot: user.bot === true };

const channelOf = (id: string, resolved: APIInteractionDataResolvedChannel | undefined): Channel => ({
  id,
  type: resolved?.type,
  botPermissions: resolved?.app_permissions ? BigInt(resolved.app_permissions) : undefined,
});
