import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { codeOf, messageOf, SetupError } from './errors.js';
import { SECOND } from './time.js';

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

/** Starts a server that drops slow senders. Its settings are `HOST` and `PORT` after `prefix`. */
export async function listen({ host, port }: Endpoint, prefix: string, listener: RequestListener): Promise<Server> {
  const server = createServer(
    {
      headersTimeout: 5 * SECOND,
      requestTimeout: 5 * SECOND,
      connectionsCheckingInterval: SECOND,
      // Longer than load balancers keep a connection, so that it is never we who close one under a request.
      keepAliveTimeout: 75 * SECOND,
    },
    listener,
  );
  try {
    await once(server.listen({ host, port, backlog: 4096 }), 'listening');
    return server;
  } catch (error) {
    throw new SetupError(
      codeOf(error) === 'EADDRINUSE'
        ? `Port ${port} on ${host} is in use. Stop the program that has it, or change ${prefix}PORT.`
        : `Cannot listen on ${host}, port ${port} (${messageOf(error)}). Change ${prefix}HOST or ${prefix}PORT.`,
    );
  }
}
