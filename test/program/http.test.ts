import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { openHttp } from '../../src/discord/transports/http.js';
import { Uptime } from '../../src/scheduler/uptime.js';
import { isCallback } from '../fake-discord/api.js';
import { Endpoints } from '../fake-discord/endpoints.js';
import { cellsOf, countMarks, isClosed, openCellsOf } from '../fake-discord/view.js';
import { freePort } from '../support/process.js';
import { spawnProgram, startDiscord } from '../support/program.js';
import { launchBot, startBot } from './in-process.js';
import { refusalOf, startReplica } from './support.js';

const PING = '{ "type": 1 }';
const secondsFromNow = (seconds) => String(Math.round(Date.now() / 1000) + seconds);

test('only what Discord has signed lately is taken, up to the size limit', async () => {
  const discord = await startDiscord();
  const replica = await startReplica(discord, { start: startBot });
  const { url } = replica;
  const sign = (body, timestamp) => discord.endpoints.headersFor(body, timestamp);
  const post = (body, headers = sign(body)) => fetch(url, { method: 'POST', body, headers, duplex: 'half' });
  const { 'x-signature-ed25519': signature, 'x-signature-timestamp': timestamp } = sign(PING);
  const tooLarge = PING.padEnd(1_000_001);

  const cases = {
    'no signature': [401, () => post(PING, { 'x-signature-timestamp': timestamp })],
    'no timestamp': [401, () => post(PING, { 'x-signature-ed25519': signature })],
    'another key': [401, () => post(PING, new Endpoints().headersFor(PING))],
    'a signature that is not hex': [401, () => post(PING, { ...sign(PING), 'x-signature-ed25519': 'z'.repeat(128) })],
    'the same JSON in other bytes': [401, () => post('{"type":1}', sign(PING))],
    'another timestamp': [401, () => post(PING, { ...sign(PING), 'x-signature-timestamp': secondsFromNow(-60) })],
    'an old timestamp': [401, () => post(PING, sign(PING, secondsFromNow(-310)))],
    'a future timestamp': [401, () => post(PING, sign(PING, secondsFromNow(330)))],
    'a timestamp that is no number': [401, () => post(PING, sign(PING, 'now'))],
    'four minutes ago': [200, () => post(PING, sign(PING, secondsFromNow(-240)))],
    'in four minutes': [200, () => post(PING, sign(PING, secondsFromNow(240)))],
    'the largest body': [200, () => post(PING.padEnd(1_000_000))],
    'one byte more': [413, () => post(tooLarge)],
    'one byte more, with no length given': [413, () => post(new Blob([tooLarge]).stream(), sign(tooLarge))],
    'no JSON': [400, () => post('{')],
    'no interaction': [400, () => post('null')],
    'another method': [405, () => fetch(url)],
    'another path': [404, () => fetch(new URL('/', url))],
  };
  for (const [name, [status, send]] of Object.entries(cases)) expect((await send()).status, name).toBe(status);

  const pong = await post(PING);
  expect(pong.headers.get('content-type')).toBe('application/json');
  expect(await pong.json()).toEqual({ type: 1 });
  await replica.stop();
  expect(replica.output.match(/Check this computer's clock/g)).toHaveLength(1);
});

test.each([
  [null, 0],
  ['https://bot.example/interactions', 1],
])('a replica keeps time only once Discord posts to it (URL at the start: %s)', async (endpointUrl, shards) => {
  const [discord, uptime, port] = [new Endpoints(), new Uptime({ now: Date.now }, console), await freePort()];
  const application = { publicKey: discord.publicKey, endpointUrl };
  const transport = await openHttp({ uptime, log: console, scheduler: { every() {} } }, undefined, application, {
    host: '127.0.0.1',
    port,
  });
  onTestFinished(transport.close);
  const url = `http://127.0.0.1:${port}/interactions`;

  await new Endpoints().post({ type: 1 }, url);
  expect(uptime.shards.ids).toHaveLength(shards);
  await discord.post({ type: 1 }, url);
  expect(uptime.shards.ids).toHaveLength(1);
});

test('slow senders are dropped, and hold up nobody meanwhile', async () => {
  const discord = await startDiscord();
  const replica = await startReplica(discord, { start: startBot });
  const head = 'POST /interactions HTTP/1.1\r\nHost: bot\r\n';

  const dropped = [null, `${head}X-Slow: `, `${head}Content-Length: 9999\r\n\r\n`].map((start) => {
    const socket = connect(replica.port, '127.0.0.1').resume();
    if (start) socket.write(start);
    const trickle = setInterval(() => start && socket.write('a'), 200);
    onTestFinished(() => clearInterval(trickle));
    return new Promise((resolve) => socket.on('error', resolve).on('close', resolve));
  });

  expect(await discord.endpoints.post({ type: 1 }, replica.url)).toBe(200);
  await Promise.all(dropped);
  expect(await discord.endpoints.post({ type: 1 }, replica.url)).toBe(200);
  expect(replica.output).not.toContain('ERROR:');
});

test('the admin is told which URL to enter, and a game then runs across two replicas', async () => {
  const discord = await startDiscord();
  const first = await startReplica(discord, { start: startBot });
  await first.prints(/Enter https:\/\/<your domain>\/interactions as the .*Interactions Endpoint URL/);
  discord.endpoints.urls.push(first.url);
  const second = await startReplica(discord, { cwd: first.cwd, start: startBot });
  await second.prints(`Discord posts to ${first.url}`);
  discord.endpoints.urls.push(second.url);

  const { ann } = discord.table();
  let board = await ann.type('tictactoe start');
  for (let marks = 0; !isClosed(board); marks += 2) {
    expect(countMarks(board)).toBe(marks);
    board = await ann.press(board, openCellsOf(board)[0]);
  }

  expect(discord.gateway.knocks).toEqual([]);
});

test.skipIf(process.platform === 'win32')('on SIGTERM a replica takes no more, and finishes what it has', async () => {
  const discord = await startDiscord();
  const replica = await startReplica(discord);
  const statuses = [];
  discord.receiver = async (payload) => statuses.push(await discord.endpoints.post(payload, replica.url));
  const { ann } = discord.table();
  const board = await ann.type('tictactoe start');
  const holding = discord.api.hold(isCallback);
  const answer = ann.press(board, 4);
  const release = await holding;

  replica.stop('SIGTERM');
  await replica.prints(/Stopping/);
  const latecomer = await discord.endpoints.post({ type: 1 }, replica.url);
  release();

  expect(cellsOf(await answer)[4]).toBe('X');
  expect([...statuses, latecomer]).toEqual([202, 202, 0]);
  expect(await replica.exited).toBe(0);
});

test.each([
  ['PORT', (discord, PORT) => launchBot(discord, { env: { TRANSPORT: 'http', HOST: '127.0.0.1', PORT } }).refusal()],
  ['METRICS_PORT', (discord, METRICS_PORT) => refusalOf(spawnProgram(discord, { env: { METRICS_PORT } }))],
])('a %s that is in use gets a plain message', async (key, refusalOn) => {
  const discord = await startDiscord();
  const { port } = discord.api;
  const message = await refusalOn(discord, port);
  expect(message).toBe(`Port ${port} on 127.0.0.1 is in use. Stop the program that has it, or change ${key}.`);
});
