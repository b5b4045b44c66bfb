// Anyone can send requests to the bot's address, and a signature can only be checked on a whole body. This file limits the
// memory and the connections that requests may take until then.

import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { MessageChannel } from 'node:worker_threads';
import { SECOND } from '../../support/time.js';

export const MAX_BODY_BYTES = 1_000_000;

/** The largest body arrives in under 2,000 TCP packets. Each further chunk only costs the event loop time. */
const MAX_CHUNKS = 4096;

/** About how much memory Node.js needs for a chunk besides its bytes. */
const CHUNK_OVERHEAD_BYTES = 400;

const MAX_TOTAL_BYTES = 4_000_000;

/** A body is read this much at a time, with a pause in between, so that large bodies cannot hold up the clicks. */
const BYTES_PER_TURN = 64_000;
const PAUSE_MS = 10;

/** `too large` is the sender's fault. `no room` means that other unfinished bodies needed the memory. */
type BodyRefusal = 'too large' | 'no room';

interface UnfinishedBody {
  readonly startedAt: number;
  readonly refuse: (reason: BodyRefusal) => void;
  heldBytes: number;
}

/** Reads request bodies within one limit on memory for all. A signature can only be checked on a whole body. */
export class BodyReader {
  readonly #unfinished = new Set<UnfinishedBody>();
  #heldBytes = 0;

  /** Rejects if the sender disconnects. */
  read(request: IncomingMessage): Promise<Buffer | BodyRefusal> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let length = 0;
      let pauseAt = BYTES_PER_TURN;

      const release = (): void => {
        if (this.#unfinished.delete(body)) this.#heldBytes -= body.heldBytes;
        request.off('data', keep);
        for (const chunk of chunks.splice(0)) freeChunk(chunk);
      };
      const finish = (result: Buffer | BodyRefusal): void => {
        release();
        resolve(result);
      };
      const keep = (chunk: Buffer): void => {
        chunks.push(chunk);
        length += chunk.length;
        body.heldBytes += chunk.length + CHUNK_OVERHEAD_BYTES;
        this.#heldBytes += chunk.length + CHUNK_OVERHEAD_BYTES;
        if (length > pauseAt) {
          pauseAt += BYTES_PER_TURN;
          request.pause();
          setTimeout(() => request.resume(), PAUSE_MS);
        }
        if (length > MAX_BODY_BYTES || chunks.length > MAX_CHUNKS) finish('too large');
        while (this.#heldBytes > MAX_TOTAL_BYTES) this.#costliest().refuse('no room');
      };
      const body: UnfinishedBody = { startedAt: performance.now(), refuse: finish, heldBytes: 0 };

      this.#unfinished.add(body);
      request.on('data', keep);
      request.on('end', () => finish(Buffer.concat(chunks)));
      request.on('error', (error) => {
        release();
        reject(error);
      });
    });
  }

  /**
   * Finds the body with the greatest product of size and age. Discord's bodies are small and arrive at once, so they
   * are the last to be refused. Refusing the newest body instead would let stalled senders keep Discord out.
   */
  #costliest(): UnfinishedBody {
    const now = performance.now();
    const costOf = ({ heldBytes, startedAt }: UnfinishedBody): number => heldBytes * (now - startedAt);
    return [...this.#unfinished].reduce((costliest, body) => (costOf(body) > costOf(costliest) ? body : costliest));
  }
}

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

/** A smaller chunk is mostly JavaScript objects, which only the garbage collector can free. */
const MIN_BYTES = 4096;

const closedPort = new MessageChannel().port1;
closedPort.close();

/**
 * Gives the memory of a request's chunk back at once, and leaves the chunk empty. Left to the garbage collector, 300
 * stalled bodies add 38 MB instead of 16.
 */
export function freeChunk({ buffer, length }: Buffer): void {
  // A chunk that is only a part of its ArrayBuffer may share it with data that is still in use.
  if (length < MIN_BYTES || length !== buffer.byteLength || !(buffer instanceof ArrayBuffer)) return;
  // A message to a closed port is dropped, with all that it transfers. Node.js 20 lacks `ArrayBuffer.transfer(0)`.
  closedPort.postMessage(null, [buffer]);
}
