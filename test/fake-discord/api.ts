import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { ApiError, MISSING_ACCESS, UNAUTHORIZED, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE } from './errors.js';
import { isPrivate } from './view.js';

export const isCallback = ({ path }) => path.startsWith('/interactions/');
export const isWebhook = ({ path }) => path.startsWith('/webhooks/');
export const isChannelRoute = ({ path }) => path.startsWith('/channels/');

/** Discord's REST API, and the ways to make it misbehave. */
export class Api {
  requests = 0;
  server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => this.#serve(request, response));
  #discord;
  #interceptors = new Set();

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
    const raw = await text(request).catch(() => undefined);
    if (raw === undefined) return;
    await this.#discord.travel();
    this.requests++;
    const { pathname, searchParams: query } = new URL(request.url, 'http://fake');
    const path = decodeURIComponent(pathname).replace('/api/v10', '');
    const { method, headers } = request;
    const reply = await this.#replyTo({ method, path, query, headers, body: raw ? JSON.parse(raw) : undefined });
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
    if (path === '/gateway/bot') return discord.gateway.information();
    if (path === '/applications/@me') return discord.application();
    if (root === 'applications' && rest.join() === 'commands') return discord.commands.route(method, query, body);
    if (root === 'channels') return this.#inChannel(discord.channels.get(id), method, rest[1], body);
    throw new Error('the fake has no such route');
  }

  #inChannel(channel, method, messageId, body) {
    const { messages } = this.#discord;
    if (!channel || channel.isDeleted) throw UNKNOWN_CHANNEL;
    if (channel.isVisited || channel.isHidden) throw MISSING_ACCESS;
    if (!messageId) return method === 'GET' ? channel : messages.create(channel, body);
    const message = messages.read(messageId);
    if (isPrivate(message)) throw UNKNOWN_MESSAGE;
    if (method === 'GET') return message;
    return method === 'DELETE' ? messages.delete(message) : messages.edit(messageId, body);
  }
}
