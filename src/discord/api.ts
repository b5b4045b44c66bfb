import {
  type DiscordAPIError,
  type HTTPError,
  RateLimitError,
  REST,
  type RequestData,
  type RouteLike,
} from '@discordjs/rest';
import { messageOf } from '../support/errors.js';
import { MINUTE, SECOND, TOO_SLOW, within } from '../support/time.js';

export type Method = 'get' | 'post' | 'patch' | 'delete';

/** A request that did not succeed. Unlike the errors of discord.js it holds no URL, and so no token. */
export interface Failure {
  readonly ok: false;
  /** 0 if there was no answer. */
  readonly status: number;
  /** Discord's own error code, or 0. */
  readonly code: number;
  readonly message: string;
  readonly retryAfterMs?: number;
}

export type Answer<Body> = { readonly ok: true; readonly body: Body } | Failure;

export interface Call extends Pick<RequestData, 'body' | 'query'> {
  readonly timeoutMs?: number;
}

/** The part of a `REST` that we use, which a host's may supply from any copy of discord.js. */
export type BotRest = Pick<REST, Method | 'agent' | 'options'>;

/** Discord may have carried the request out all the same. */
export const isFateUnknown = ({ status }: Failure): boolean => status === 0 || status >= 500;

export const describeFailure = ({ status, code, message }: Failure): string =>
  status === 0 ? message : `${status}${code ? `/${code}` : ''} ${message}`;

/** Discord's REST API, with failures as values. */
export class DiscordApi {
  readonly #bot: BotRest;
  readonly #tokenless: REST;
  readonly #onFailure: (failure: Failure) => void;

  constructor(bot: BotRest, onFailure: (failure: Failure) => void = () => undefined) {
    this.#bot = bot;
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
  asBot<Body>(method: Method, route: RouteLike, call: Call = {}): Promise<Answer<Body>> {
    return this.#send(this.#bot, method, route, call);
  }

  /** A route that carries an interaction's token, or needs none. */
  anonymously<Body>(method: Method, route: RouteLike, call: Call = {}): Promise<Answer<Body>> {
    return this.#send(this.#tokenless, method, route, call);
  }

  close(): void {
    this.#tokenless.clearHandlerSweeper();
    this.#tokenless.clearHashSweeper();
  }

  async #send<Body>(rest: BotRest, method: Method, route: RouteLike, call: Call): Promise<Answer<Body>> {
    const { body, query, timeoutMs } = call;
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

export function failureOf(error: unknown): Failure {
  const message = messageOf(error);
  if (error instanceof RateLimitError) {
    return { ok: false, status: 429, code: 0, message: 'rate limited', retryAfterMs: error.retryAfter };
  }
  // Read by shape, as a host's errors may come from another copy of the classes.
  const { status = 0, code } = Object(error) as Partial<DiscordAPIError | (HTTPError & { code: undefined })>;
  return { ok: false, status, code: status !== 0 && typeof code === 'number' ? code : 0, message };
}
