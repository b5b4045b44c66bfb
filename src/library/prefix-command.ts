import type { Message } from 'discord.js';
import type { Bot } from '../discord/bot.js';
import type { Handler } from '../discord/commands/command.js';
import { botLacks, neededToPost } from '../discord/interactions/permissions.js';
import type { DiscordApi } from '../discord/rest/api.js';
import { describeFailure } from '../discord/rest/response.js';
import { refusalScreen } from '../discord/screens/refusal.js';
import { replyToMessage, senderOf } from '../discord/transports/host-message.js';
import { isRefusal } from '../games/refusal.js';
import type { Logger } from '../support/log.js';

/** Runs a handler for a host's prefix command. The outbox posts a board by itself, so only a refusal is sent here. */
export async function answerMessage(bot: Bot, api: DiscordApi, log: Logger, message: Message, handler: Handler) {
  // Answering a bot could start an endless exchange, and no bot can press a button.
  if (message.author.bot) return;
  const sender = senderOf(message);
  const lacking = botLacks(sender, neededToPost(sender.channelType));
  if (lacking.length > 0) {
    log.warn(`No game was started, because the bot lacks ${lacking.join(' and ')} in the channel ${sender.channelId}.`);
    return;
  }

  // Everyone can read the refusal, so it is in the server's language. If the database is down, the handler will say so.
  const { settings } = bot.service;
  const { language } = await settings.recent(sender.guildId).catch(() => settings.defaults);
  const { t, reply } = await bot.router.replyTo({ ...sender, locale: language ?? sender.locale }, handler);
  if ('change' in reply || (isRefusal(reply) && reply.refused === 'repeated')) return;
  const screen = isRefusal(reply) ? refusalScreen(t, sender, reply) : reply.screen;
  const response = await replyToMessage(api, sender, screen);
  if (!response.ok) log.warn(`The reply to message ${message.id} failed: ${describeFailure(response)}`);
}
