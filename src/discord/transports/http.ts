// Receives the interactions that Discord posts, signed, to a public address.

import { createPublicKey, type KeyObject, verify } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import {
  type APIInteraction,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionResponseType,
  InteractionType,
  Routes,
} from 'discord-api-types/v10';
import { z } from 'zod';
import { describeError } from '../../support/errors.js';
import { type Endpoint, listen } from '../../support/server.js';
import { MINUTE, SECOND, within } from '../../support/time.js';
import type { App } from '../feature.js';
import type { Router } from '../interactions/router.js';
import type { Application } from '../rest/application.js';
import { describeOutage } from '../rest/response.js';
import { BodyReader, Connections, MAX_BODY_BYTES } from './http-bodies.js';
import type { Transport } from './transport.js';

export const PATH = '/interactions';

/** Discord waits three seconds for the 202. The answer itself is a separate request to Discord's callback route. */
const RESPOND_WITHIN_MS = 2500;

/** How long a replica that is stopping waits for the requests that it has already taken. */
const DRAIN_MS = 4 * SECOND;

const CHECK_TOKEN_EVERY_MS = MINUTE;

const WRONG_CLOCK =
  "Refused a request that Discord signed over five minutes from this computer's time. Check this computer's clock.";

/** Serves the interactions that Discord posts. All state is in the database, so any replica can take any click. */
export async function openHttp(
  app: App,
  router: Router,
  application: Application,
  endpoint: Endpoint,
): Promise<Transport> {
  const { uptime, log, scheduler } = app;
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
    const answering = payload && router.receive(payload);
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
  scheduler.every(CHECK_TOKEN_EVERY_MS, async () => void (await isTokenAccepted(app)));
  if (application.endpointUrl) startClocks();

  return {
    failure: new Promise<never>((_, reject) => server.on('error', reject)),
    isConnected: async () => server.listening && (await isTokenAccepted(app)),
    async close() {
      uptime.disconnected(0);
      await within(DRAIN_MS, new Promise((resolve) => server.close(resolve)));
      server.closeAllConnections();
    },
  };
}

/**
 * The gateway closes when the bot's token is reset, but Discord goes on posting interactions, and answering them needs
 * no token. The bot could then no longer ping anyone or post a board, so it asks.
 */
async function isTokenAccepted({ connection, uptime }: App): Promise<boolean> {
  const response = await connection().api.asBot('get', Routes.currentApplication());
  if (response.ok || !response.isTokenRejected) return true;
  uptime.interrupt(describeOutage(response));
  return false;
}

/** An older request may be a copy that somebody else is sending again. */
const MAX_CLOCK_GAP_MS = 5 * MINUTE;

/** The two headers with which Discord signs a request. */
interface Signature {
  readonly hex: string;
  /** In seconds since 1970. */
  readonly timestamp: string;
}

function parsePublicKey(hex: string): KeyObject {
  const x = Buffer.from(hex, 'hex').toString('base64url');
  return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
}

/** Returns `undefined` if either header is missing or malformed. */
function signatureIn(headers: IncomingHttpHeaders): Signature | undefined {
  const hex = String(headers['x-signature-ed25519']);
  const timestamp = String(headers['x-signature-timestamp']);
  return /^[\da-f]{128}$/i.test(hex) && /^\d{1,20}$/.test(timestamp) ? { hex, timestamp } : undefined;
}

const isRecent = ({ timestamp }: Signature): boolean =>
  Math.abs(Date.now() - Number(timestamp) * SECOND) <= MAX_CLOCK_GAP_MS;

/** The body must be the bytes that arrived, because JSON that was parsed and written again may differ from them. */
const isSignedBy = (key: KeyObject, { hex, timestamp }: Signature, body: Buffer): boolean =>
  verify(null, Buffer.concat([Buffer.from(timestamp), body]), key, Buffer.from(hex, 'hex'));

// These schemas hold only the fields that the bot reads, so that Discord may add or change any others.

const snowflake = z.string().regex(/^\d{1,20}$/);
const permissions = z.string().regex(/^\d+$/);
const user = z.object({ id: snowflake });
const users = z.record(z.string(), user);

const channels = z.record(z.string(), z.object({ type: z.number(), app_permissions: permissions.nullish() }));

const OPTIONS_WITH_IDS = [ApplicationCommandOptionType.User, ApplicationCommandOptionType.Channel];

const option = z
  .object({
    type: z.number(),
    name: z.string(),
    value: z.union([z.string(), z.number(), z.boolean()]).optional(),
  })
  .refine(({ type, value }) => !OPTIONS_WITH_IDS.includes(type) || snowflake.safeParse(value).success);

const subcommand = z.object({ type: z.number(), name: z.string(), options: z.array(option).optional() });

const component = z.object({
  custom_id: z.string().nullish(),
  get components() {
    return z.array(component).optional();
  },
});

const commandData = z.discriminatedUnion('type', [
  z.object({
    type: z.literal(ApplicationCommandType.ChatInput),
    name: z.string(),
    options: z.array(subcommand).optional(),
    resolved: z.object({ users: users.optional(), channels: channels.optional() }).optional(),
  }),
  z.object({
    type: z.literal(ApplicationCommandType.User),
    name: z.string(),
    target_id: snowflake,
    resolved: z.object({ users }),
  }),
]);

const message = z.object({ id: snowflake, flags: z.number().optional(), components: z.array(component).optional() });

const common = z.object({
  id: snowflake,
  application_id: snowflake,
  token: z.string().regex(/^[!-~]+$/),
  locale: z.string(),
  guild_locale: z.string().nullish(),
  guild_id: snowflake.nullish(),
  channel_id: snowflake.nullish(),
  channel: z.object({ id: snowflake, type: z.number().optional() }).nullish(),
  member: z.object({ user, permissions: permissions.optional() }).nullish(),
  user: user.nullish(),
  app_permissions: permissions.nullish(),
  context: z.number().nullish(),
  message: message.nullish(),
});

const payloadSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal(InteractionType.Ping) }),
  common.extend({ type: z.literal(InteractionType.ApplicationCommand), data: commandData }),
  common.extend({
    type: z.literal(InteractionType.MessageComponent),
    data: z.object({ custom_id: z.string() }),
    message,
  }),
]);

/** Returns `undefined` unless the body is a well-formed PING, slash command, user command or click. */
function parsePayload(body: Buffer): APIInteraction | undefined {
  try {
    const json: unknown = JSON.parse(body.toString());
    payloadSchema.parse(json);
    // The result of `parse` would lack the fields that the schemas leave out.
    return json as APIInteraction;
  } catch {
    return undefined;
  }
}
