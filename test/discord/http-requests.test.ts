import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { openHttp } from '../../src/discord/transports/http.js';
import { Endpoints } from '../fake-discord/endpoints.js';
import { countMarks } from '../fake-discord/view.js';
import { freePort } from '../support/process.js';
import { startWorld } from '../support/world.js';

const PING = '{"type":1}';
const strangersHeaders = () => new Endpoints().headersFor('');

/** A replica in this process. The fake Discord posts its interactions to it. */
async function startReplica() {
  const table = await startWorld();
  const { world, discord } = table;
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/interactions`;

  const application = { publicKey: discord.endpoints.publicKey, endpointUrl: url };
  const transport = await openHttp(world.app, world.router, application, { host: '127.0.0.1', port });
  const sockets = [];
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    // Closing is not awaited, because it waits up to a second for the connections of refused requests.
    void transport.close();
  });
  discord.receiver = (payload) => discord.endpoints.post(payload, url);

  /** Resolves once the text is sent. `status` resolves to that of the response, or to 0 if there is none. */
  async function send(text) {
    const socket = connect(port, '127.0.0.1').on('error', () => undefined);
    sockets.push(socket);
    const status = new Promise((resolve) => {
      socket.once('data', (bytes) => resolve(Number(String(bytes).split(' ')[1]))).once('close', () => resolve(0));
    });
    await once(socket, 'connect');
    socket.write(text);
    return { socket, status };
  }
  const post = (payload) => discord.endpoints.post(payload, url);
  return { ...table, url, send, post, sign: (body) => discord.endpoints.headersFor(body) };
}

const headOf = (headers, path = '/interactions') =>
  [`POST ${path} HTTP/1.1`, 'host: bot', ...Object.entries(headers).map((pair) => pair.join(': ')), '', ''].join(
    '\r\n',
  );

const stalled = (bytes) => headOf({ ...strangersHeaders(), 'content-length': bytes + 1 }) + 'x'.repeat(bytes);

const inOneByteChunks = (headers, body) =>
  headOf({ ...headers, 'transfer-encoding': 'chunked' }) + body.replace(/./g, '1\r\n$&\r\n');

const many = (count, work) => Promise.all(Array.from({ length: count }, work));

/** Resolves to the first `count` statuses that the senders get. */
const firstStatuses = (senders, count) =>
  new Promise((resolve) => {
    const statuses = [];
    for (const { status } of senders) status.then((code) => statuses.push(code) === count && resolve([...statuses]));
  });

test.each([
  ['no signature', 401, { 'x-signature-ed25519': '' }],
  ['a short signature', 401, { 'x-signature-ed25519': 'ab' }],
  ['a timestamp that is no number', 401, { 'x-signature-timestamp': 'now' }],
  ['a timestamp of a thousand digits', 401, { 'x-signature-timestamp': '1'.repeat(1000) }],
  ['too great a length', 413, { 'content-length': 1_000_001 }],
  ['another path', 404, {}, '/'],
])('a request with %s gets %i before its body is sent', async (_, expected, headers, path) => {
  const { send } = await startReplica();
  const { status } = await send(headOf({ ...strangersHeaders(), 'content-length': 999_000, ...headers }, path));
  expect(await status).toBe(expected);
});

test('the body of a refused request is not read, and its connection is closed', async () => {
  const { send } = await startReplica();
  const { socket, status } = await send(headOf({ 'content-length': 64e6 }));

  // This is far more than the operating system buffers, so the write can only finish if the bot reads it.
  const error = await new Promise((resolve) => socket.write(Buffer.alloc(64e6), resolve));

  expect(await status).toBe(413);
  expect(error ?? socket.errored).toMatchObject({ code: expect.stringMatching(/EPIPE|ECONNRESET|ECANCELED/) });
});

test('a body in one-byte chunks is taken if it is short, and otherwise refused before its end', async () => {
  const { send, sign } = await startReplica();
  const short = PING.padEnd(2000);

  const genuine = await send(`${inOneByteChunks(sign(short), short)}0\r\n\r\n`);
  const endless = await send(inOneByteChunks(strangersHeaders(), 'x'.repeat(50_000)));

  expect([await genuine.status, await endless.status]).toEqual([200, 413]);
});

test('stalled bodies beyond the limit are refused, while clicks and the largest signed body get through', async () => {
  const { send, sign, url, ann } = await startReplica();
  const board = await ann.type('tictactoe start');
  const senders = await many(20, () => send(stalled(999_000)));

  expect(await firstStatuses(senders, 16)).toEqual(Array(16).fill(503));

  const body = PING.padEnd(1_000_000);
  expect((await fetch(url, { method: 'POST', body, headers: sign(body) })).status).toBe(200);
  expect(countMarks(await ann.press(board, 4))).toBe(2);
});

test('a signed request that arrives in two parts outlasts the stalled bodies that come between them', async () => {
  const { send, sign } = await startReplica();
  const genuine = await send(`${headOf({ ...sign(PING), 'content-length': PING.length })}{`);
  const senders = await many(20, () => send(stalled(999_000)));
  expect(await firstStatuses(senders, 16)).toEqual(Array(16).fill(503));

  genuine.socket.write(PING.slice(1));

  expect(await genuine.status).toBe(200);
});

test('the oldest connections without a signed request make room for new ones', async () => {
  const { send, sign, post } = await startReplica();
  const ping = headOf({ ...sign(PING), 'content-length': PING.length }) + PING;
  const discords = await send(ping);
  await discords.status;
  const oldest = await send('POST /inter');

  for (let batch = 0; batch < 10; batch++) await many(52, () => send('POST /inter'));

  // A connection that had run out of time would have got 408.
  expect(await oldest.status).toBe(0);
  expect(await post({ type: 1 })).toBe(200);
  discords.socket.write(ping);
  expect(String(await once(discords.socket, 'data'))).toMatch(/^HTTP\/1.1 200/);
});

test('a sender who goes on after a refusal is disconnected', async () => {
  const { send, sign } = await startReplica();
  const ping = headOf({ ...sign(PING), 'content-length': PING.length }) + PING;
  const { socket } = await send(headOf({ 'content-length': 0 }) + ping.repeat(10));
  let responses = '';
  socket.on('data', (bytes) => {
    responses += bytes;
  });

  await new Promise((resolve) => socket.on('close', resolve));

  expect(responses).not.toContain('200 OK');
});

/** The payloads of a command with options, a user command and a click, in a server. None has been delivered. */
async function samplePayloads({ discord, ann, bob }) {
  const board = await ann.type('tictactoe start');
  const payloads = [];
  discord.receiver = async (payload) => payloads.push(payload);
  await ann.type('tictactoe stats', { user: bob });
  await ann.pick(discord.commands.all.find(({ type }) => type === 2).name, bob);
  await ann.press(board, 4);
  return payloads;
}

function pathsIn(value, path = []) {
  // The cells of a board are all alike, so the first two entries of each array stand for the rest.
  const entries = Object.entries(value).slice(0, Array.isArray(value) ? 2 : undefined);
  return entries.flatMap(([key, child]) => [
    [...path, key],
    ...(child && typeof child === 'object' ? pathsIn(child, [...path, key]) : []),
  ]);
}

function withValue(payload, path, value) {
  const copy = structuredClone(payload);
  path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = value;
  return copy;
}

test('a signed body that lacks what the bot needs gets 400', async () => {
  const replica = await startReplica();
  const [command, menu, click] = await samplePayloads(replica);
  const nested = `${'[{"components":'.repeat(20_000)}[]${'}]'.repeat(20_000)}`;
  const bodies = [
    ...[null, [], 7, 'text', {}, { type: 2 }, { type: 3 }, { type: 3, data: {} }, { type: '1' }],
    withValue(command, ['id'], undefined),
    withValue(command, ['token'], 7),
    withValue(command, ['guild_id'], 'server'),
    withValue(command, ['member', 'permissions'], 'all'),
    withValue(command, ['data', 'options'], {}),
    withValue(menu, ['data', 'resolved'], undefined),
    withValue(click, ['message'], undefined),
  ].map((payload) => JSON.stringify(payload));
  bodies.push('', JSON.stringify(withValue(click, ['message', 'components'], 'NESTED')).replace('"NESTED"', nested));

  for (const body of bodies) {
    const { status } = await fetch(replica.url, { method: 'POST', body, headers: replica.sign(body) });
    expect(status, body.slice(0, 200)).toBe(400);
  }
});

test('whichever field of a signed interaction is damaged, it is answered or gets 400', async () => {
  const replica = await startReplica();
  const { world, discord, send, sign } = replica;
  const payloads = await samplePayloads(replica);
  discord.api.intercept(() => ({ status: 204 }));
  const statuses = new Set();

  for (const payload of payloads) {
    for (const path of pathsIn(payload)) {
      const posts = [undefined, null, 'x y', { toString: 1 }].map(async (value) => {
        const body = JSON.stringify(withValue(payload, path, value));
        const { status } = await send(headOf({ ...sign(body), 'content-length': Buffer.byteLength(body) }) + body);
        statuses.add(await status);
      });
      await Promise.all(posts);
      expect(world.errors, path.join('.')).toEqual([]);
      // Time passes, or the bot would refuse the person for clicking too fast before it had read the fields.
      world.time += 1000;
    }
  }

  expect([...statuses].sort()).toEqual([202, 400]);
});
