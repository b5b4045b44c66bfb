// A prefix command is a message and not an interaction. It has no token, so whatever answers it is a channel message.
import type { Message } from 'discord.js';
import { InteractionContextType, Locale, Routes } from 'discord-api-types/v10';
import type { Interaction } from '../interactions/interaction.js';
import { botLacks } from '../interactions/permissions.js';
import type { Sender } from '../messages/send.js';
import type { DiscordApi } from '../rest/api.js';
import type { ApiResponse } from '../rest/response.js';
import { messageOf, type Screen } from '../screens/parts.js';

export const isMessage = (value: unknown): value is Message =>
  typeof Object(value).inGuild === 'function' && typeof Object(value).author?.id === 'string';

/** Every permission, for a client whose cache lacks the channel or the bot's member. Discord then has the last word. */
const PRESUMED_PERMISSIONS = -1n;

/** Describes a message as a handler knows an interaction. As it is a `Sender` too, the outbox posts its board. */
export function senderOf(message: Message): Interaction & Sender {
  const { author, member, guild, client } = message;
  const channel = message.inGuild() ? message.channel : undefined;
  const locale = guild?.preferredLocale ?? Locale.EnglishUS;
  const interaction = {
    id: message.id,
    token: '',
    applicationId: client.user.id,
    userId: author.id,
    displayName: member?.nickname ?? author.globalName ?? author.username,
    channelId: message.channelId,
    guildId: message.guildId,
    messageId: null,
    locale,
    channelLocale: locale,
    permissions: channel?.permissionsFor(author)?.bitfield ?? 0n,
    botPermissions: channel?.permissionsFor(client.user)?.bitfield ?? PRESUMED_PERMISSIONS,
    channelType: channel?.type,
    context: message.inGuild() ? InteractionContextType.Guild : InteractionContextType.BotDM,
    isUserInstall: false,
    isOnPrivateMessage: false,
  };
  return { ...interaction, canRead: botLacks(interaction, ['ReadMessageHistory']).length === 0 };
}

/** Pings nobody. A reply needs Read Message History, so without that it is an ordinary message. */
export function replyToMessage(api: DiscordApi, sender: Sender, screen: Screen): Promise<ApiResponse<unknown>> {
  const body = {
    ...messageOf(screen),
    allowed_mentions: { parse: [], replied_user: false },
    ...(sender.canRead && { message_reference: { message_id: sender.id, fail_if_not_exists: false } }),
    nonce: sender.id,
    enforce_nonce: true,
  };
  return api.asBot('post', Routes.channelMessages(sender.channelId), { body });
}
