import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { messageOf, SetupError } from './errors.js';
import { SECOND } from './time.js';

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

/** Starts a server that drops slow senders. `settings` names what to change if the address is no good. */
export async function listen({ host, port }: Endpoint, settings: string, listener: RequestListener): Promise<Server> {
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
    throw new SetupError(`Cannot listen on ${host}, port ${port} (${messageOf(error)}). Change ${settings}.`);
  }
}
