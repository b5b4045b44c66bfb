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
    const lines = (unfinished + text).split(/\r\n?|\n/).map((line) => line.slice(0, maxLength));
    unfinished = lines.pop() ?? '';
    yield lines;
  }
  if (unfinished !== '') yield [unfinished];
}
