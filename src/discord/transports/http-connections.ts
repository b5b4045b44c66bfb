import type { Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { SECOND } from '../../support/time.js';
import { freeChunk } from './free-chunk.js';

/** Each connection takes memory, including up to 16 kB of headers, before anything about it can be checked. */
const MAX_UNVERIFIED = 500;

/** Closing a connection with unread data resets it, so the sender is first given this long to read the status. */
const CLOSE_AFTER_MS = SECOND;

/** Limits the connections that have not brought a signed request, and ends those whose request was refused. */
export class Connections {
  /** A set keeps its order, so the oldest connection is the first. */
  readonly #unverified = new Set<Socket>();
  readonly #refused = new WeakSet<Socket>();

  watch(server: Server): void {
    server.on('connection', (socket) => {
      this.#unverified.add(socket);
      socket.on('close', () => this.#unverified.delete(socket));
      // The oldest connection gives way. If the newest did, idle senders could keep Discord out.
      const [oldest] = this.#unverified;
      if (oldest && this.#unverified.size > MAX_UNVERIFIED) this.#unverified.delete(oldest.destroy());
    });
  }

  markVerified(socket: Socket): void {
    this.#unverified.delete(socket);
  }

  wasRefused(socket: Socket): boolean {
    return this.#refused.has(socket);
  }

  /** Sends the status and closes the connection, without reading the rest of the request. */
  refuse(response: ServerResponse, status: number): void {
    const { req: request } = response;
    const { socket } = request;
    this.#refused.add(socket);
    response.writeHead(status, { connection: 'close', 'content-length': 0 });
    if (request.complete) {
      response.end();
      return;
    }

    response.flushHeaders();
    // Node.js may already have read more chunks, and would keep them if nothing listened for them.
    request.on('data', freeChunk);
    // A request that has a listener resumes its socket whenever it runs out of chunks, so one pause is not enough.
    socket.pause().on('resume', () => socket.pause());
    const timer = setTimeout(() => socket.destroy(), CLOSE_AFTER_MS);
    socket.on('close', () => clearTimeout(timer));
  }
}
