import { once } from 'node:events';
import { createServer } from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { openGateway } from '../../src/discord/transports/gateway.js';
import { MINUTE } from '../../src/support/time.js';
import { countMarks } from '../fake-discord/view.js';
import { fakeLookups } from '../support/dns.js';
import { startWorld } from '../support/world.js';

const namesLookedUp = fakeLookups();

/** @discordjs/ws waits this long before each reconnection. */
const LIBRARY_PAUSE_MS = 500;
const BOT_PAUSES_MS = [1000, 2000, 4000];
const pauses = [];

// Vitest cannot fake the timers of node:timers/promises, so these pauses are recorded and cut short here.
const sleep = timers.setTimeout;
beforeAll(() => {
  timers.setTimeout = (ms, ...rest) => {
    if (BOT_PAUSES_MS.includes(ms)) pauses.push(ms);
    return sleep([LIBRARY_PAUSE_MS, ...BOT_PAUSES_MS].includes(ms) ? 20 : ms, ...rest);
  };
  syncBuiltinESMExports();
});
afterAll(() => {
  timers.setTimeout = sleep;
  syncBuiltinESMExports();
});

const HELLO = JSON.stringify({ op: 10, d: { heartbeat_interval: 2e9 } });
const SHARDING_REQUIRED = 4011;

/** The bot in this process, on the fake's gateway. `prepare` may change the fake before the first login. */
async function connectBot({ prepare, ...options } = {}) {
  const table = await startWorld();
  const { world, discord } = table;
  const lines = [];
  const keep = (line) => lines.push(line);
  const log = { debug: () => undefined, info: keep, warn: keep, error: (line) => world.errors.push(line) };
  discord.receiver = undefined;
  prepare?.(discord);
  pauses.length = 0;

  // Logins must be five seconds apart, so each one moves the clock on.
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  discord.on('connected', () => vi.setSystemTime(Date.now() + 6000));
  const transport = await openGateway({ ...world.app, log }, world.router, { token: discord.token, ...options });
  onTestFinished(async () => {
    await transport.close();
    vi.useRealTimers();
  });

  const logins = () => discord.gateway.identifies.map(({ shard }) => shard.join('/'));
  const untilLogins = async (count) => {
    await discord.until('connected', () => logins().length >= count);
    await expect.poll(transport.isConnected, { timeout: 30_000 }).toBe(true);
  };
  return { ...table, transport, lines, logins, untilLogins };
}

