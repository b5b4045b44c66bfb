import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { codeOf, messageOf, SetupError } from './errors.js';
import { SECOND } from './time.js';

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

/**
 * Starts an HTTP server that closes any request which takes over five seconds to arrive. If it cannot listen, the
 * error names the settings to change, which are `HOST` and `PORT` with `prefix` in front of them.
 */
export async function listen({ host, port }: Endpoint, prefix: string, listener: RequestListener): Promise<Server> {
  const server = createServer(
    {
      headersTimeout: 5 * SECOND,
      requestTimeout: 5 * SECOND,
      connectionsCheckingInterval: SECOND,
      // Load balancers usually close an idle connection after 60 seconds. If this server closed it first, a request
      // that the load balancer was just sending on it would be lost.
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
