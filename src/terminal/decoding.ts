import { pipeline, type Readable } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';

/** Without this limit the decoder would hold back the first kilobyte, and with it the answer to a first board. */
const LONGEST_BYTE_ORDER_MARK = 3;

/** Yields the text of a stream in UTF-8, or in the encoding that its byte-order mark names. */
export async function* decode(bytes: Readable): AsyncGenerator<string> {
  const decoder = new DecodeStream({ defaultEncoding: 'utf-8', maxBytes: LONGEST_BYTE_ORDER_MARK });
  // The callback has nothing to do, because the loop below throws any error of the pipeline.
  for await (const chunk of pipeline(bytes, decoder, () => {})) {
    // PowerShell's >> appends UTF-16 to any file, which puts a NUL beside each ASCII character.
    yield String(chunk).replaceAll('\0', '');
  }
}
