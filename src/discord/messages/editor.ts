import { type APIMessage, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import type { MessageRef } from '../../games/game.js';
import type { GameService } from '../../games/service.js';
import type { DiscordConnection } from '../rest/api.js';
import { type ApiResponse, type Failure, isTransient } from '../rest/response.js';
import { type Content, sendContent } from '../screens/content.js';
import { messageOf } from '../screens/parts.js';
import { accessOf } from './access.js';
import { InFlightEdits } from './in-flight-edits.js';

/** `retry` is a fault that may pass. `impossible` is one that will not, such as a deleted message. */
export type Unreached = 'retry' | 'impossible';

const NO_ROUTE: Failure = { ok: false, status: 404, code: 0, message: 'the message cannot be reached' };

/** Reads and edits messages when there is no click to answer: through a token while one lives, or else the channel. */
export class MessageEditor {
  readonly inFlight = new InFlightEdits();
  readonly #connection: () => DiscordConnection;
  readonly #service: Pick<GameService, 'clock' | 'uptime'>;

  constructor(connection: () => DiscordConnection, service: Pick<GameService, 'clock' | 'uptime'>) {
    this.#connection = connection;
    this.#service = service;
  }

  /** A message with no id yet is read as the original answer of its token's interaction. */
  async read(channelId: string, message: MessageRef): Promise<APIMessage | Unreached> {
    const response = await this.#request('get', channelId, message);
    return response.ok ? response.body : this.#classify(response);
  }

  async edit(channelId: string, message: MessageRef, content: Content): Promise<'done' | Unreached> {
    const edit = this.inFlight.begin(message.id);
    const response = await sendContent(content, (screen) =>
      this.#request('patch', channelId, message, messageOf(screen)),
    ).finally(() => this.inFlight.end(edit));
    return response.ok ? 'done' : this.#classify(response);
  }

  /** These requests have no time limit of their own, because they may have to queue behind the bot's rate limit. */
  async #request(
    method: 'get' | 'patch',
    channelId: string,
    message: MessageRef,
    body?: object,
  ): Promise<ApiResponse<APIMessage>> {
    const { api, applicationId } = this.#connection();
    const { tokens, canRead, canEdit } = accessOf(message);
    let failure = NO_ROUTE;
    for (const { value, isFollowUp } of tokens.filter(({ expiresAt }) => this.#service.clock.now() < expiresAt)) {
      const route = Routes.webhookMessage(applicationId, value, (isFollowUp && message.id) || '@original');
      const response = await api.anonymously<APIMessage>(method, route, { body });
      if (response.ok) return response;
      failure = response;
      // An earlier token helps only if the answer that belongs to this one never arrived.
      if (response.code !== RESTJSONErrorCodes.UnknownWebhook) break;
    }
    // Status 400 is about the content or an archived thread, which the channel's route would refuse too.
    if (message.id === null || failure.status === 400 || !(method === 'get' ? canRead : canEdit)) return failure;
    const response = await api.asBot<APIMessage>(method, Routes.channelMessage(channelId, message.id), { body });
    return !response.ok && isTransient(failure) ? failure : response;
  }

  async #classify(failure: Failure): Promise<Unreached> {
    if (!isTransient(failure)) return 'impossible';
    // If all of Discord is down, players cannot click either, and their clocks must not run.
    if (!(await this.#connection().api.isReachable())) this.#service.uptime.interrupt('Discord cannot be reached.');
    return 'retry';
  }
}
