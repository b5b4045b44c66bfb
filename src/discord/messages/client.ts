import { createHash } from 'node:crypto';
import { type APIChannel, type APIMessage, ChannelType, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import type { MessageRef } from '../../games/game.js';
import type { GameService } from '../../games/service.js';
import { timedCache } from '../../support/cache.js';
import { MINUTE } from '../../support/time.js';
import type { DiscordConnection, Method } from '../rest/api.js';
import { type ApiResponse, describeOutage, type Failure, isTransient } from '../rest/response.js';
import { type Content, sendContent } from '../screens/content.js';
import { messageOf } from '../screens/parts.js';
import { accessOf, type InteractionToken } from './access.js';
import { InFlightEdits } from './in-flight-edits.js';

/** `retry` is a fault that may pass. `impossible` is one that will not, such as a deleted message. */
export type Unreached = 'retry' | 'impossible';

/** A new message that no interaction asked for. */
export interface NewMessage extends Content {
  readonly channelId: string;
  /** For a few minutes, Discord answers a second channel message with the same key by returning the first. */
  readonly key: string;
  /** The people whom the message may ping. */
  readonly ping?: readonly string[];
}

/** The two ways to make one request. The first is free of permissions and of the bot's rate limit. */
interface Routing {
  readonly channelId: string;
  readonly tokens?: readonly InteractionToken[];
  readonly byToken?: (applicationId: string, token: InteractionToken) => `/${string}`;
  /** The route for the bot's own token, or `false` if the bot's permissions rule that out. */
  readonly byChannel: `/${string}` | false;
  readonly query?: URLSearchParams;
}

type Sent<Body> = { readonly ok: true; readonly body: Body; readonly token?: InteractionToken } | Failure;

const NO_ROUTE: Failure = { ok: false, status: 404, code: 0, message: 'there is no way to make this request' };

/** After Discord has refused access to a channel, the bot does not ask again for this long. */
const NO_ACCESS_MS = MINUTE;

/** Makes the requests that answer no click: through an interaction's token while one lives, or else the channel. */
export class MessageClient {
  readonly inFlight = new InFlightEdits();
  readonly #connection: () => DiscordConnection;
  readonly #service: Pick<GameService, 'clock' | 'uptime'>;
  readonly #closedChannels;

  constructor(connection: () => DiscordConnection, service: Pick<GameService, 'clock' | 'uptime'>) {
    this.#connection = connection;
    this.#service = service;
    this.#closedChannels = timedCache<true>(service.clock, NO_ACCESS_MS);
  }

  /** A message with no id yet is read as the original answer of its token's interaction. */
  async read(channelId: string, message: MessageRef): Promise<APIMessage | Unreached> {
    const response = await this.#request<APIMessage>('get', routingTo(channelId, message, accessOf(message).canRead));
    return response.ok ? response.body : this.#classify(response);
  }

  /** The first hundred messages that were posted after the time of an id. This needs Read Message History. */
  async readAfter(channelId: string, after: string): Promise<APIMessage[] | Unreached> {
    const query = new URLSearchParams({ after, limit: '100' });
    const routing = { channelId, byChannel: Routes.channelMessages(channelId), query };
    const response = await this.#request<APIMessage[]>('get', routing);
    return response.ok ? response.body : this.#classify(response);
  }

  async edit(channelId: string, message: MessageRef, content: Content): Promise<'done' | Unreached> {
    const routing = routingTo(channelId, message, accessOf(message).canEdit);
    const edit = this.inFlight.begin(message.id);
    const response = await sendContent(content, (screen) => this.#request('patch', routing, messageOf(screen)));
    this.inFlight.end(edit);
    return response.ok ? 'done' : this.#classify(response);
  }

  async delete(channelId: string, message: MessageRef): Promise<'done' | Unreached> {
    const response = await this.#request('delete', routingTo(channelId, message, accessOf(message).canEdit));
    return response.ok ? 'done' : this.#classify(response);
  }

  /**
   * Posts a message: as a follow-up if `beside` has a live token, and otherwise to the channel. Without `beside`, the
   * caller must know that the bot may post there. The result can be given to `edit` and `delete`.
   */
  async post(message: NewMessage, beside?: MessageRef): Promise<MessageRef | Unreached> {
    const posted = await this.#post(message, beside);
    return 'ok' in posted ? this.#classify(posted) : posted;
  }

  /**
   * Posts to a channel that a server has chosen. Discord is asked even if it refused a moment ago, and its refusal is
   * returned, so the caller must remember it.
   */
  async announce(message: NewMessage): Promise<'done' | 'retry' | Failure> {
    this.#closedChannels.delete(message.channelId);
    const posted = await this.#post(message);
    if (!('ok' in posted)) return 'done';
    return (await this.#classify(posted)) === 'retry' ? 'retry' : posted;
  }

  async #post(message: NewMessage, beside?: MessageRef): Promise<MessageRef | Failure> {
    const { channelId, key, ping } = message;
    const access = beside ? accessOf(beside) : { tokens: [], canRead: false, canEdit: true, canPost: true };
    const routing: Routing = {
      channelId,
      tokens: access.tokens,
      byToken: (applicationId, { value }) => Routes.webhook(applicationId, value),
      byChannel: access.canPost && Routes.channelMessages(channelId),
    };
    const once = { nonce: createHash('sha256').update(key).digest('base64url').slice(0, 25), enforce_nonce: true };
    const response = await sendContent(message, (screen) =>
      this.#request<APIMessage>('post', routing, messageOf(screen, { ping }), once),
    );
    if (!response.ok) return response;
    const tokens = response.token ? [{ ...response.token, isFollowUp: true }] : [];
    return { id: response.body.id, access: { ...access, tokens } };
  }

  /** Opens a public thread. One that is opened on a message takes that message's id, so doing it twice is harmless. */
  async openThread(channelId: string, name: string, messageId?: string): Promise<{ id: string } | Unreached> {
    const body = messageId ? { name } : { name, type: ChannelType.PublicThread };
    const response = await this.#request<APIChannel>(
      'post',
      { channelId, byChannel: Routes.threads(channelId, messageId) },
      body,
    );
    if (response.ok) return response.body;
    return messageId && response.code === RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage
      ? { id: messageId }
      : this.#classify(response);
  }

  /** These requests have no time limit of their own, because they may have to queue behind the bot's rate limit. */
  async #request<Body>(method: Method, routing: Routing, body?: object, channelOnly?: object): Promise<Sent<Body>> {
    const { api, applicationId } = this.#connection();
    const { channelId, tokens = [], byToken, byChannel } = routing;
    let failure = NO_ROUTE;
    for (const token of tokens) {
      if (!byToken || this.#service.clock.now() >= token.expiresAt) continue;
      const response = await api.anonymously<Body>(method, byToken(applicationId, token), { body });
      if (response.ok) return { ...response, token };
      failure = response;
      // An earlier token helps only if the answer that belongs to this one never arrived.
      if (response.code !== RESTJSONErrorCodes.UnknownWebhook) break;
    }
    // A post that may have arrived is not repeated in the channel. Any other request that got status 400 would get it
    // there too, for its content or an archived thread. A post does go on, since it reopens such a thread.
    const isFinal = method === 'post' ? isTransient(failure) : failure.status === 400;
    if (isFinal || !byChannel || this.#closedChannels.has(channelId)) return failure;

    const response: ApiResponse<Body> = await api.asBot(method, byChannel, {
      body: body && { ...body, ...channelOnly },
      query: routing.query,
    });
    if (!response.ok && response.code === RESTJSONErrorCodes.MissingAccess) this.#closedChannels.set(channelId, true);
    return !response.ok && isTransient(failure) ? failure : response;
  }

  async #classify(failure: Failure): Promise<Unreached> {
    if (!isTransient(failure)) return 'impossible';
    // If all of Discord is out of reach, players cannot click either, and their clocks must not run.
    const outage = await this.#connection().api.findOutage();
    if (outage) this.#service.uptime.interrupt(describeOutage(outage));
    return 'retry';
  }
}

const routingTo = (channelId: string, message: MessageRef, isAllowed: boolean): Routing => ({
  channelId,
  tokens: accessOf(message).tokens,
  byToken: (applicationId, { value, isFollowUp }) =>
    Routes.webhookMessage(applicationId, value, (isFollowUp && message.id) || '@original'),
  byChannel: isAllowed && message.id !== null && Routes.channelMessage(channelId, message.id),
});
