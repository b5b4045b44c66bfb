import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { channelRoute } from './channels.js';
import { ApiError, globalRateLimit, INVALID_BODY, UNAUTHORIZED } from './errors.js';

/** The requests a second that Discord allows with the bot's token. */
const GLOBAL_LIMIT = 50;

export const isCallback = ({ path }) => path.startsWith('/interactions/');
export const isWebhook = ({ path }) => path.startsWith('/webhooks/');
export const isChannelRoute = ({ path }) => path.startsWith('/channels/');
export const isUpload = ({ body }) => (body?.data ?? body)?.uploads !== undefined;

/** The files of a multipart request become the body's `uploads`. */
async function bodyOf(raw, headers) {
  if (!headers['content-type']?.startsWith('multipart/')) return raw.length > 0 ? JSON.parse(raw) : undefined;
  const form = await new Response(raw, { headers }).formData();
  const uploads = [];
  for (const [field, file] of form) {
    const id = /^files\[(\d+)\]$/.exec(field)?.[1];
    if (id) uploads.push({ id, filename: file.name, type: file.type, data: Buffer.from(await file.arrayBuffer()) });
  }
  const body = JSON.parse(form.get('payload_json'));
  // A callback has its message in `data`.
  return 'type' in body ? { ...body, data: { ...body.data, uploads } } : { ...body, uploads };
}

/** Discord's REST API, and the ways to make it misbehave. */
export class Api {
  requests = 0;
  /** The status of every 401, 403 and 429. Discord bans an address that gets too many. */
  invalidRequests = [];
  server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => this.#serve(request, response));
  #discord;
  #interceptors = new Set();
  #window = { endsAt: 0, requests: 0 };

  constructor(discord) {
    this.#discord = discord;
  }

  async listen(port = 0) {
    await once(this.server.listen(port, '127.0.0.1', 4096), 'listening');
    this.port = this.server.address().port;
  }

  /**
   * `intercept({ method, path, query, body }, carryOut)` may return or resolve to `{ status, body }`, which is then
   * the response. Returns the function that removes it.
   */
  intercept(interceptor) {
    this.#interceptors.add(interceptor);
    return () => this.#interceptors.delete(interceptor);
  }

  /** Answers the next requests that match with a fault, which may strike after they were carried out. */
  fail(matches, fault, { times = 1, isApplied = false } = {}) {
    let left = times;
    return this.intercept((call, carryOut) => {
      if (!matches(call) || left-- <= 0) return undefined;
      if (isApplied) carryOut();
      return fault;
    });
  }

  /** Keeps the next request that matches waiting. Resolves, once it is here, to the function that lets it go on. */
  hold(matches) {
    return new Promise((arrived) => {
      const remove = this.intercept((call) => {
        if (!matches(call)) return undefined;
        remove();
        return new Promise((release) => arrived(release));
      });
    });
  }

  async #serve(request, response) {
    const raw = await buffer(request).catch(() => undefined);
    if (raw === undefined) return;
    await this.#discord.travel();
    this.requests++;
    const { pathname, searchParams: query } = new URL(request.url, 'http://fake');
    const path = decodeURIComponent(pathname).replace('/api/v10', '');
    const { method, headers } = request;
    const reply = await bodyOf(raw, headers).then(
      (body) => this.#replyTo({ method, path, query, headers, body }),
      () => INVALID_BODY,
    );
    if ([401, 403, 429].includes(reply.status)) this.invalidRequests.push(reply.status);
    await this.#discord.travel();
    if (reply.status === 0) return void request.socket.destroy();
    response.writeHead(reply.status, { ...(reply.body && { 'content-type': 'application/json' }), ...reply.headers });
    response.end(reply.body && JSON.stringify(reply.body));
  }

  async #replyTo(call) {
    for (const interceptor of [...this.#interceptors]) {
      const reply = await interceptor(call, () => this.#carryOut(call));
      if (reply) return reply;
    }
    return this.#carryOut(call);
  }

  #carryOut(call) {
    try {
      const body = this.#route(call);
      return { status: body ? 200 : 204, body };
    } catch (error) {
      if (error instanceof ApiError) return error;
      this.#discord.violations.push(`${call.method} ${call.path}: ${error.message}`);
      return { status: 404, body: { code: 0, message: '404: Not Found' } };
    }
  }

  #route({ method, path, query, headers, body }) {
    const discord = this.#discord;
    const [, root, id, ...rest] = path.split('/');
    if (root === 'interactions') {
      const response = discord.interactions.get(rest[0]).callBack(body);
      return query.get('with_response') === 'true' ? response : undefined;
    }
    if (root === 'webhooks') return discord.interactions.get(rest[0]).webhook(method, rest[2], body);
    if (path === '/gateway') return { url: discord.gateway.url };
    if (headers.authorization !== `Bot ${discord.token}`) throw UNAUTHORIZED;
    this.#countAgainstGlobalLimit();
    if (path === '/gateway/bot') return discord.gateway.information();
    if (path === '/applications/@me') return discord.application();
    if (root === 'applications' && rest.join() === 'commands') return discord.commands.route(method, query, body);
    if (root === 'applications' && method === 'DELETE') return discord.commands.delete(rest[1]);
    if (root === 'applications' && rest[0] === 'guilds')
      return discord.commands.inGuild(rest[1]).route(method, query, body);
    if (root === 'channels') return channelRoute(discord, method, [id, ...rest], body, query);
    throw new Error('the fake has no such route');
  }

  /** Requests with the bot's token share one limit. It runs by the real clock, as the client's own limiter does. */
  #countAgainstGlobalLimit() {
    const now = performance.now();
    if (now >= this.#window.endsAt) this.#window = { endsAt: now + 1000, requests: 0 };
    if (++this.#window.requests > GLOBAL_LIMIT) throw globalRateLimit((this.#window.endsAt - now) / 1000);
  }
}
