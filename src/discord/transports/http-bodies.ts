import type { IncomingMessage } from 'node:http';
import { freeChunk } from './free-chunk.js';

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
export type BodyRefusal = 'too large' | 'no room';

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
