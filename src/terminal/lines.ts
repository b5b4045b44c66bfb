/**
 * The lines of a text that arrives in pieces, in one batch per piece. Unlike `readline`, which gathers
 * a line however long it gets, this keeps only the first `longest` characters of each.
 */
export async function* batchesOfLines(pieces: AsyncIterable<string>, longest: number): AsyncGenerator<string[]> {
  let unfinished = '';
  let endedInReturn = false;
  for await (const piece of pieces) {
    if (piece === '') continue;
    // A piece may end between the two halves of a CRLF.
    const text = endedInReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
    endedInReturn = piece.endsWith('\r');
    const lines = (unfinished + text).split(/\r\n?|\n/).map((line) => line.slice(0, longest));
    unfinished = lines.pop() ?? '';
    yield lines;
  }
  if (unfinished !== '') yield [unfinished];
}
