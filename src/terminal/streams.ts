// This file writes text to a terminal, and reads text and lines from a pipe or a file.
import { pipeline, type Readable, type Writable } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';

/** A command uses only these parts of `process`, so that tests can pass it fakes. */
export interface Terminal {
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: Writable & { readonly isTTY?: boolean };
  readonly stderr: Writable;
  readonly env: NodeJS.ProcessEnv;
}

/** Resolves when the stream has flushed the text, so that output for a slow reader does not fill the memory. */
export const write = (stream: Writable, text: string): Promise<void> =>
  new Promise((resolve, reject) => {
    stream.write(text, (error) => (error ? reject(error) : resolve()));
  });

export const writeLines = (stream: Writable, lines: readonly string[]): Promise<void> =>
  write(stream, lines.map((line) => `${line}\n`).join(''));

export const isSystemError = (error: unknown): error is NodeJS.ErrnoException =>
  error instanceof Error && 'syscall' in error;

/** Without this limit the decoder would hold back the first kilobyte, and with it the answer to a first board. */
const LONGEST_BYTE_ORDER_MARK = 3;

/** Returns the text of a stream in UTF-8, or in the encoding that its byte-order mark names. */
export function decode(bytes: Readable): AsyncIterable<string> {
  const decoder = new DecodeStream({ defaultEncoding: 'utf-8', maxBytes: LONGEST_BYTE_ORDER_MARK });
  // The callback has nothing to do, because any error of the pipeline is thrown to whoever reads the text.
  return pipeline(bytes, decoder, () => {});
}

export const LINE_END = /\r\n?|\n/;

/**
 * Yields the lines of a text that arrives in chunks, in one batch per chunk. Unlike `readline`, which gathers
 * a line however long it gets, this keeps only the first `maxLength` characters of each.
 */
export async function* batchesOfLines(
  chunks: AsyncIterable<string> | Iterable<string>,
  maxLength: number,
): AsyncGenerator<string[]> {
  let unfinished = '';
  let endedInReturn = false;
  for await (const chunk of chunks) {
    if (chunk === '') continue;
    // A chunk may end between the two halves of a CRLF.
    const text = endedInReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    endedInReturn = chunk.endsWith('\r');
    const lines = (unfinished + text).split(LINE_END).map((line) => line.slice(0, maxLength));
    unfinished = lines.pop() ?? '';
    yield lines;
  }
  if (unfinished !== '') yield [unfinished];
}