/** A second server on loopback that counts the attempts to connect. `serve` says how it treats them. */
async function otherServer(serve) {
  const server = createServer();
  const other = { server, attempts: 0, url: '' };
  server.on('connection', () => other.attempts++);
  serve(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(other, { url: `ws://127.0.0.1:${server.address().port}` });
}

/** Has READY name another address for resuming, while the address for logins stays the fake's own. */
const resumingAt = (url) => (discord) => {
  const information = discord.gateway.information();
  discord.gateway.information = () => information;
  Object.defineProperty(discord.gateway, 'url', { value: url });
};

const sayingHello = (onFrame) => (server) =>
  new WebSocketServer({ server }).on('connection', (socket) => {
    socket.on('message', () => onFrame(socket));
    socket.send(HELLO);
  });

test.each([
  ['answers 503', (server) => server.on('request', (_, response) => response.writeHead(503).end())],
  ['closes each connection after HELLO', sayingHello((socket) => socket.close(4000))],
])('a resume address that %s is tried three times, and then the bot logs in again', async (_, serve) => {
  const dead = await otherServer(serve);
  const { discord, ann, lines, untilLogins } = await connectBot({ prepare: resumingAt(dead.url) });
  await untilLogins(1);
  const board = await ann.type('tictactoe start');

  discord.gateway.cut();
  await untilLogins(2);

  expect(dead.attempts).toBe(3);
  expect(lines).toContainEqual(expect.stringMatching(/could not resume.*Logging in again/));
  expect(countMarks(await ann.press(board, 4))).toBe(2);
});

test('a resume address that does not resolve leads to a new login', async () => {
  const { discord, untilLogins } = await connectBot({ prepare: resumingAt('ws://resume.invalid') });
  await untilLogins(1);

  discord.gateway.cut();
  await untilLogins(2);

  expect(namesLookedUp).toEqual(Array(3).fill('resume.invalid'));
});

test('a resume that is never answered leads to a new login', async () => {
  const mute = await otherServer(sayingHello(() => mute.server.emit('frame')));
  const { discord, untilLogins } = await connectBot({ prepare: resumingAt(mute.url) });
  await untilLogins(1);

  discord.gateway.cut();
  await once(mute.server, 'frame');
  vi.advanceTimersByTime(MINUTE);
  await untilLogins(2);

  expect(mute.attempts).toBe(1);
});

test('a resume that works at the third attempt costs no login', async () => {
  const { discord, logins, untilLogins } = await connectBot();
  await untilLogins(1);
  const { gateway } = discord;

  gateway.isDown = true;
  gateway.cut();
  await discord.until('knocked', () => gateway.knocks.length === 3);
  gateway.isDown = false;
  await once(discord, 'connected');

  expect([gateway.resumes, logins()]).toEqual([1, ['0/1']]);
});

test('when Discord requires more shards, the bot asks how many and opens them, and games go on', async () => {
  const { world, discord, ann, transport, logins, untilLogins } = await connectBot();
  await untilLogins(1);
  const board = await ann.type('tictactoe start');

  const asking = discord.api.hold(({ path }) => path === '/gateway/bot');
  discord.gateway.advisedShards = 3;
  discord.gateway.closeWith(SHARDING_REQUIRED);
  const answer = await Promise.race([asking, transport.failure]);
  expect([transport.isConnected(), world.app.uptime.shards.ids]).toEqual([false, []]);
  answer();
  await untilLogins(4);

  expect(logins().sort()).toEqual(['0/1', '0/3', '1/3', '2/3']);
  expect(countMarks(await ann.press(board, 4))).toBe(2);
  for (const guild of [discord.guild(), discord.guild()]) {
    expect(await discord.table({ guild }).ann.type('tictactoe start')).toBeDefined();
  }
});

test('a shard that was reconnecting when the count changed does not come back', async () => {
  const sockets = [];
  const stalling = await otherServer((server) => server.on('upgrade', (_, socket) => sockets.push(socket)));
  const connections = [];
  const prepare = (discord) => {
    discord.gateway.advisedShards = 2;
    discord.api.server.on('upgrade', (_, socket) => connections.push(socket));
    resumingAt(stalling.url)(discord);
  };
  const { discord, transport, logins, untilLogins } = await connectBot({ prepare });
  await untilLogins(2);
  connections[0].destroy();
  await once(stalling.server, 'upgrade');

  discord.gateway.information().shards = 3;
  discord.gateway.closeWith(SHARDING_REQUIRED);
  await Promise.race([untilLogins(5), transport.failure]);
  const refuse = (socket) => socket.end('HTTP/1.1 503 Service Unavailable\r\n\r\n');
  refuse(sockets[0]);
  // A new shard now fails to resume three times, which gives the old shard more than enough time for another attempt.
  stalling.server.on('upgrade', (_, socket) => refuse(socket));
  connections.at(-1).destroy();
  await untilLogins(6);

  expect(stalling.attempts).toBe(1 + 3);
  expect(logins().filter((login) => login.endsWith('/2'))).toHaveLength(2);
});

test('while Discord refuses the count that it advises, each pause is longer than the last', async () => {
  const { discord, transport, untilLogins } = await connectBot();

  for (let login = 1; login <= 3; login++) {
    await Promise.race([untilLogins(login), transport.failure]);
    discord.gateway.closeWith(SHARDING_REQUIRED);
    await once(discord, 'knocked');
  }

  expect(pauses).toEqual([1000, 2000, 4000]);
});

test('a shard count that the host has set is never changed', async () => {
  const { discord, transport, logins, untilLogins } = await connectBot({ shardCount: 1 });
  await untilLogins(1);

  discord.gateway.advisedShards = 2;
  discord.gateway.closeWith(SHARDING_REQUIRED);

  await expect(transport.failure).rejects.toThrow(/code 4011.*Raise SHARD_COUNT/);
  expect(logins()).toEqual(['0/1']);
});
