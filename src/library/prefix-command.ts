// A prefix command is a message and not an interaction. It has no token, so whatever answers it is a channel message.

import type { Message } from 'discord.js';
import { InteractionContextType, Locale, Routes } from 'discord-api-types/v10';
import type { App, Context, Handler } from '../discord/feature.js';
import { botLacks, type Incoming, neededToPost } from '../discord/interactions/interaction.js';
import type { Router } from '../discord/interactions/router.js';
import { type ApiResponse, describeFailure } from '../discord/rest/response.js';
import { newMessageBody } from '../discord/screens/content.js';
import type { Screen } from '../discord/screens/parts.js';
import { refusalScreen } from '../discord/screens/refusal.js';
import { isRefusal } from '../games/refusal.js';

export const isMessage = (value: unknown): value is Message =>
  typeof Object(value).inGuild === 'function' && typeof Object(value).author?.id === 'string';

/** Every permission, for a client whose cache lacks the channel or the bot's member. Discord then has the last word. */
const PRESUMED_PERMISSIONS = -1n;

/** Runs a handler for a host's prefix command. The outbox posts a board by itself, so only a refusal is sent here. */
export async function answerMessage(app: App, router: Router, message: Message, handler: Handler): Promise<void> {
  const { settings, log } = app;
  // Answering a bot could start an endless exchange, and no bot can press a button.
  if (message.author.bot) return;
  const sender = senderOf(message);
  const lacking = botLacks(sender, neededToPost(sender.channelType));
  if (lacking.length > 0) {
    log.warn(`No game was started, because the bot lacks ${lacking.join(' and ')} in the channel ${sender.channelId}.`);
    return;
  }

  // Everyone can read the refusal, so it is in the server's language. If the database is down, the handler will say so.
  const { language } = await settings.recent(sender.guildId).catch(() => settings.defaults);
  const { context, reply } = await router.replyTo({ ...sender, locale: language ?? sender.locale }, handler);
  if ('change' in reply || (isRefusal(reply) && reply.refused === 'repeated')) return;
  const screen = isRefusal(reply) ? refusalScreen(context.t, context.interaction, reply) : reply.screen;
  const response = await replyToMessage(context, screen);
  if (!response.ok) log.warn(`The reply to message ${message.id} failed: ${describeFailure(response)}`);
}

/** Describes a message as a handler knows an interaction. As it has no token, the outbox posts its board. */
function senderOf(message: Message): Incoming {
  const { author, member, guild, client } = message;
  const channel = message.inGuild() ? message.channel : undefined;
  const locale = guild?.preferredLocale ?? Locale.EnglishUS;
  return {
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
}

/** Pings nobody. A reply needs Read Message History, so without that it is an ordinary message. */
function replyToMessage({ connection, interaction: sender }: Context, screen: Screen): Promise<ApiResponse<unknown>> {
  const body = {
    ...newMessageBody({ screen }),
    allowed_mentions: { parse: [], replied_user: false },
    ...(sender.access.canRead && { message_reference: { message_id: sender.id, fail_if_not_exists: false } }),
    nonce: sender.id,
    enforce_nonce: true,
  };
  return connection().api.asBot('post', Routes.channelMessages(sender.channelId), { body });
}
