// Makes the requests that answer no click: through an interaction's token while one lives, or else through the channel.
// A fault that may pass is thrown as `TryLater`. One that will not, such as a deleted message, is returned.

import { createHash } from 'node:crypto';
import { type APIChannel, type APIMessage, ChannelType, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import type { InteractionToken, MessageRef } from '../../games/game.js';
import type { GameService } from '../../games/service.js';
import { timedCache } from '../../support/cache.js';
import { TryLater } from '../../support/errors.js';
import { MINUTE } from '../../support/time.js';
import type { Incoming } from '../interactions/interaction.js';
import type { DiscordConnection, Method } from '../rest/api.js';
import { type ApiResponse, describeFailure, describeOutage, type Failure, isTransient } from '../rest/response.js';
import { type Content, editBody, keepingMentions, type MadeFile, newMessageBody } from '../screens/content.js';
import { accessOf, channelAccess } from './access.js';
import { Fallbacks } from './fallbacks.js';

/** A new message that no interaction asked for. */
interface NewMessage extends Content {
  readonly channelId: string;
  /** For a few minutes, Discord answers a second channel message with the same key by returning the first. */
  readonly key: string;
}

/** The two ways to make one request. The first is free of permissions and of the bot's rate limit. */
interface Routing {
  readonly channelId: string;
  readonly tokens?: readonly InteractionToken[];
  readonly byToken?: (applicationId: string, token: InteractionToken) => `/${string}`;
  /** The route for the bot's own token, or `false` if the bot's permissions rule that out. */
  readonly byChannel: `/${string}` | false;
  /** The fields of the body that only that route takes. */
  readonly channelOnly?: object;
  readonly query?: URLSearchParams;
}

type Sent<Body> = { readonly ok: true; readonly body: Body; readonly token?: InteractionToken } | Failure;

const NO_ROUTE: Failure = { ok: false, status: 404, code: 0, message: 'there is no way to make this request' };

/** After Discord has refused access to a channel, the bot does not ask again for this long. */
const NO_ACCESS_MS = MINUTE;

const CLOSED_CHANNEL = [
  RESTJSONErrorCodes.UnknownChannel,
  RESTJSONErrorCodes.MissingAccess,
  RESTJSONErrorCodes.ThreadLocked,
];

export class MessageClient {
  readonly inFlight = new InFlightEdits();
  readonly fallbacks: Fallbacks;
  readonly #connection: () => DiscordConnection;
  readonly #service: Pick<GameService, 'clock' | 'uptime'>;
  /** Discord's refusal, for each channel to which it has lately refused access. */
  readonly #refusals;

  constructor(connection: () => DiscordConnection, service: Pick<GameService, 'clock' | 'uptime'>) {
    this.#connection = connection;
    this.#service = service;
    this.fallbacks = new Fallbacks(service.clock);
    this.#refusals = timedCache<Failure>(service.clock, NO_ACCESS_MS);
  }

  /** A message with no id yet is read as the original answer of its token's interaction. */
  async read(channelId: string, message: MessageRef): Promise<Sent<APIMessage>> {
    return this.#request('get', routingTo(channelId, message, accessOf(message).canRead));
  }

  /** The first hundred messages that were posted after the time of an id. This needs Read Message History. */
  async readAfter(channelId: string, after: string): Promise<APIMessage[]> {
    const query = new URLSearchParams({ after, limit: '100' });
    const routing = { channelId, byChannel: Routes.channelMessages(channelId), query };
    const response = await this.#request<APIMessage[]>('get', routing);
    return response.ok ? response.body : [];
  }

  async edit(channelId: string, message: MessageRef, content: Content): Promise<Sent<unknown>> {
    const { canEdit, canAttach } = accessOf(message);
    const routing = routingTo(channelId, message, canEdit);
    const edit = this.inFlight.begin(message.id);
    try {
      return await this.fallbacks.send(content, { channelId, canAttach }, (ready) =>
        this.#request('patch', routing, editBody(ready), ready.files),
      );
    } finally {
      this.inFlight.end(edit);
    }
  }

  async delete(channelId: string, message: MessageRef): Promise<void> {
    await this.#request('delete', routingTo(channelId, message, accessOf(message).canEdit));
  }

  /**
   * Posts a message: as a follow-up if `access` has a live token, and otherwise to the channel. Without `access`, the
   * caller must know that the bot may post there. The result can be given to `edit` and `delete`.
   */
  async post(message: NewMessage, access = channelAccess(false)): Promise<ApiResponse<MessageRef & { id: string }>> {
    const { channelId, key } = message;
    const routing: Routing = {
      channelId,
      tokens: access.tokens,
      byToken: (applicationId, { value }) => Routes.webhook(applicationId, value),
      byChannel: access.canPost && Routes.channelMessages(channelId),
      channelOnly: { nonce: createHash('sha256').update(key).digest('base64url').slice(0, 25), enforce_nonce: true },
    };
    const response = await this.fallbacks.send(message, { channelId, canAttach: access.canAttach }, (ready) =>
      this.#request<APIMessage>('post', routing, newMessageBody(ready), ready.files),
    );
    if (!response.ok) return response;
    const tokens = response.token ? [{ ...response.token, isFollowUp: true }] : [];
    return { ok: true, body: { id: response.body.id, access: { ...access, tokens } } };
  }

  /** Posts to a channel that a server has chosen. Discord is asked even if it refused a moment ago. */
  announce(message: NewMessage, canAttach?: boolean): Promise<ApiResponse<MessageRef & { id: string }>> {
    this.#refusals.delete(message.channelId);
    return this.post(message, channelAccess(false, canAttach));
  }

  /** Resolves to the new thread's id. It takes the id of its message, so doing this twice is harmless. */
  async openThreadOn(channelId: string, messageId: string, name: string): Promise<string | undefined> {
    const response = await this.#request(
      'post',
      { channelId, byChannel: Routes.threads(channelId, messageId) },
      { name },
    );
    return response.ok || response.code === RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage ? messageId : undefined;
  }

  /** Opens a public thread for a person, and resolves to its id. Discord cannot tell a retry from a second thread. */
  async openThreadFor({ channelId, channelType, userId }: Incoming, name: string): Promise<string | undefined> {
    const { api } = this.#connection();
    const type =
      channelType === ChannelType.GuildAnnouncement ? ChannelType.AnnouncementThread : ChannelType.PublicThread;
    const options = { body: { name, type }, isRepeatable: false };
    const thread = await api.asBot<APIChannel>('post', Routes.threads(channelId), options);
    if (!thread.ok) return undefined;
    // If this fails, the person can still follow the link to the thread.
    await api.asBot('put', Routes.threadMembers(thread.body.id, userId));
    return thread.body.id;
  }

  /** A message in an archived thread cannot be edited. Resolves to whether the thread is open again. */
  async reopenThread(channelId: string): Promise<boolean> {
    return (await this.#request('patch', { channelId, byChannel: Routes.channel(channelId) }, { archived: false })).ok;
  }

  /** Whether the channel was deleted, the thread was locked, or the bot has lost the access that `message` records. */
  async isClosed(channelId: string, message: MessageRef, userIds: readonly string[]): Promise<boolean> {
    const { canEdit, canRead, isInThread } = accessOf(message);
    // Without access to the channel, only a token can ask. An edit that changes nothing tells of a lock too.
    if (!canEdit) {
      const routing = routingTo(channelId, message, false);
      return saysClosed(
        await (isInThread ? this.#request('patch', routing, keepingMentions(userIds)) : this.#request('get', routing)),
      );
    }
    this.#refusals.delete(channelId);
    const channel = await this.#request<APIChannel>('get', { channelId, byChannel: Routes.channel(channelId) });
    if (!channel.ok) return saysClosed(channel);
    if ('thread_metadata' in channel.body) return channel.body.thread_metadata?.locked === true;
    // A voice channel can be seen without Connect, but its chat cannot.
    const isVoice = channel.body.type === ChannelType.GuildVoice || channel.body.type === ChannelType.GuildStageVoice;
    return isVoice && saysClosed(await this.read(channelId, { id: message.id, access: channelAccess(canRead) }));
  }

  async #request<Body>(method: Method, routing: Routing, body?: object, files?: MadeFile[]): Promise<Sent<Body>> {
    const response = await this.#tryEachRoute<Body>(method, routing, body, files);
    if (response.ok || !isTransient(response)) return response;
    if (response.status === 429 && !response.isBlocked) throw new TryLater(response.message, response.retryAfterMs);
    // If all of Discord is out of reach, players cannot click either, and their clocks must not run.
    const outage = await this.#connection().api.findOutage();
    if (outage) this.#service.uptime.interrupt(describeOutage(outage));
    throw new TryLater(describeFailure(response));
  }

  /** These requests have no time limit of their own, because they may have to queue behind the bot's rate limit. */
  async #tryEachRoute<Body>(method: Method, routing: Routing, body?: object, files?: MadeFile[]): Promise<Sent<Body>> {
    const { api, applicationId } = this.#connection();
    const { channelId, tokens = [], byToken, byChannel, channelOnly, query } = routing;
    let failure = NO_ROUTE;
    for (const token of tokens) {
      if (!byToken || this.#service.clock.now() >= token.expiresAt) continue;
      const response = await api.anonymously<Body>(method, byToken(applicationId, token), { body, files });
      if (response.ok) return { ...response, token };
      failure = response;
      // An earlier token helps only if the answer that belongs to this one never arrived.
      if (response.code !== RESTJSONErrorCodes.UnknownWebhook) break;
    }

    // A post that may have arrived is not repeated in the channel. Any other request that got status 400 would get it
    // there too, for its content or an archived thread. A post does go on, since it reopens such a thread.
    const isFinal = method === 'post' ? isTransient(failure) : failure.status === 400;
    if (isFinal || !byChannel) return failure;
    const known = this.#refusals.get(channelId);
    const response =
      known ?? (await api.asBot<Body>(method, byChannel, { body: body && { ...body, ...channelOnly }, query, files }));
    if (response.ok) return response;
    if (!known && response.code === RESTJSONErrorCodes.MissingAccess) this.#refusals.set(channelId, response);
    return isTransient(failure) ? failure : response;
  }
}

const saysClosed = (response: Sent<unknown>): boolean => !response.ok && CLOSED_CHANNEL.includes(response.code);

const routingTo = (channelId: string, message: MessageRef, isAllowed: boolean): Routing => ({
  channelId,
  tokens: accessOf(message).tokens,
  byToken: (applicationId, { value, isFollowUp }) =>
    Routes.webhookMessage(applicationId, value, (isFollowUp && message.id) || '@original'),
  byChannel: isAllowed && message.id !== null && Routes.channelMessage(channelId, message.id),
});

/** An edit of a message that has been sent to Discord and not yet confirmed. */
interface InFlightEdit {
  readonly messageId: string | null;
  /** The number of moves that it shows, if no other edit in flight shows as many. */
  readonly uniquePly: number | undefined;
  /** A later edit of the same message was sent meanwhile, so Discord may have applied the two in either order. */
  wasOverlapped: boolean;
}

/** Notices when two edits of one message are on their way to Discord at once. */
class InFlightEdits {
  /** The latest edit of each message. */
  readonly #latest = new Map<string | null, InFlightEdit>();

  /** `move` is given if the edit shows a move: how many moves the clicked board had, and how many the new one has. */
  begin(messageId: string | null, move?: { readonly fromPly: number; readonly toPly: number }): InFlightEdit {
    const earlier = this.#latest.get(messageId);
    // A quick player's click can reach the bot before Discord's confirmation of the board that was clicked. The click
    // proves that this board has been applied, so the two edits cannot arrive out of order.
    const isInOrder = !earlier || (move !== undefined && earlier.uniquePly === move.fromPly);
    if (!isInOrder) earlier.wasOverlapped = true;

    const edit = { messageId, uniquePly: isInOrder ? move?.toPly : undefined, wasOverlapped: false };
    this.#latest.set(messageId, edit);
    return edit;
  }

  end(edit: InFlightEdit): void {
    if (this.#latest.get(edit.messageId) === edit) this.#latest.delete(edit.messageId);
  }
}
