import { STATUS_CODES } from 'node:http';
import type { REST } from '@discordjs/rest';
import { rateLimitOf } from './ban.js';
import { postJson } from './post.js';
import { type ApiResponse, failureOf } from './response.js';

interface ErrorBody {
  readonly code?: number;
  readonly message?: string;
  readonly errors?: object;
}

/**
 * Posts to the callback route, which carries every click. It has no token and no rate-limit bucket for `REST` to
 * manage, so it goes straight to undici.
 */
export async function postCallback<Body>(
  { options, agent }: Pick<REST, 'options' | 'agent'>,
  route: string,
  payload: object,
): Promise<ApiResponse<Body>> {
  try {
    const { status, headers, text } = await postJson(`${options.api}/v10${route}`, payload, agent);
    // A plain success has no body at all, and a proxy's error page is not JSON.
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
