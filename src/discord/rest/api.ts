import {
  type APIRequest,
  REST,
  RESTEvents,
  type RequestData,
  type ResponseLike,
  type RouteLike,
} from '@discordjs/rest';
import { RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import pLimit from 'p-limit';
import { type Clock, MINUTE, SECOND, SYSTEM_CLOCK } from '../../support/time.js';
import { Ban, rateLimitOf } from './ban.js';
import { postCallback } from './callbacks.js';
import { type ApiResponse, type Failure, failureOf, mayHaveSucceeded } from './response.js';

export type Method = 'get' | 'post' | 'patch' | 'delete';

type RequestOptions = Pick<RequestData, 'body' | 'query'>;

/** What the bot needs to make requests, once it has logged in. */
export interface DiscordConnection {
  readonly api: DiscordApi;
  readonly applicationId: string;
}

/** The part of `REST` that the bot uses. A host may supply it from any copy of discord.js. */
export type BotRest = Pick<REST, Method | 'agent' | 'options' | 'on' | 'off'>;

/** `REST` waits out a rate limit by itself and tells nobody. A longer wait than this is reported as a failure instead. */
const MAX_SILENT_WAIT_MS = 10 * SECOND;

/**
 * Each answer in flight needs a socket, and a new socket a TLS handshake, so in a burst the rest wait for a free one. At
 * a round trip of 100 ms, this many carry 2,560 answers a second.
 */
const MAX_ANSWERS_AT_ONCE = 256;

/** Discord takes the first response to an interaction for this long. */
export const ANSWER_WITHIN_MS = 3 * SECOND;

/** Has the status and the code with which Discord refuses a late answer, so that callers treat both alike. */
const TOO_LATE: Failure = {
  ok: false,
  status: 404,
  code: RESTJSONErrorCodes.UnknownInteraction,
  message: 'not sent, because it waited too long behind other answers',
};

/** Discord's REST API, with failures as values. */
export class DiscordApi {
  readonly #bot: BotRest;
  readonly #tokenless: REST;
  readonly #ban: Ban;
  readonly #clock: Clock;
  readonly #onFailure: (failure: Failure) => void;
  /** For each request in progress, by its signal, the function that gives it up. */
  readonly #giveUp = new Map<AbortSignal | undefined, (failure: Failure) => void>();
  readonly #inTurn = pLimit(MAX_ANSWERS_AT_ONCE);
  #probe: Promise<Failure | undefined> | undefined;

  constructor(bot: BotRest, onFailure: (failure: Failure) => void = () => undefined, clock: Clock = SYSTEM_CLOCK) {
    this.#bot = bot;
    this.#ban = new Ban(clock);
    this.#clock = clock;
    this.#onFailure = onFailure;
    // Routes with an interaction's token are exempt from the bot's rate limit, so they get a client without a queue.
    // It makes no retries, because only the caller knows whether a retry would still be in time.
    this.#tokenless = new REST({
      api: bot.options.api,
      agent: bot.agent,
      retries: 0,
      timeout: 5 * SECOND,
      rejectOnRateLimit: () => true,
      globalRequestsPerSecond: Infinity,
      handlerSweepInterval: MINUTE,
    });
    for (const rest of [bot, this.#tokenless]) rest.on(RESTEvents.Response, this.#onResponse);
  }

  /** Requests a route that needs the bot's token. During a ban it fails without asking. */
  async asBot<Body>(method: Method, route: RouteLike, options: RequestOptions = {}): Promise<ApiResponse<Body>> {
    return this.#ban.failure ?? this.#send(this.#bot, method, route, options);
  }

  /** Requests a route that carries an interaction's token, or needs none. */
  anonymously<Body>(method: Method, route: RouteLike, options: RequestOptions = {}): Promise<ApiResponse<Body>> {
    return this.#send(this.#tokenless, method, route, options);
  }

  /** Sends the first response to an interaction. It is sent during a ban too, since the ban may have ended early. */
  async callBack<Body>(route: string, body: object): Promise<ApiResponse<Body>> {
    const expiresAt = this.#clock.now() + ANSWER_WITHIN_MS;
    // Expired answers leave the queue unsent. Otherwise it would grow for as long as an overload lasts.
    const post = async (): Promise<ApiResponse<Body>> =>
      this.#clock.now() > expiresAt ? TOO_LATE : postCallback<Body>(this.#bot, route, body);
    return this.#note(await this.#inTurn(post));
  }

  /** Resolves to the reason why Discord's API cannot be used at all, if there is one. Callers share one request. */
  async findOutage(): Promise<Failure | undefined> {
    if (this.#ban.failure) return this.#ban.failure;
    this.#probe ??= this.anonymously('get', Routes.gateway()).then((response) => {
      this.#probe = undefined;
      return !response.ok && (mayHaveSucceeded(response) || response.isBan) ? response : undefined;
    });
    return this.#probe;
  }

  close(): void {
    this.#bot.off(RESTEvents.Response, this.#onResponse);
    this.#tokenless.clearHandlerSweeper();
    this.#tokenless.clearHashSweeper();
  }

  async #send<Body>(
    rest: BotRest,
    method: Method,
    route: RouteLike,
    options: RequestOptions,
  ): Promise<ApiResponse<Body>> {
    const controller = new AbortController();
    const { signal } = controller;
    const response = await new Promise<ApiResponse<Body>>((resolve) => {
      this.#giveUp.set(signal, resolve);
      const request = rest[method](route, { ...options, signal, auth: rest === this.#bot });
      request.then((body) => resolve({ ok: true, body: body as Body })).catch((error) => resolve(failureOf(error)));
    });
    this.#giveUp.delete(signal);
    // If the request was given up, `REST` is still about to repeat it.
    if (!response.ok) controller.abort();
    return this.#note(response);
  }

  /** Left alone, `REST` would answer a ban with 50 more requests a second, or wait in silence for hours. */
  readonly #onResponse = ({ data }: APIRequest, { status, headers }: ResponseLike): void => {
    if (status !== 429) return;
    const failure = rateLimitOf((name) => headers.get(name));
    if (failure.isBan) for (const giveUp of this.#giveUp.values()) giveUp(failure);
    else if ((failure.retryAfterMs ?? 0) > MAX_SILENT_WAIT_MS) this.#giveUp.get(data.signal)?.(failure);
  };

  #note<Body>(response: ApiResponse<Body>): ApiResponse<Body> {
    if (response.ok) {
      this.#ban.end();
      return response;
    }
    this.#onFailure(response);
    if (response.isBan) this.#ban.begin(response);
    return (response.isBan && this.#ban.failure) || response;
  }
}
