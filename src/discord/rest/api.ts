import { REST, type RequestData, type RouteLike } from '@discordjs/rest';
import { MINUTE, SECOND, TOO_SLOW, within } from '../../support/time.js';
import { Callbacks } from './callbacks.js';
import { type ApiResponse, type Failure, failureOf } from './response.js';

export type Method = 'get' | 'post' | 'patch' | 'delete';

export interface RequestOptions extends Pick<RequestData, 'body' | 'query'> {
  readonly timeoutMs?: number;
}

/** The part of a `REST` that we use, which a host's may supply from any copy of discord.js. */
export type BotRest = Pick<REST, Method | 'agent' | 'options'>;

/** Discord's REST API, with failures as values. */
export class DiscordApi {
  readonly #bot: BotRest;
  readonly #tokenless: REST;
  readonly #callbacks: Callbacks;
  readonly #onFailure: (failure: Failure) => void;

  constructor(bot: BotRest, onFailure: (failure: Failure) => void = () => undefined) {
    this.#bot = bot;
    this.#callbacks = new Callbacks(bot);
    this.#onFailure = onFailure;
    // Interactions are exempt from the bot's rate limit, and their callers know best when a retry is still in time.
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

  /** A route that needs the bot's token. */
  asBot<Body>(method: Method, route: RouteLike, options: RequestOptions = {}): Promise<ApiResponse<Body>> {
    return this.#send(this.#bot, method, route, options);
  }

  /** A route that carries an interaction's token, or needs none. */
  anonymously<Body>(method: Method, route: RouteLike, options: RequestOptions = {}): Promise<ApiResponse<Body>> {
    return this.#send(this.#tokenless, method, route, options);
  }

  /** An interaction's first answer. */
  async callBack<Body>(route: string, body: object): Promise<ApiResponse<Body>> {
    const answer = await this.#callbacks.post<Body>(route, body);
    if (!answer.ok) this.#onFailure(answer);
    return answer;
  }

  close(): Promise<void> {
    this.#tokenless.clearHandlerSweeper();
    this.#tokenless.clearHashSweeper();
    return this.#callbacks.close();
  }

  async #send<Body>(
    rest: BotRest,
    method: Method,
    route: RouteLike,
    options: RequestOptions,
  ): Promise<ApiResponse<Body>> {
    const { body, query, timeoutMs } = options;
    try {
      const signal = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
      const request = rest[method](route, { body, query, signal, auth: rest === this.#bot });
      // The signal stops a request from being sent late, but does not cut short its wait in a queue.
      const result = await (timeoutMs === undefined ? request : within(timeoutMs, request));
      if (result === TOO_SLOW) throw new Error('no answer in time');
      return { ok: true, body: result as Body };
    } catch (error) {
      const failure = failureOf(error);
      this.#onFailure(failure);
      return failure;
    }
  }
}
