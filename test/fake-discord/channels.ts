// The routes under /channels, which need the bot's token and its permissions in that channel.
import {
  LOCKED_THREAD,
  MISSING_ACCESS,
  THREAD_EXISTS,
  UNKNOWN_CHANNEL,
  UNKNOWN_MESSAGE,
  WRONG_CHANNEL_TYPE,
} from './errors.js';
import { isThread, requirePermission } from './permissions.js';
import { isPrivate } from './view.js';

const NONCE_LIFE_MS = 2 * 60_000;

export function channelRoute(discord, method, [channelId, part, messageId, below], body, query) {
  const { messages } = discord;
  const channel = discord.channels.get(channelId);
  if (!channel || channel.isDeleted) throw UNKNOWN_CHANNEL;
  requirePermission(channel, 'view');
  if (!part) return method === 'PATCH' ? reopen(channel) : describe(channel);
  if (channel.isChatClosed) throw MISSING_ACCESS;
  if (part === 'thread-members') {
    channel.memberIds = [...(channel.memberIds ?? []), messageId];
    return undefined;
  }
  if (part === 'threads' || below === 'threads') return openThread(discord, channel, messageId, body);
  if (body?.uploads?.length > 0) requirePermission(channel, 'attach');
  if (method === 'POST') return post(discord, channel, body);

  if (method === 'GET') requirePermission(channel, 'history');
  if (!messageId) return list(messages.in(channel), query);
  const message = messages.read(messageId);
  if (isPrivate(message)) throw UNKNOWN_MESSAGE;
  if (method === 'GET') return message;
  return method === 'DELETE' ? messages.delete(message) : messages.edit(messageId, body);
}

function describe(channel) {
  const thread_metadata = { archived: Boolean(channel.isArchived), locked: Boolean(channel.isLocked) };
  return isThread(channel) ? { ...channel, thread_metadata } : channel;
}

function reopen(thread) {
  requirePermission(thread, 'sendInThreads');
  if (thread.isLocked) throw LOCKED_THREAD;
  thread.isArchived = false;
  return describe(thread);
}

/** The oldest messages after an id, which Discord sends newest first. */
function list(messages, query) {
  const later = messages.filter((message) => !isPrivate(message) && BigInt(message.id) > BigInt(query.get('after')));
  return later.slice(0, Number(query.get('limit'))).reverse();
}

function post(discord, channel, body) {
  requirePermission(channel, isThread(channel) ? 'sendInThreads' : 'send');
  if (body.message_reference) requirePermission(channel, 'history');
  if (channel.isLocked) throw LOCKED_THREAD;
  if (String(body.nonce ?? '').length > 25) discord.enforce(['a nonce has at most 25 characters']);
  const earlier = body.enforce_nonce && discord.nonces.get(body.nonce);
  if (earlier && discord.now() - earlier.at < NONCE_LIFE_MS) return earlier.message;
  // A new message reopens an archived thread.
  channel.isArchived = false;
  const message = discord.messages.create(channel, body);
  discord.nonces.set(body.nonce, { at: discord.now(), message });
  return message;
}

/** A thread on a message takes that message's id. One without a message is private unless its type says otherwise. */
function openThread(discord, parent, messageId, { name, type = 12 }) {
  const isAnnouncement = parent.type === 5;
  if (isAnnouncement ? !messageId && type !== 10 : parent.type !== 0 || type === 10) throw WRONG_CHANNEL_TYPE;
  requirePermission(parent, 'threads');
  if (!name || name.length > 100) discord.enforce(['a thread has a name of 1 to 100 characters']);
  if (messageId) discord.messages.read(messageId);
  if (discord.channels.has(messageId)) throw THREAD_EXISTS;
  const guild = discord.guilds.find(({ id }) => id === parent.guild_id);
  const { denied, locale } = parent;
  const traits = { name, type: isAnnouncement ? 10 : messageId ? 11 : type, parent_id: parent.id, denied, locale };
  return discord.channel(guild, messageId ? { ...traits, id: messageId } : traits);
}
