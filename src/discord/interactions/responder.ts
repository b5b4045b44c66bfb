import {
  type APIMessage,
  InteractionResponseType,
  MessageFlags,
  RESTJSONErrorCodes,
  type RESTPostAPIInteractionCallbackWithResponseResult,
  Routes,
} from 'discord-api-types/v10';
import type { Clock } from '../../support/time.js';
import type { PostedMessage } from '../messages/posts.js';
import type { ReplyKind } from '../reply.js';
import { ANSWER_WITHIN_MS, type DiscordApi } from '../rest/api.js';
import { type ApiResponse, type Failure, mayHaveSucceeded } from '../rest/response.js';
import { editBody, newMessageBody, type ReadyContent } from '../screens/content.js';
import type { Incoming } from './interaction.js';

/** What Discord has been sent so far: nothing, a public or private "thinking…" placeholder, or a deferred update. */
export type ResponseState = 'unanswered' | 'thinking' | 'thinkingPrivately' | 'updateDeferred';

interface Undelivered extends Failure {
  /** One of the attempts may have been carried out, although none was confirmed. */
  readonly mayHaveArrived?: boolean;
}

/** How an answer fared. `message` is known if the answer was a new message. */
export type Delivery =
  { readonly ok: true; readonly message?: PostedMessage; readonly hadEmojiFault?: boolean } | Undelivered;

type CallbackResult = Partial<RESTPostAPIInteractionCallbackWithResponseResult>;

/** Asks Discord for the id of the message that a response creates. */
const WITH_RESPONSE = new URLSearchParams({ with_response: 'true' });

const RETRY_PAUSES_MS = [50, 250, 700];

/** Gets one interaction's answer to Discord: as the first response or, after a deferral, as an edit or a follow-up. */
export class Responder {
  readonly #api: DiscordApi;
  readonly #clock: Clock;
  readonly #interaction: Incoming;
  #state: ResponseState;
  #isSending = false;
  #deferral: Promise<unknown> | undefined;
  #deletion: Promise<unknown> | undefined;
  #giveUpAt: number;

  constructor(api: DiscordApi, clock: Clock, interaction: Incoming, state: ResponseState) {
    this.#api = api;
    this.#clock = clock;
    this.#interaction = interaction;
    this.#state = state;
    this.#giveUpAt = clock.now() + ANSWER_WITHIN_MS;
  }

  /** Asks Discord for more time, unless the answer is on its way. For a command, this fixes who will see the answer. */
  defer(isPrivate: boolean): void {
    if (this.#state !== 'unanswered' || this.#isSending) return;
    if (this.#interaction.messageId !== null) {
      this.#state = 'updateDeferred';
      this.#deferral = this.#callBack({ type: InteractionResponseType.DeferredMessageUpdate });
    } else {
      this.#state = isPrivate ? 'thinkingPrivately' : 'thinking';
      const data = isPrivate ? { flags: MessageFlags.Ephemeral } : {};
      this.#deferral = this.#callBack({ type: InteractionResponseType.DeferredChannelMessageWithSource, data });
    }
  }

  send(kind: ReplyKind, content: ReadyContent): Promise<Delivery> {
    return this.#state === 'unanswered' ? this.#respond(kind, content) : this.#completeDeferral(kind, content);
  }

  /** Filling in a placeholder is an edit, and an edit notifies nobody. */
  get canPing(): boolean {
    return this.#state === 'unanswered' || this.#state === 'updateDeferred';
  }

  async editOriginal(content: ReadyContent): Promise<Delivery> {
    const options = { body: editBody(content), files: content.files };
    return deliveryOf(await this.#retry(() => this.#api.anonymously<APIMessage>('patch', this.#original, options)));
  }

  /** Posts a further message. Unlike a first response, a follow-up that is sent twice is posted twice. */
  async followUp(kind: ReplyKind, content: ReadyContent): Promise<Delivery> {
    const route = Routes.webhook(this.#interaction.applicationId, this.#interaction.token);
    const options = { body: newMessageBody(content, kind === 'ephemeral'), files: content.files };
    const post = (): Promise<ApiResponse<APIMessage>> => this.#api.anonymously('post', route, options);
    return deliveryOf(await this.#retry(post, { isRepeatable: false }), true);
  }

  async #respond(kind: ReplyKind, content: ReadyContent): Promise<Delivery> {
    const { UpdateMessage, ChannelMessageWithSource } = InteractionResponseType;
    const type = kind === 'update' ? UpdateMessage : ChannelMessageWithSource;
    const data = kind === 'update' ? editBody(content) : newMessageBody(content, kind === 'ephemeral');
    this.#isSending = true;
    const response = await this.#callBack({ type, data }, kind === 'update' ? undefined : WITH_RESPONSE, content.files);
    this.#isSending = false;
    if (!response.ok) return response;
    const { response_message_id: id, response_message_ephemeral: isPrivate = false } = response.body.interaction ?? {};
    return { ok: true, message: id === undefined ? undefined : { id, isPrivate } };
  }

  async #completeDeferral(kind: ReplyKind, content: ReadyContent): Promise<Delivery> {
    await this.#deferral;
    this.#giveUpAt = this.#clock.now() + ANSWER_WITHIN_MS;
    if (this.#state === 'updateDeferred') {
      return kind === 'update' ? this.editOriginal(content) : this.followUp(kind, content);
    }
    if (kind !== 'ephemeral' || this.#state === 'thinkingPrivately') return this.editOriginal(content);
    // A public placeholder cannot turn private, and a follow-up would only fill it in, so it is deleted first.
    this.#deletion ??= this.#retry(() => this.#api.anonymously('delete', this.#original));
    await this.#deletion;
    return this.followUp(kind, content);
  }

  #callBack(
    body: object,
    query?: URLSearchParams,
    files?: ReadyContent['files'],
  ): Promise<ApiResponse<CallbackResult> | Undelivered> {
    const route = Routes.interactionCallback(this.#interaction.id, this.#interaction.token);
    return this.#retry(() => this.#api.callBack(route, { body, query, files }));
  }

  get #original(): `/${string}` {
    return Routes.webhookMessage(this.#interaction.applicationId, this.#interaction.token);
  }

  /** Tries again for as long as the person is still waiting. Anything later is left to the outbox. */
  async #retry<Body>(
    send: () => Promise<ApiResponse<Body>>,
    { isRepeatable = true } = {},
  ): Promise<ApiResponse<Body> | Undelivered> {
    let mayHaveArrived = false;
    for (let attempt = 0; ; attempt++) {
      const response = await send();
      if (response.ok) return response;
      mayHaveArrived ||=
        mayHaveSucceeded(response) || response.code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged;
      const pauseMs = Math.max(RETRY_PAUSES_MS[attempt] ?? Infinity, response.retryAfterMs ?? 0);
      const mayPass = (response.status === 429 && !response.isBlocked) || (isRepeatable && mayHaveSucceeded(response));
      if (!mayPass || this.#clock.now() + pauseMs > this.#giveUpAt) return { ...response, mayHaveArrived };
      await this.#clock.sleep(pauseMs);
    }
  }
}

function deliveryOf(response: ApiResponse<APIMessage> | Undelivered, isFollowUp?: boolean): Delivery {
  if (!response.ok) return response;
  const { id, flags = 0 } = response.body;
  return { ok: true, message: { id, isPrivate: (flags & MessageFlags.Ephemeral) !== 0, isFollowUp } };
}
