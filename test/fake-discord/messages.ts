import { ARCHIVED_THREAD, INVALID_BODY, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE } from './errors.js';
import { messageFaults } from './limits.js';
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
    return this.#store({ ...identity, ...blank, application_id: bot.id, webhook_id: bot.id }, data, isLoading);
  }

  edit(id, data) {
    return this.#store(this.read(id), data, false);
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

  #store(before, data, isLoading) {
    const channel = this.#discord.channels.get(before.channel_id);
    if (channel.isDeleted) throw UNKNOWN_CHANNEL;
    if (channel.isArchived) throw ARCHIVED_THREAD;
    const flags = (before.flags & ~LOADING) | (isLoading ? LOADING : 0) | ((data.flags ?? 0) & COMPONENTS_V2);
    const message = { ...before, allowed_mentions: undefined, ...data, id: before.id, flags, isLoading };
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
