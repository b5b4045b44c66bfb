import { MessageChannel } from 'node:worker_threads';

/** A smaller chunk is mostly JavaScript objects, which only the garbage collector can free. */
const MIN_BYTES = 4096;

const closedPort = new MessageChannel().port1;
closedPort.close();

/**
 * Gives the memory of a request's chunk back at once, and leaves the chunk empty. The garbage collector would first
 * let some 30 MB of such chunks pile up.
 */
export function freeChunk({ buffer, length }: Buffer): void {
  // A chunk that is only a part of its ArrayBuffer may share it with data that is still in use.
  if (length < MIN_BYTES || length !== buffer.byteLength || !(buffer instanceof ArrayBuffer)) return;
  // A message to a closed port is dropped, with all that it transfers. Node.js 20 lacks `ArrayBuffer.transfer(0)`.
  closedPort.postMessage(null, [buffer]);
}
