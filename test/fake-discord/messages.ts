import { ARCHIVED_THREAD, INVALID_BODY, LOCKED_THREAD, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE } from './errors.js';
import { messageFaults, pingFaults } from './limits.js';
import { buttonsOf, COMPONENTS_V2, EPHEMERAL } from './view.js';

const LOADING = 1 << 7;

/** All messages. An edit makes a new object, so a copy that a test holds stays as its reader saw it. */
export class Messages {
  /** The ids of custom emoji that Discord no longer knows. */
  vanishedEmoji = new Set();
  #discord;
  #byId = new Map();

  constructor(discord) {
    this.#discord = discord;
  }

  /** The message as it stands now. */
  latest({ id }) {
    return this.#byId.get(id);
  }

  /** A channel's messages, oldest first. */
  in(channel) {
    return [...this.#byId.values()].filter(({ channel_id }) => channel_id === channel.id);
  }

  read(id) {
    const message = this.#byId.get(id);
    if (!message) throw UNKNOWN_MESSAGE;
    if (this.#discord.channels.get(message.channel_id).isDeleted) throw UNKNOWN_CHANNEL;
    return message;
  }

  create(channel, data, { isLoading = false } = {}) {
    const { bot } = this.#discord;
    const flags = channel.forcesPrivate ? EPHEMERAL : (data.flags ?? 0) & EPHEMERAL;
    const identity = { id: this.#discord.snowflake(), channel_id: channel.id, type: 20, author: bot, flags };
    const blank = { content: '', embeds: [], components: [], attachments: [], mentions: [], mention_roles: [] };
    // Only a new message pings.
    const pinged = isLoading ? [] : (data.allowed_mentions?.users ?? []);
    if (pinged.length > 0 && this.#discord.isStrict) this.#discord.enforce(pingFaults(data));
    return this.#store({ ...identity, ...blank, pinged, application_id: bot.id, webhook_id: bot.id }, data, isLoading);
  }

  edit(id, data) {
    return this.#store({ ...this.read(id), pinged: [] }, data, false);
  }

  delete({ id }) {
    this.#byId.delete(id);
  }

  /** Resolves to the message once `test` holds for it. */
  until(message, test) {
    return this.#discord.until(message.id, () => {
      const latest = this.latest(message);
      return latest && test(latest) && latest;
    });
  }

  /** Resolves to the first message that is created in the channel from now on. */
  next(channel) {
    const known = new Set(this.in(channel).map(({ id }) => id));
    return this.#discord.until(`in ${channel.id}`, () => this.in(channel).find(({ id }) => !known.has(id)));
  }

  /** An edit keeps the earlier files, unless its `attachments` lists those that stay. */
  #attachmentsAfter(before, { attachments: listed, uploads = [] }) {
    const kept = before.attachments.filter(({ id }) => !listed || listed.some((entry) => String(entry.id) === id));
    const added = uploads.map(({ id: place, filename, type, data }) => {
      const { description } = listed?.find((entry) => String(entry.id) === place) ?? {};
      const id = this.#discord.snowflake();
      const url = `${this.#discord.url}/attachments/${id}/${filename}`;
      return Object.defineProperty({ id, filename, description, content_type: type, size: data.length, url }, 'data', {
        value: data,
      });
    });
    return [...kept, ...added];
  }

  #store(before, { uploads, ...data }, isLoading) {
    const channel = this.#discord.channels.get(before.channel_id);
    if (channel.isDeleted) throw UNKNOWN_CHANNEL;
    if (channel.isLocked) throw LOCKED_THREAD;
    if (channel.isArchived) throw ARCHIVED_THREAD;
    const flags = (before.flags & ~LOADING) | (isLoading ? LOADING : 0) | ((data.flags ?? 0) & COMPONENTS_V2);
    const attachments = this.#attachmentsAfter(before, { ...data, uploads });
    const message = { ...before, allowed_mentions: undefined, ...data, id: before.id, flags, attachments, isLoading };
    message.content ??= '';
    if (this.#discord.isStrict && !isLoading) this.#discord.enforce(messageFaults(message));
    if (this.vanishedEmoji.size > 0 && buttonsOf(message).some(({ emoji }) => this.vanishedEmoji.has(emoji?.id))) {
      throw INVALID_BODY;
    }
    this.#byId.set(message.id, message);
    this.#discord.emit(message.id);
    this.#discord.emit(`in ${channel.id}`);
    return message;
  }
}
