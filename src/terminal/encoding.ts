const LINE_FEED = 0x0a;

/** The fewest bytes that say something about their encoding. */
const SHORTEST_SAMPLE = 4;
const MAX_SAMPLE_LENGTH = 4096;

/** The text of a file in UTF-8 or UTF-16, without its byte-order mark. Broken bytes become U+FFFD. */
export const decodeText = (bytes: Uint8Array): string => new TextDecoder(encodingOf(bytes)).decode(bytes);

/** Like `decodeText`, piece by piece. */
export async function* decodeStream(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let start = Buffer.alloc(0);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    if (decoder) {
      yield decoder.decode(chunk, { stream: true });
      continue;
    }
    start = Buffer.concat([start, chunk]);
    if (start.length < SHORTEST_SAMPLE) continue;
    decoder = new TextDecoder(encodingOf(start));
    yield decoder.decode(start, { stream: true });
  }
  yield decoder ? decoder.decode() : decodeText(start);
}

/** Without a byte-order mark, UTF-16 shows in the zero byte that it adds to line ends and all other ASCII. */
function encodingOf(bytes: Uint8Array): string {
  const sample = Buffer.from(bytes.subarray(0, MAX_SAMPLE_LENGTH));
  const offsets = Array.from({ length: sample.length >> 1 }, (_, index) => 2 * index);
  const readings = [
    { encoding: 'utf-16le', units: offsets.map((offset) => sample.readUInt16LE(offset)) },
    { encoding: 'utf-16be', units: offsets.map((offset) => sample.readUInt16BE(offset)) },
  ];
  const lineFeeds = sample.filter((byte) => byte === LINE_FEED).length;
  // Majorities, so that a stray zero byte in UTF-8 changes nothing.
  const reading =
    readings.find(({ units }) => units[0] === 0xfeff) ??
    readings.find(({ units }) => units.filter((unit) => unit === LINE_FEED).length > lineFeeds / 2) ??
    readings.find(({ units }) => units.filter((unit) => unit > 0 && unit < 0x80).length > units.length / 2);
  return reading?.encoding ?? 'utf-8';
}
