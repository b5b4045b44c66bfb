import {
  ALREADY_ACKNOWLEDGED,
  EXPIRED_TOKEN,
  UNKNOWN_INTERACTION,
  UNKNOWN_MESSAGE,
  UNKNOWN_WEBHOOK,
} from './errors.js';
import { EPHEMERAL, isPrivate } from './view.js';

export const DEADLINE_MS = 3000;
export const TOKEN_LIFE_MS = 15 * 60_000;

const [POST, DEFER_POST, DEFER_UPDATE, UPDATE] = [4, 5, 6, 7];

/** One command or click, and what its token allows. */
export class Interaction {
  /** The types of the callbacks that Discord was sent for it, taken or not. */
  callbacks = [];
  /** The type of the callback that Discord took. */
  answerType = undefined;
  followUps = [];
  /** The last message that was posted or drawn in answer, as it was then. */
  shown = undefined;
  #discord;
  #originalId;

  constructor(discord, channel, payload) {
    this.#discord = discord;
    this.channel = channel;
    this.payload = payload;
    this.createdAt = discord.now();
  }

  /** Resolves to the message that answers it, or to `undefined` if there is none in time. */
  async reply() {
    if (this.handled) return this.handled.then(() => this.shown);
    const patience = this.createdAt + DEADLINE_MS - this.#discord.now();
    if (!(await this.#discord.until(this.payload.token, () => this.answerType, patience))) return undefined;
    return this.#discord.until(this.payload.token, () => this.shown, 30_000);
  }

  callBack({ type, data = {} }) {
    this.callbacks.push(type);
    if (this.answerType) throw ALREADY_ACKNOWLEDGED;
    if (this.#discord.now() - this.createdAt > DEADLINE_MS) throw UNKNOWN_INTERACTION;
    const message = this.#apply(type, data);
    this.answerType = type;
    this.#originalId = message.id;
    this.#show(type === POST || type === UPDATE ? message : undefined);
    const response = { response_message_id: message.id, response_message_ephemeral: isPrivate(message) };
    return { interaction: { id: this.payload.id, type: this.payload.type, ...response }, resource: { type, message } };
  }

  webhook(method, messageId, data) {
    const { messages } = this.#discord;
    if (!this.answerType) throw UNKNOWN_WEBHOOK;
    if (this.#discord.now() - this.createdAt > TOKEN_LIFE_MS) throw EXPIRED_TOKEN;
    if (method === 'POST') return this.#followUp(data);
    const id = messageId === '@original' ? this.#originalId : messageId;
    if (id !== this.#originalId && !this.followUps.some((message) => message.id === id)) throw UNKNOWN_MESSAGE;
    if (method === 'GET') return messages.read(id);
    return method === 'DELETE' ? messages.delete(messages.read(id)) : this.#show(messages.edit(id, data));
  }

  #apply(type, data) {
    const { messages } = this.#discord;
    const clicked = this.payload.message;
    if (type === POST) return messages.create(this.channel, data);
    if (type === DEFER_POST) {
      if (data.flags & ~EPHEMERAL) this.#discord.enforce(['a deferred reply takes only the ephemeral flag']);
      return messages.create(this.channel, data, { isLoading: true });
    }
    if (clicked && type === DEFER_UPDATE) return clicked;
    if (clicked && type === UPDATE) return messages.edit(clicked.id, data);
    return this.#discord.enforce([`callback type ${type} cannot answer this interaction`]);
  }

  #followUp(data) {
    const { messages } = this.#discord;
    // The first follow-up to a placeholder only fills it in, and cannot change who sees it.
    if (messages.latest({ id: this.#originalId })?.isLoading) return this.#show(messages.edit(this.#originalId, data));
    this.followUps.push(messages.create(this.channel, data));
    return this.#show(this.followUps.at(-1));
  }

  #show(message) {
    this.shown = message;
    this.#discord.emit(this.payload.token);
    return message;
  }
}
