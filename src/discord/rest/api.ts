import { REST, type RequestData, type RouteLike } from '@discordjs/rest';
import { Routes } from 'discord-api-types/v10';
import { MINUTE, SECOND } from '../../support/time.js';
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
export type BotRest = Pick<REST, Method | 'agent' | 'options'>;

/** Discord's REST API, with failures as values. */
export class DiscordApi {
  readonly #bot: BotRest;
  readonly #tokenless: REST;
  readonly #onFailure: (failure: Failure) => void;
  #probe: Promise<boolean> | undefined;

  constructor(bot: BotRest, onFailure: (failure: Failure) => void = () => undefined) {
    this.#bot = bot;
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
  }

  /** Requests a route that needs the bot's token. */
  asBot<Body>(method: Method, route: RouteLike, options: RequestOptions = {}): Promise<ApiResponse<Body>> {
    return this.#send(this.#bot, method, route, options);
  }

  /** Requests a route that carries an interaction's token, or needs none. */
  anonymously<Body>(method: Method, route: RouteLike, options: RequestOptions = {}): Promise<ApiResponse<Body>> {
    return this.#send(this.#tokenless, method, route, options);
  }

  /** Sends the first response to an interaction. */
  async callBack<Body>(route: string, body: object): Promise<ApiResponse<Body>> {
    const response = await postCallback<Body>(this.#bot, route, body);
    if (!response.ok) this.#onFailure(response);
    return response;
  }

  /** Whether Discord's API answers at all. Callers that ask at the same time share one request. */
  isReachable(): Promise<boolean> {
    this.#probe ??= this.anonymously('get', Routes.gateway()).then((response) => {
      this.#probe = undefined;
      return response.ok || !mayHaveSucceeded(response);
    });
    return this.#probe;
  }

  close(): void {
    this.#tokenless.clearHandlerSweeper();
    this.#tokenless.clearHashSweeper();
  }

  async #send<Body>(
    rest: BotRest,
    method: Method,
    route: RouteLike,
    options: RequestOptions,
  ): Promise<ApiResponse<Body>> {
    try {
      return { ok: true, body: (await rest[method](route, { ...options, auth: rest === this.#bot })) as Body };
    } catch (error) {
      const failure = failureOf(error);
      this.#onFailure(failure);
      return failure;
    }
  }
}
