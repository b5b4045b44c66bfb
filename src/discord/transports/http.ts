import type { IncomingMessage, ServerResponse } from 'node:http';
import { InteractionResponseType, InteractionType } from 'discord-api-types/v10';
import { describeError } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import { type Endpoint, listen } from '../../support/server.js';
import { SECOND, within } from '../../support/time.js';
import type { Bot } from '../bot.js';
import type { Application } from '../rest/application.js';
import { BodyReader, MAX_BODY_BYTES } from './http-bodies.js';
import { Connections } from './http-connections.js';
import { parsePayload } from './http-payload.js';
import { isRecent, isSignedBy, parsePublicKey, signatureIn } from './signature.js';
import type { Transport } from './transport.js';

export const PATH = '/interactions';

/** Discord waits three seconds for the 202. The answer itself is a separate request to Discord's callback route. */
const RESPOND_WITHIN_MS = 2500;

/** How long a replica that is stopping waits for the requests that it has already taken. */
const DRAIN_MS = 4 * SECOND;

const WRONG_CLOCK =
  "Refused a request that Discord signed over five minutes from this computer's time. Check this computer's clock.";

/** Serves the interactions that Discord posts. All state is in the database, so any replica can take any click. */
export async function openHttp(
  bot: Bot,
  log: Logger,
  application: Application,
  endpoint: Endpoint,
): Promise<Transport> {
  const { uptime } = bot.service;
  const key = parsePublicKey(application.publicKey);
  const bodies = new BodyReader();
  const connections = new Connections();
  let hasWarnedOfClock = false;
  let hasStartedClocks = false;

  /** Games must not time out while players cannot reach the bot, as they cannot until Discord posts to it. */
  function startClocks(): void {
    if (!hasStartedClocks && server.listening) uptime.connected(0, 1);
    hasStartedClocks = true;
  }

  /** Resolves to the body if Discord signed it lately, and otherwise to the status that refuses the request. */
  async function verifiedBodyOf(request: IncomingMessage): Promise<Buffer | number> {
    if (request.url?.split('?')[0]?.replace(/\/$/, '') !== PATH) return 404;
    if (request.method !== 'POST') return 405;
    if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return 413;
    const signature = signatureIn(request.headers);
    if (!signature) return 401;
    // A request with a wrong time is read only to learn whether Discord signed it, which calls for one warning.
    if (!isRecent(signature) && hasWarnedOfClock) return 401;

    const body = await bodies.read(request);
    if (body === 'too large') return 413;
    if (body === 'no room') return 503;
    if (!isSignedBy(key, signature, body)) return 401;
    if (isRecent(signature)) return body;

    if (!hasWarnedOfClock) log.warn(WRONG_CLOCK);
    hasWarnedOfClock = true;
    return 401;
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await verifiedBodyOf(request);
    if (typeof body === 'number') return connections.refuse(response, body);
    connections.markVerified(request.socket);
    startClocks();

    const payload = parsePayload(body);
    if (payload?.type === InteractionType.Ping) return respond(response, 200, { type: InteractionResponseType.Pong });
    const answering = payload && bot.receive(payload);
    if (!answering) return respond(response, 400);
    await within(RESPOND_WITHIN_MS, answering);
    respond(response, 202);
  }

  function respond(response: ServerResponse, status: number, json?: object): void {
    // A connection that stayed open would hold up a replica that is stopping.
    if (!server.listening) response.setHeader('connection', 'close');
    if (json) response.setHeader('content-type', 'application/json');
    response.statusCode = status;
    response.end(json && JSON.stringify(json));
  }

  const server = await listen(endpoint, '', (request, response) => {
    // Node.js would keep every request that is pipelined behind a refused one for as long as the connection lasts.
    if (connections.wasRefused(request.socket)) return void request.socket.destroy();
    serve(request, response).catch((error: unknown) => {
      // An incomplete request means that the sender has disconnected, which is no fault of the bot's.
      if (request.complete) log.error(`Could not serve a request: ${describeError(error)}`);
      respond(response, 500);
    });
  });
  connections.watch(server);
  if (application.endpointUrl) startClocks();

  return {
    failure: new Promise<never>((_, reject) => server.on('error', reject)),
    isConnected: () => server.listening,
    async close() {
      uptime.disconnected(0);
      await within(DRAIN_MS, new Promise((resolve) => server.close(resolve)));
      server.closeAllConnections();
    },
  };
}
