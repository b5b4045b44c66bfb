import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIMessage,
  InteractionResponseType,
  MessageFlags,
  RESTJSONErrorCodes,
  type RESTPostAPIInteractionCallbackWithResponseResult,
  Routes,
} from 'discord-api-types/v10';
import { SECOND } from '../../support/time.js';
import type { DiscordApi } from '../rest/api.js';
import { type ApiResponse, type Failure, isFateUnknown } from '../rest/response.js';
import { messageOf, type Screen } from '../screens/parts.js';
import type { Interaction } from './interaction.js';

/** A private message, a public one, or the clicked one. */
export type Place = 'ephemeral' | 'post' | 'update';

/** What the person has seen so far: nothing, a "thinking" placeholder, or their click going through. */
export type Stage = 'unanswered' | 'thinking' | 'thinkingPrivately' | 'acknowledged';

export interface Delivered {
  readonly ok: true;
  /** Known for a post. */
  readonly messageId?: string;
  readonly isFollowUp?: boolean;
  readonly wasForcedPrivate?: boolean;
}

export interface Undelivered extends Failure {
  readonly mayHaveArrived?: boolean;
}

type Callback = Partial<RESTPostAPIInteractionCallbackWithResponseResult>;

const ANSWER_WITHIN_MS = 3 * SECOND;
const RETRY_PAUSES_MS = [50, 250, 700];

/** Gets one interaction's answer to Discord, by whichever route its stage leaves open. */
export class Responder {
  readonly #api: DiscordApi;
  readonly #interaction: Interaction;
  #stage: Stage;
  #giveUpAt = performance.now() + ANSWER_WITHIN_MS;

  constructor(api: DiscordApi, interaction: Interaction, stage: Stage) {
    this.#api = api;
    this.#interaction = interaction;
    this.#stage = stage;
  }

  /** Buys time. Who will see a command's answer is settled here, so it must be known. */
  async acknowledge(isPrivate: boolean): Promise<void> {
    if (this.#stage !== 'unanswered') return;
    if (this.#interaction.messageId !== null) {
      this.#stage = 'acknowledged';
      await this.#callBack({ type: InteractionResponseType.DeferredMessageUpdate });
    } else {
      this.#stage = isPrivate ? 'thinkingPrivately' : 'thinking';
      const data = isPrivate ? { flags: MessageFlags.Ephemeral } : {};
      await this.#callBack({ type: InteractionResponseType.DeferredChannelMessageWithSource, data });
    }
  }

  async send(place: Place, screen: Screen, ping?: string): Promise<Delivered | Undelivered> {
    if (this.#stage === 'unanswered') return this.#answer(place, screen, ping);
    this.#giveUpAt = performance.now() + ANSWER_WITHIN_MS;
    if (this.#stage === 'acknowledged')
      return place === 'update' ? this.rewrite(screen) : this.#followUp(place, screen, ping);
    if (place !== 'ephemeral' || this.#stage === 'thinkingPrivately') return this.rewrite(screen);
    // A public placeholder cannot turn private, and a follow-up would only fill it in.
    await this.#retrying(() => this.#api.anonymously('delete', this.#original()));
    return this.#followUp(place, screen);
  }

  /** Filling in a placeholder is an edit, and edits notify nobody. */
  get canPing(): boolean {
    return this.#stage === 'unanswered' || this.#stage === 'acknowledged';
  }

  /** Posts a further message once the answer is out. */
  add(screen: Screen, ping?: string): Promise<Delivered | Undelivered> {
    return this.#followUp('post', screen, ping);
  }

  /** Edits the answer's message. */
  async rewrite(screen: Screen): Promise<Delivered | Undelivered> {
    const body = messageOf(screen);
    return deliveryOf(
      await this.#retrying(() => this.#api.anonymously<APIMessage>('patch', this.#original(), { body })),
    );
  }

  async #answer(place: Place, screen: Screen, ping?: string): Promise<Delivered | Undelivered> {
    const type =
      place === 'update' ? InteractionResponseType.UpdateMessage : InteractionResponseType.ChannelMessageWithSource;
    const data = messageOf(screen, { isPrivate: place === 'ephemeral', ping });
    const answer = await this.#callBack({ type, data }, place === 'post' ? '?with_response=true' : '');
    if (!answer.ok || place !== 'post') return answer;
    const { interaction } = answer.body;
    return {
      ok: true,
      messageId: interaction?.response_message_id,
      wasForcedPrivate: interaction?.response_message_ephemeral,
    };
  }

  async #followUp(place: Place, screen: Screen, ping?: string): Promise<Delivered | Undelivered> {
    const route = Routes.webhook(this.#interaction.applicationId, this.#interaction.token);
    const body = messageOf(screen, { isPrivate: place === 'ephemeral', ping });
    // Unlike an answer, a follow-up that is sent twice is posted twice.
    const post = (): Promise<ApiResponse<APIMessage>> => this.#api.anonymously('post', route, { body });
    const delivery = deliveryOf(await this.#retrying(post, { isRepeatable: false }));
    return delivery.ok ? { ...delivery, isFollowUp: true } : delivery;
  }

  #callBack(body: object, query = ''): Promise<ApiResponse<Callback> | Undelivered> {
    const route = `/interactions/${this.#interaction.id}/${this.#interaction.token}/callback${query}`;
    return this.#retrying(() => this.#api.callBack(route, body));
  }

  #original(): `/${string}` {
    return Routes.webhookMessage(this.#interaction.applicationId, this.#interaction.token);
  }

  async #retrying<Body>(
    send: () => Promise<ApiResponse<Body>>,
    { isRepeatable = true } = {},
  ): Promise<ApiResponse<Body> | Undelivered> {
    let mayHaveArrived = false;
    for (let attempt = 0; ; attempt++) {
      const answer = await send();
      if (answer.ok) return answer;
      mayHaveArrived ||=
        isFateUnknown(answer) || answer.code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged;
      const pauseMs = Math.max(RETRY_PAUSES_MS[attempt] ?? Infinity, answer.retryAfterMs ?? 0);
      const mayPass = answer.status === 429 || (isRepeatable && isFateUnknown(answer));
      if (!mayPass || performance.now() + pauseMs > this.#giveUpAt) return { ...answer, mayHaveArrived };
      await sleep(pauseMs);
    }
  }
}

function deliveryOf(answer: ApiResponse<APIMessage> | Undelivered): Delivered | Undelivered {
  if (!answer.ok) return answer;
  const { id, flags = 0 } = answer.body;
  return { ok: true, messageId: id, wasForcedPrivate: (flags & MessageFlags.Ephemeral) !== 0 };
}
