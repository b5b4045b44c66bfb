import { STATUS_CODES } from 'node:http';
import { DefaultUserAgent, type REST } from '@discordjs/rest';
import { request } from 'undici';
import { SECOND } from '../../support/time.js';
import { rateLimitOf } from './ban.js';
import { type ApiResponse, failureOf } from './response.js';

const TIMEOUT_MS = 5 * SECOND;
const HEADERS = { 'content-type': 'application/json', 'user-agent': DefaultUserAgent };

interface ErrorBody {
  readonly code?: number;
  readonly message?: string;
  readonly errors?: object;
}

/**
 * Posts to the callback route, which carries every click. It has no token and no rate-limit bucket for `REST` to
 * manage, so it goes straight to undici. Like `REST`, it uses the agent if there is one, and else the global dispatcher.
 */
export async function postCallback<Body>(
  { options, agent }: Pick<REST, 'options' | 'agent'>,
  route: string,
  payload: object,
): Promise<ApiResponse<Body>> {
  try {
    const {
      statusCode: status,
      headers,
      body,
    } = await request(`${options.api}/v10${route}`, {
      method: 'POST',
      headers: HEADERS,
      body: JSON.stringify(payload),
      dispatcher: agent ?? undefined,
      headersTimeout: TIMEOUT_MS,
      bodyTimeout: TIMEOUT_MS,
    });
    // A plain success has no body at all, and a proxy's error page is not JSON.
    const text = await body.text();
    const json = text && String(headers['content-type']).includes('json') ? JSON.parse(text) : undefined;
    if (status < 300) return { ok: true, body: Object(json) };
    if (status === 429) return rateLimitOf((name) => headers[name]);
    const { code = 0, message = STATUS_CODES[status] ?? '', errors }: ErrorBody = Object(json);
    return {
      ok: false,
      status,
      code,
      message: errors ? `${message} ${JSON.stringify(errors)}` : message,
    };
  } catch (error) {
    return failureOf(error);
  }
}
