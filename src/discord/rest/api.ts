// The one door to Discord's REST API. discord.js's `REST` makes the requests, and this file keeps it from waiting or
// repeating where the bot knows better.

import { STATUS_CODES } from 'node:http';
import {
  type APIRequest,
  DefaultUserAgent,
  type RateLimitData,
  REST,
  RESTEvents,
  type RequestData,
  type ResponseLike,
  type RouteLike,
} from '@discordjs/rest';
import { RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import pLimit from 'p-limit';
import { Agent, type Dispatcher, getGlobalDispatcher, request } from 'undici';
import { timedCache } from '../../support/cache.js';
import { type Clock, MINUTE, SECOND, SYSTEM_CLOCK } from '../../support/time.js';
import { AddressBlock, type ApiResponse, type Failure, failureOf, mayHaveSucceeded, rateLimitOf } from './response.js';

export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

type RequestOptions = Pick<RequestData, 'body' | 'query' | 'files'>;

/** What the bot needs to make requests, once it has logged in. */
export interface DiscordConnection {
  readonly api: DiscordApi;
  readonly applicationId: string;
  /** The address that the application's owner entered in the Developer Portal, if it is known. */
  readonly privacyPolicyUrl?: string;
}

/** The part of `REST` that the bot uses. A host may supply it from any copy of discord.js. */
type BotRest = Pick<REST, Method | 'agent' | 'options' | 'on' | 'off'>;

interface ApiOptions {
  /** Gives the token that `bot` uses, which a `REST` does not tell. */
  readonly token: () => string | null;
  readonly onFailure?: (failure: Failure) => void;
  readonly clock?: Clock;
}

/**
 * `REST` waits out a rate limit by itself and tells nobody. A longer wait than this is reported as a failure instead, so
 * that the job which made the request does not keep another channel's job from running.
 */
const MAX_SILENT_WAIT_MS = SECOND;

const TIMEOUT_MS = 5 * SECOND;

/** undici would close a connection after four idle seconds, and most answers would then wait for a TLS handshake. */
const KEEP_ALIVE_MS = 10 * MINUTE;

/**
 * Each answer in flight needs a socket, and a new socket a TLS handshake, so in a burst the rest wait for a free one. At
 * a round trip of 100 ms, this many carry 2,560 answers a second.
 */
export const MAX_ANSWERS_AT_ONCE = 256;

/** Discord takes the first response to an interaction for this long. */
export const ANSWER_WITHIN_MS = 3 * SECOND;

/** Has the status and the code with which Discord refuses a late answer, so that callers treat both alike. */
const TOO_LATE: Failure = {
  ok: false,
  status: 404,
  code: RESTJSONErrorCodes.UnknownInteraction,
  message: 'not sent, because it waited too long behind other answers',
};

/** A request with the bot's token that is in progress. */
interface Pending {
  readonly bucket: string;
  readonly giveUp: (failure: Failure) => void;
}

/** Discord's REST API, with failures as values. */
export class DiscordApi {
  /** How long Discord has lately taken to confirm an answer. */
  roundTripMs = 0;
  readonly #bot: BotRest;
  /** Has no queue and makes no retries, because only the caller knows whether a retry would be safe and in time. */
  readonly #direct: REST;
  readonly #keepAlive = new Agent({ keepAliveTimeout: KEEP_ALIVE_MS, keepAliveMaxTimeout: KEEP_ALIVE_MS });
  readonly #options: ApiOptions;
  readonly #clock: Clock;
  readonly #block: AddressBlock;
  readonly #pending = new Map<AbortSignal | undefined, Pending>();
  /** The buckets in which `REST` is waiting out a rate limit. */
  readonly #limitedBuckets;
  readonly #inTurn = pLimit(MAX_ANSWERS_AT_ONCE);
  #rejection: { readonly token: string | null; readonly failure: Failure } | undefined;
  #probe: Promise<Failure | undefined> | undefined;

  constructor(bot: BotRest, options: ApiOptions) {
    this.#bot = bot;
    this.#options = options;
    this.#clock = options.clock ?? SYSTEM_CLOCK;
    this.#block = new AddressBlock(this.#clock);
    this.#limitedBuckets = timedCache<Failure>(this.#clock, MAX_SILENT_WAIT_MS);
    this.#direct = new REST({
      api: bot.options.api,
      agent: bot.agent,
      retries: 0,
      timeout: TIMEOUT_MS,
      rejectOnRateLimit: () => true,
      globalRequestsPerSecond: Infinity,
      handlerSweepInterval: MINUTE,
    });
    for (const rest of [bot, this.#direct]) rest.on(RESTEvents.Response, this.#onResponse);
    bot.on(RESTEvents.RateLimited, this.#onRateLimited);
  }

  /**
   * Requests a route that needs the bot's token. It fails without asking if Discord is known to refuse. A request that
   * must not be carried out twice is not `isRepeatable`.
   */
  async asBot<Body>(
    method: Method,
    route: RouteLike,
    { isRepeatable = true, ...options }: RequestOptions & { readonly isRepeatable?: boolean } = {},
  ): Promise<ApiResponse<Body>> {
    const known = this.#knownOutage ?? this.#waitIn(bucketOf(method, route));
    if (known) return known;
    const token = this.#options.token();
    const response = isRepeatable
      ? await this.#send<Body>(this.#bot, method, route, options)
      : await this.#send<Body>(this.#direct, method, route, {
          ...options,
          auth: false,
          headers: { Authorization: `Bot ${token}` },
        });
    if (response.ok || response.status !== 401) return response;
    this.#rejection = { token, failure: { ...response, isTokenRejected: true } };
    return this.#rejection.failure;
  }

  /** Requests a route that carries an interaction's token, or needs none. These are exempt from the bot's rate limit. */
  anonymously<Body>(method: Method, route: RouteLike, options: RequestOptions = {}): Promise<ApiResponse<Body>> {
    // `REST` takes any dispatcher, although its type names only `Agent`.
    return this.#send(this.#direct, method, route, { ...options, dispatcher: this.#dispatcher as Agent, auth: false });
  }

  /** Sends the first response to an interaction. It is sent during a block too, since that may have ended early. */
  callBack<Body>(route: RouteLike, options: RequestOptions): Promise<ApiResponse<Body>> {
    const expiresAt = this.#clock.now() + ANSWER_WITHIN_MS;
    return this.#inTurn(async () => {
      const sentAt = this.#clock.now();
      // Expired answers leave the queue unsent.
      if (sentAt > expiresAt) return this.#note<Body>(TOO_LATE);
      const response = options.files?.length
        ? await this.anonymously<Body>('post', route, options)
        : this.#note(await postJson<Body>(`${this.#bot.options.api}/v10${route}`, options, this.#dispatcher));
      // In this moving average, the last twenty answers or so count.
      this.roundTripMs += (Math.min(Math.max(this.#clock.now() - sentAt, 0), ANSWER_WITHIN_MS) - this.roundTripMs) / 20;
      return response;
    });
  }

  /** Resolves to the reason why Discord's API cannot be used at all, if there is one. Callers share one request. */
  async findOutage(): Promise<Failure | undefined> {
    if (this.#knownOutage) return this.#knownOutage;
    this.#probe ??= this.anonymously('get', Routes.gateway()).then((response) => {
      this.#probe = undefined;
      return !response.ok && (mayHaveSucceeded(response) || response.isBlocked) ? response : undefined;
    });
    return this.#probe;
  }

  close(): void {
    this.#bot.off(RESTEvents.Response, this.#onResponse);
    this.#bot.off(RESTEvents.RateLimited, this.#onRateLimited);
    this.#direct.clearHandlerSweeper();
    this.#direct.clearHashSweeper();
  }

  /** `undefined` stands for undici's global dispatcher. */
  get #dispatcher(): Dispatcher | undefined {
    return this.#bot.agent ?? (hasOwnDispatcher() ? undefined : this.#keepAlive);
  }

  /** A host may log its client in again with a new token, so a rejection holds only for the token that met it. */
  get #knownOutage(): Failure | undefined {
    const isStillRejected = this.#rejection?.token === this.#options.token();
    return this.#block.failure ?? (isStillRejected ? this.#rejection?.failure : undefined);
  }

  #waitIn(bucket: string): Failure | undefined {
    const failure = this.#limitedBuckets.get(bucket);
    return failure && { ...failure, retryAfterMs: this.#limitedBuckets.getRemainingTTL(bucket) };
  }

  async #send<Body>(rest: BotRest, method: Method, route: RouteLike, data: RequestData): Promise<ApiResponse<Body>> {
    const controller = new AbortController();
    const { signal } = controller;
    const response = await new Promise<ApiResponse<Body>>((resolve) => {
      this.#pending.set(signal, { bucket: rest === this.#bot ? bucketOf(method, route) : '', giveUp: resolve });
      const request = rest[method](route, { ...data, signal });
      request.then((body) => resolve({ ok: true, body: body as Body })).catch((error) => resolve(failureOf(error)));
    });
    this.#pending.delete(signal);
    // If the request was given up, `REST` is still about to make it.
    if (!response.ok) controller.abort();
    return this.#note(response);
  }

  /** Left alone, `REST` would answer a block with 50 more requests a second, or wait in silence for hours. */
  readonly #onResponse = ({ data }: APIRequest, { status, headers }: ResponseLike): void => {
    if (status !== 429) return;
    const failure = rateLimitOf((name) => headers.get(name));
    if (failure.isBlocked) for (const { giveUp } of this.#pending.values()) giveUp(failure);
    else if ((failure.retryAfterMs ?? 0) > MAX_SILENT_WAIT_MS) this.#limit(this.#pending.get(data.signal), failure);
  };

  /** `REST` also waits in advance, when a response has said that its bucket is empty. */
  readonly #onRateLimited = ({ global, method, url, retryAfter }: RateLimitData): void => {
    if (global || retryAfter <= MAX_SILENT_WAIT_MS) return;
    const bucket = bucketOf(method, url.replace(/^.*?\/v\d+(?=\/)/, ''));
    this.#limit({ bucket }, { ok: false, status: 429, code: 0, message: 'rate limited', retryAfterMs: retryAfter });
  };

  /** `REST` sends a bucket's requests one at a time, so none of those that are given up here is on its way. */
  #limit(limited: Pick<Pending, 'bucket'> | undefined, failure: Failure): void {
    if (!limited?.bucket) return;
    this.#limitedBuckets.set(limited.bucket, failure, { ttl: Math.ceil(failure.retryAfterMs ?? 1) });
    for (const { bucket, giveUp } of this.#pending.values()) if (bucket === limited.bucket) giveUp(failure);
  }

  #note<Body>(response: ApiResponse<Body>): ApiResponse<Body> {
    if (response.ok) {
      this.#block.end();
      return response;
    }
    this.#options.onFailure?.(response);
    if (response.isBlocked) this.#block.begin(response);
    return (response.isBlocked && this.#block.failure) || response;
  }
}

