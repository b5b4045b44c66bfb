import { createPublicKey, type KeyObject, verify } from 'node:crypto';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { type APIInteraction, InteractionResponseType, InteractionType } from 'discord-api-types/v10';
import { describeError } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import { type Endpoint, listen } from '../../support/server.js';
import { MINUTE, SECOND, within } from '../../support/time.js';
import type { Bot } from '../bot.js';
import type { Application } from '../rest/application.js';
import type { Transport } from './transport.js';

export const PATH = '/interactions';

const MAX_BODY_BYTES = 1_000_000;
const MAX_CLOCK_GAP_MS = 5 * MINUTE;
/** By then the answer, or its acknowledgement, has gone out through the callback route. */
const REPLY_WITHIN_MS = 2500;
const DRAIN_MS = 4 * SECOND;

const WRONG_CLOCK =
  "Refused a request that Discord signed over five minutes from this computer's time. Check this computer's clock.";

interface HttpReply {
  readonly status: number;
  readonly json?: object;
}

/** Serves Discord's signed posts. A replica holds no state, so any of them can take any click. */
export async function openHttp(
  bot: Bot,
  log: Logger,
  application: Application,
  endpoint: Endpoint,
): Promise<Transport> {
  const x = Buffer.from(application.publicKey, 'hex').toString('base64url');
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  const { uptime } = bot.service;

  // Players cannot reach a replica before Discord posts to it, or while it drains, so it must not call time on them.
  const startClocks = onlyOnce(() => server.listening && uptime.connected(0, 1));
  const warnOfClock = onlyOnce(() => log.warn(WRONG_CLOCK));
  const isGenuine = (request: IncomingMessage, body: Buffer): boolean => {
    const verdict = examine(key, request, body);
    if (verdict === 'untimely') warnOfClock();
    if (verdict === 'genuine') startClocks();
    return verdict === 'genuine';
  };

  const server: Server = await listen(endpoint, '', (request, response) => {
    const reply = replyTo(bot, request, isGenuine).catch((error: unknown) => {
      if (request.complete) log.error(`Could not serve a request: ${describeError(error)}`);
      return { status: 500 };
    });
    reply.then((result) => send(response, result, server.listening));
  });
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

function onlyOnce(act: () => unknown): () => void {
  let isDone = false;
  return () => {
    if (!isDone) act();
    isDone = true;
  };
}

async function replyTo(
  bot: Bot,
  request: IncomingMessage,
  isGenuine: (request: IncomingMessage, body: Buffer) => boolean,
): Promise<HttpReply> {
  if (request.url?.split('?')[0]?.replace(/\/$/, '') !== PATH) return { status: 404 };
  if (request.method !== 'POST') return { status: 405 };
  const body = await readBody(request);
  if (!body) return { status: 413 };
  if (!isGenuine(request, body)) return { status: 401 };

  const payload = parse(body);
  if (payload?.type === InteractionType.Ping) return { status: 200, json: { type: InteractionResponseType.Pong } };
  const answering = payload && bot.receive(payload);
  if (!answering) return { status: 400 };
  await within(REPLY_WITHIN_MS, answering);
  return { status: 202 };
}

/** `undefined` as soon as the body is known to be too large. The rest is let through unread, so the sender hears why. */
function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return resolve(undefined);
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

/** The signature is over the bytes as they came: JSON that was parsed and written again may differ. */
function examine(key: KeyObject, { headers }: IncomingMessage, body: Buffer): 'genuine' | 'untimely' | 'unsigned' {
  const signature = String(headers['x-signature-ed25519']);
  const timestamp = String(headers['x-signature-timestamp']);
  if (!/^\d+$/.test(timestamp) || !/^[\da-f]{128}$/i.test(signature)) return 'unsigned';
  if (!verify(null, Buffer.concat([Buffer.from(timestamp), body]), key, Buffer.from(signature, 'hex')))
    return 'unsigned';
  return Math.abs(Date.now() - Number(timestamp) * SECOND) <= MAX_CLOCK_GAP_MS ? 'genuine' : 'untimely';
}

function parse(body: Buffer): APIInteraction | undefined {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

function send(response: ServerResponse, { status, json }: HttpReply, mayKeepAlive: boolean): void {
  if (!mayKeepAlive) response.setHeader('connection', 'close');
  if (json) response.setHeader('content-type', 'application/json');
  response.statusCode = status;
  response.end(json && JSON.stringify(json));
}
