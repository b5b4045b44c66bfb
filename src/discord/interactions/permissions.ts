// What the bot and the member may do in an interaction's channel. Discord sends both with every interaction, so the
// bot need never try a request that it would refuse. Too many refusals get the host's address banned.
import { ChannelType, InteractionContextType, PermissionFlagsBits } from 'discord-api-types/v10';
import type { Channel, Incoming } from './interaction.js';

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