/**
 * Posts an answer. That route has no token and no rate-limit bucket for `REST` to manage, and going straight to undici
 * saves over a fifth of a move's CPU time.
 */
async function postJson<Body>(
  url: string,
  { body, query }: RequestOptions,
  dispatcher?: Dispatcher,
): Promise<ApiResponse<Body>> {
  try {
    const response = await request(query ? `${url}?${query}` : url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': DefaultUserAgent },
      body: JSON.stringify(body),
      dispatcher,
      headersTimeout: TIMEOUT_MS,
      bodyTimeout: TIMEOUT_MS,
    });
    const { statusCode: status, headers } = response;
    // A plain success has no body at all, and a proxy's error page is not JSON.
    const text = await response.body.text();
    const json = Object(text && String(headers['content-type']).includes('json') ? JSON.parse(text) : undefined);
    if (status < 300) return { ok: true, body: json };
    if (status === 429) return rateLimitOf((name) => headers[name]);
    const { code = 0, message = STATUS_CODES[status] ?? '', errors } = json;
    return { ok: false, status, code, message: errors ? `${message} ${JSON.stringify(errors)}` : message };
  } catch (error) {
    return failureOf(error);
  }
}

/** Requests share a rate limit if they differ only in the ids after the channel's. */
const bucketOf = (method: string, route: string): string =>
  `${method.toLowerCase()} ${route.replace(/\?.*/, '').replace(/(?<!channels)\/\d+/g, '/:id')}`;

const DISPATCHER_AT_START = getGlobalDispatcher();

/** A host that has set undici's global dispatcher, as for a proxy, wants it used. It may have done so in a preload. */
const hasOwnDispatcher = (): boolean =>
  getGlobalDispatcher() !== DISPATCHER_AT_START || DISPATCHER_AT_START.constructor.name !== 'Agent';
