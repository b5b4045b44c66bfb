import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { Endpoints } from '../../test/fake-discord/endpoints.js';
import { freePort } from '../../test/support/process.js';
import { Load } from '../harness/load.js';
import { size } from '../harness/options.js';
import { faults, figure, type Row, under } from '../harness/report.js';
import { onStage } from '../harness/stage.js';
import { interleave } from '../harness/statistics.js';

const SENDERS = new URL('../harness/senders.cjs', import.meta.url);
const BODY_BYTES = 999_000;

/** The bot closes a request that has not arrived after five seconds, so this covers a sender's whole stay. */
const WATCH_MS = 6500;

/** The headers are well formed but signed with another key, so the bot cannot refuse them without the body. */
function requestOf(framing: string, body: string): Buffer {
  const signed = Object.entries(new Endpoints().headersFor('')).map(([name, value]) => `${name}: ${value}`);
  return Buffer.from(['POST /interactions HTTP/1.1', 'host: bot', ...signed, framing, '', body].join('\r\n'));
}

const inOneByteChunks = (): Buffer =>
  requestOf('transfer-encoding: chunked', `${'1\r\nx\r\n'.repeat(BODY_BYTES)}0\r\n\r\n`);

const withoutLastByte = (): Buffer => requestOf(`content-length: ${BODY_BYTES}`, 'x'.repeat(BODY_BYTES - 1));

/** Sends the request on each of `senders` connections, `gapMs` apart, to a replica on which 20 games are played. */
function disturb(request: Buffer, senders: number, gapMs: number) {
  return onStage({}, async (stage) => {
    const port = await freePort();
    const bot = await stage.launch({ TRANSPORT: 'http', HOST: '127.0.0.1', PORT: String(port) });
    stage.discord.endpoints.urls = [`http://127.0.0.1:${port}/interactions`];
    const load = new Load(stage, { games: 20, pauseMs: 100 });
    try {
      await load.advance(size(1500, 200));
      const before = await bot.usage();
      const firstMove = load.waits.length;
      const worker = new Worker(SENDERS, { execArgv: [], workerData: { port, request, senders, gapMs } });
      await sleep(senders * gapMs + WATCH_MS);
      await worker.terminate();
      const { peakMb } = await bot.usage();
      await load.stop();
      return { addedMb: peakMb - before.rssMb, worstMs: Math.max(...load.waits.slice(firstMove)), failed: load.failed };
    } finally {
      await load.stop();
    }
  });
}

export async function unsigned(): Promise<Row[]> {
  const results = await interleave({
    'No such requests': () => disturb(Buffer.alloc(0), 0, 0),
    '2 bodies in one-byte chunks': () => disturb(inOneByteChunks(), 2, 0),
    '10 bodies in one-byte chunks': () => disturb(inOneByteChunks(), 10, 0),
    '300 stalled bodies at once': () => disturb(withoutLastByte(), 300, 0),
    '300 stalled bodies, 10 ms apart': () => disturb(withoutLastByte(), 300, 10),
  });
  const trials = Object.entries(results);
  return [
    ...trials.map(([name, { addedMb }]) => figure(`${name}: memory added, MB`, addedMb, under(30))),
    ...trials.map(([name, { worstMs }]) => figure(`${name}: slowest click, ms`, worstMs, under(250))),
    faults(
      'Failed moves',
      trials.flatMap(([, { failed }]) => failed),
    ),
  ];
}
