// A command or a click as handlers know it: how it is read from Discord's payload, and what it permits.

import {
  type APIApplicationCommandInteractionDataOption,
  type APIChatInputApplicationCommandInteractionData,
  type APIInteraction,
  type APIInteractionDataResolvedChannel,
  type APIUser,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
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
    // Another program may share the application, and its buttons are its own affair. An unreadable id beside our
    // buttons is ours, so that its click gets an answer.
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

// What the bot and the member may do in an interaction's channel. Discord sends both with every interaction, so the
// bot need never try a request that it would refuse. Too many refusals get the host's address banned.

/** The permissions that the invite link asks for. Playing needs none of them. */
export const BOT_PERMISSIONS = [
  'ViewChannel',
  'ReadMessageHistory',
  'SendMessages',
  'SendMessagesInThreads',
  'CreatePublicThreads',
  'AttachFiles',
] as const;

export type BotPermission = (typeof BOT_PERMISSIONS)[number];

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];
const CAN_HAVE_THREADS = [ChannelType.GuildText, ChannelType.GuildAnnouncement];

/** The kinds of channel that a server can choose for the bot's posts. */
export const TEXT_CHANNELS = [...CAN_HAVE_THREADS, ...THREADS];

const TO_PLAY_IN_A_THREAD = ['CreatePublicThreads', 'SendMessagesInThreads'] as const;

const has = (granted: bigint, name: keyof typeof PermissionFlagsBits): boolean =>
  (granted & (PermissionFlagsBits[name] | PermissionFlagsBits.Administrator)) !== 0n;

export const isThread = (type: ChannelType | undefined): boolean => THREADS.some((thread) => thread === type);

/** Nobody else can read a DM with the bot. */
export const isAloneWithBot = (interaction: Incoming): boolean => interaction.context === InteractionContextType.BotDM;

export const isManager = ({ guildId, permissions }: Incoming): boolean =>
  guildId !== null && has(permissions, 'ManageGuild');

/** Those of `needed` that the bot lacks here. Discord reports no permissions in the bot's own DM, where it has all. */
export function botLacks(interaction: Incoming, needed: readonly BotPermission[]): BotPermission[] {
  if (isAloneWithBot(interaction)) return [];
  // A person's own app cannot use the channel at all, but its answers may still carry files.
  const isUnusable = (name: BotPermission): boolean => interaction.isUserInstall && name !== 'AttachFiles';
  return needed.filter((name) => isUnusable(name) || !has(interaction.botPermissions, name));
}

/** Those of `needed` that the bot is known to lack in a channel that was chosen in a command. */
export function botLacksIn(interaction: Incoming, channel: Channel, needed: readonly BotPermission[]): BotPermission[] {
  const granted = channel.id === interaction.channelId ? interaction.botPermissions : channel.botPermissions;
  return granted === undefined ? [] : needed.filter((name) => !has(granted, name));
}

/** The permissions that the bot needs to post in a channel of this type. */
export function neededToPost(type: ChannelType | undefined): BotPermission[] {
  // A host's client without a cache does not tell the channel's type.
  if (type === undefined) return ['ViewChannel', 'SendMessages', 'SendMessagesInThreads'];
  return ['ViewChannel', isThread(type) ? 'SendMessagesInThreads' : 'SendMessages'];
}

export const botMayOpenThread = (interaction: Incoming): boolean =>
  CAN_HAVE_THREADS.some((type) => type === interaction.channelType) &&
  botLacks(interaction, ['ViewChannel', ...TO_PLAY_IN_A_THREAD]).length === 0;

export const memberMayOpenThread = ({ permissions }: Incoming): boolean =>
  TO_PLAY_IN_A_THREAD.every((name) => has(permissions, name));

/** Discord makes a user-installed app's replies private if the person may not post with external apps there. */
export function isForcedPrivate({ isUserInstall, guildId, channelType, permissions }: Incoming): boolean {
  if (!isUserInstall || guildId === null) return false;
  const toSend = isThread(channelType) ? 'SendMessagesInThreads' : 'SendMessages';
  return !has(permissions, 'UseExternalApps') || !has(permissions, toSend);
}
