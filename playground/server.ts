// Serves the page and the guild behind it, to this computer only.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, extname } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Locale } from 'discord-api-types/v10';
import { build } from 'esbuild';
import { z } from 'zod';
import { Guild, type GuildOptions } from './guild.js';
import type { Action } from './view.js';

const MAX_ACTION_BYTES = 32_768;

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
};

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'self'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

const ACTION: z.ZodType<Action> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('command'), line: z.string() }),
  z.object({ type: z.literal('press'), messageId: z.string(), customId: z.string().max(100) }),
  z.object({ type: z.literal('language'), of: z.enum(['member', 'server']), locale: z.enum(Locale) }),
  z.object({ type: z.literal('clock'), step: z.enum(['minute', 'hour', 'day']) }),
]);

export interface Playground {
  readonly url: string;
  readonly guild: Guild;
  close(): Promise<void>;
}

/** The page's files, by their path on the server. */
type Files = ReadonlyMap<string, Uint8Array>;

/** With port 0, the system chooses a free one. */
export async function startPlayground(options: GuildOptions & { readonly port: number }): Promise<Playground> {
  const [files, guild] = await Promise.all([bundlePage(), Guild.start(options)]);
  const server = createServer((request, response) => {
    serve(request, response, guild, files).catch((error: Error) => {
      options.report(`The playground failed: ${error.stack}`);
      refuse(response, 500, 'The playground failed. The terminal says why.');
    });
  });
  async function close(): Promise<void> {
    server.close();
    server.closeAllConnections();
    await guild.close();
  }

  try {
    await once(server.listen(options.port, '127.0.0.1'), 'listening');
  } catch (error) {
    await close();
    throw error;
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, guild, close };
}

async function bundlePage(): Promise<Files> {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL('page', import.meta.url)),
    entryPoints: ['index.html', 'icon.svg', 'main.ts', 'style.css'],
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    format: 'esm',
    outdir: 'in-memory',
    write: false,
  });
  return new Map(outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]));
}

async function serve(request: IncomingMessage, response: ServerResponse, guild: Guild, files: Files): Promise<void> {
  if (!isFromOwnPage(request)) return refuse(response, 403, 'Open the playground at the address that it printed.');
  const url = URL.parse(request.url ?? '', 'http://127.0.0.1');
  if (!url) return refuse(response, 400, 'That is not an address.');
  const query = url.searchParams;
  const visitor = guild.visitor(query.get('member'), query.get('channel'));

  switch (`${request.method} ${url.pathname}`) {
    case 'GET /view':
      return send(response, 200, 'application/json', JSON.stringify(guild.view(visitor)));
    case 'GET /changes':
      return streamChanges(response, guild);
    case 'GET /attachment': {
      const file = guild.attachment(visitor, query.get('message') ?? '', query.get('id') ?? '');
      if (!file) return refuse(response, 404, 'That file is no longer here.');
      return send(response, 200, file.content_type ?? 'application/octet-stream', file.data);
    }
    case 'POST /action': {
      const isShort = Number(request.headers['content-length']) <= MAX_ACTION_BYTES;
      if (!isShort) return refuse(response, 413, 'That is too long for a command.');
      const { data: action } = ACTION.safeParse(await json(request).catch(() => undefined));
      if (!action) return refuse(response, 400, 'The playground knows no such action.');
      return send(response, 200, 'application/json', JSON.stringify((await guild.act(visitor, action)) ?? {}));
    }
    default: {
      const path = url.pathname === '/' ? '/index.html' : url.pathname;
      const file = request.method === 'GET' && files.get(path);
      if (!file) return refuse(response, 404, 'There is no such page.');
      return send(response, 200, CONTENT_TYPES[extname(path)] ?? 'text/plain', file);
    }
  }
}

/** Any website can make a browser call loopback, or point its own name at it. Either shows in these headers. */
function isFromOwnPage({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const ownHosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  return ownHosts.includes(host ?? '') && (origin === undefined || origin === `http://${host}`);
}

/** Sends an empty server-sent event at each change, upon which the page asks for its view again. */
function streamChanges(response: ServerResponse, guild: Guild): void {
  const announce = (): void => void response.write('data:\n\n');
  response.writeHead(200, { ...HEADERS, 'content-type': 'text/event-stream' });
  guild.on('change', announce);
  response.on('close', () => guild.off('change', announce));
  announce();
}

function send(response: ServerResponse, status: number, type: string, body: string | Uint8Array): void {
  response.writeHead(status, { ...HEADERS, 'content-type': type }).end(body);
}

function refuse(response: ServerResponse, status: number, refusal: string): void {
  send(response, status, 'application/json', JSON.stringify({ refusal }));
}
