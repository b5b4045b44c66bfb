import { DefaultUserAgent } from '@discordjs/rest';
import { type Dispatcher, getGlobalDispatcher, request, util } from 'undici';
import { SECOND } from '../../support/time.js';

const TIMEOUT_MS = 5 * SECOND;
const HEADERS = { 'content-type': 'application/json', 'user-agent': DefaultUserAgent };

interface HttpResponse {
  readonly status: number;
  readonly headers: Readonly<Record<string, unknown>>;
  readonly text: string;
}

/** Like `REST`, this uses the agent if there is one, and else the global dispatcher, so that a host's proxy applies. */
export function postJson(url: string, payload: object, agent: Dispatcher | null): Promise<HttpResponse> {
  const body = JSON.stringify(payload);
  // Bun replaces undici with a module of its own, which has no `dispatch`.
  return process.versions.bun ? postOnBun(url, body) : dispatch(url, body, agent ?? getGlobalDispatcher());
}

/** undici's `request` would make a stream of every response, which adds about a tenth to the CPU time of a click. */
function dispatch(url: string, body: string, dispatcher: Dispatcher): Promise<HttpResponse> {
  const { origin, pathname, search } = new URL(url);
  return new Promise((resolve, reject) => {
    let status = 0;
    let headers: HttpResponse['headers'] = {};
    const chunks: Buffer[] = [];
    dispatcher.dispatch(
      {
        origin,
        path: pathname + search,
        method: 'POST',
        headers: HEADERS,
        body,
        headersTimeout: TIMEOUT_MS,
        bodyTimeout: TIMEOUT_MS,
      },
      {
        // undici demands `onConnect`, and pauses the response unless the next two methods return true.
        onConnect: () => undefined,
        onHeaders(statusCode, rawHeaders) {
          status = statusCode;
          headers = util.parseHeaders(rawHeaders);
          return true;
        },
        onData(chunk) {
          chunks.push(chunk);
          return true;
        },
        onComplete: () => resolve({ status, headers, text: Buffer.concat(chunks).toString() }),
        onError: reject,
      },
    );
  });
}

async function postOnBun(url: string, body: string): Promise<HttpResponse> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await request(url, { method: 'POST', headers: HEADERS, body, signal });
  return { status: response.statusCode, headers: response.headers, text: await response.body.text() };
}
