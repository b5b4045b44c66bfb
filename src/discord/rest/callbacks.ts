import { STATUS_CODES } from 'node:http';
import { DefaultUserAgent, type REST } from '@discordjs/rest';
import { type Dispatcher, Pool } from 'undici';
import { SECOND } from '../../support/time.js';
import { type ApiResponse, failureOf } from './response.js';

const TIMEOUT_MS = 5 * SECOND;
const HEADERS = ['content-type', 'application/json', 'user-agent', DefaultUserAgent];

/**
 * The callback route, which carries every click. It has no token and no rate-limit bucket for `REST` to manage,
 * so it goes straight to the HTTP client that `REST` itself uses, without the streams and signals in between.
 */
export class Callbacks {
  readonly #origin: string;
  readonly #base: string;
  readonly #pool: Pool;
  readonly #dispatcher: Pick<Dispatcher, 'dispatch'>;

  /** Follows the address, and any proxy agent, of the bot's `REST`. */
  constructor({ options, agent }: Pick<REST, 'options' | 'agent'>) {
    const { origin, pathname } = new URL(`${options.api}/v10`);
    this.#origin = origin;
    this.#base = pathname;
    this.#pool = new Pool(origin, { connectTimeout: TIMEOUT_MS });
    this.#dispatcher = agent ?? this.#pool;
  }

  post<Body>(route: string, body: object): Promise<ApiResponse<Body>> {
    return new Promise((resolve) => {
      const chunks: Buffer[] = [];
      let status = 0;
      this.#dispatcher.dispatch(
        {
          origin: this.#origin,
          path: this.#base + route,
          method: 'POST',
          headers: HEADERS,
          body: JSON.stringify(body),
          headersTimeout: TIMEOUT_MS,
          bodyTimeout: TIMEOUT_MS,
        },
        {
          onConnect: () => undefined,
          onHeaders(statusCode) {
            status = statusCode;
            return true;
          },
          onData: (chunk) => chunks.push(chunk) > 0,
          onComplete: () => resolve(responseOf(status, chunks)),
          onError: (error) => resolve(failureOf(error)),
        },
      );
    });
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}

function responseOf<Body>(status: number, chunks: readonly Buffer[]): ApiResponse<Body> {
  const body = jsonIn(chunks);
  if (status < 300) return { ok: true, body: body as Body };
  const { code = 0, message = STATUS_CODES[status] ?? '', errors, retry_after = 0 }: ErrorBody = body;
  const details = errors ? ` ${JSON.stringify(errors)}` : '';
  return { ok: false, status, code, message: message + details, retryAfterMs: retry_after * SECOND };
}

interface ErrorBody {
  readonly code?: number;
  readonly message?: string;
  readonly errors?: object;
  readonly retry_after?: number;
}

/** A proxy's error page is not JSON, and a plain success has no body at all. */
function jsonIn(chunks: readonly Buffer[]): object {
  try {
    return chunks.length > 0 ? Object(JSON.parse(Buffer.concat(chunks).toString())) : {};
  } catch {
    return {};
  }
}
