import { request } from 'undici';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startPlayground } from '../../playground/server.js';
import { buttonsOf, textOf } from '../fake-discord/view.js';
import { Process, ROOT } from '../support/process.js';

const HOUR = 3_600_000;

async function start() {
  const problems = [];
  const report = (problem) => problems.push(problem);
  const { url, close } = await startPlayground({ port: 0, seed: 1, startAt: Date.UTC(2030, 0, 7, 12), report });
  onTestFinished(async () => {
    await close();
    expect(problems).toEqual([]);
  });
  async function call(path, options) {
    const { statusCode, body } = await request(url + path, options);
    const text = await body.text();
    return { status: statusCode, text };
  }
  const view = async (member, channel = '') =>
    JSON.parse((await call(`view?member=${member}&channel=${channel}`)).text);
  const act = async (member, action, channel = '') =>
    JSON.parse(
      (await call(`action?member=${member}&channel=${channel}`, { method: 'POST', body: JSON.stringify(action) })).text,
    );
  const type = (member, line, channel) => act(member, { type: 'command', line }, channel);
  function press(member, message, label) {
    const { custom_id } = buttonsOf(message).find((button) => label === undefined || button.label === label);
    return act(member, { type: 'press', messageId: message.id, customId: custom_id });
  }
  return { url, call, view, act, type, press };
}

test('only its own page is served', async () => {
  const { url, call, view } = await start();
  const { hostname, port } = new URL(url);
  const statusWith = async (headers) => (await call('', { headers })).status;
  expect(hostname).toBe('127.0.0.1');
  expect(await statusWith({})).toBe(200);
  expect(await statusWith({ host: `localhost:${port}`, origin: `http://localhost:${port}` })).toBe(200);
  for (const host of [`example.com:${port}`, `localhost.example.com:${port}`, 'localhost:1']) {
    expect(await statusWith({ host })).toBe(403);
  }
  const body = JSON.stringify({ type: 'command', line: '/tictactoe start' });
  for (const origin of ['https://example.com', 'http://127.0.0.1:1', 'null']) {
    expect((await call('action', { method: 'POST', body, headers: { origin } })).status).toBe(403);
  }
  expect((await view('Ann')).messages).toEqual([]);
});

test('a request that makes no sense is refused, and the playground carries on', async () => {
  const { call, type } = await start();
  const post = async (body) => (await call('action', { method: 'POST', body })).status;
  expect(await post('{')).toBe(400);
  expect(await post('{"type":"clock","step":"year"}')).toBe(400);
  expect(await post('x'.repeat(40_000))).toBe(413);
  expect((await call('package.json')).status).toBe(404);
  expect((await call('attachment?message=1&id=1')).status).toBe(404);
  expect(await type('Ann', '/tictactoe start')).toEqual({});
});

test("nobody else gets a private reply or a member's DM, or can press their buttons", async () => {
  const { view, type, press } = await start();
  await type('Ann', '/tictactoe puzzle');
  const { messages, channels } = await view('Ann');
  expect(messages).toMatchObject([{ isPrivate: true, usedCommand: { by: 'Ann', name: '/tictactoe puzzle' } }]);
  expect(await press('Bob', messages[0])).toEqual({ refusal: 'That message is no longer here.' });

  const dm = channels.find(({ kind }) => kind === 'dm').id;
  await type('Ann', '/tictactoe start', dm);
  expect((await view('Ann', dm)).messages).toHaveLength(1);
  expect(await view('Bob', dm)).toMatchObject({ channel: { name: 'games' }, messages: [] });
});

test('the bot answers every registered command, with its required options completed', async () => {
  const { view, type } = await start();
  const { commands } = await view('Mia');
  expect(commands.length).toBeGreaterThan(10);
  for (const { kind, name, description, options } of commands) {
    const required = options.filter(({ isRequired }) => isRequired);
    const values = required.map((option) => `${option.name}:${option.choices?.[0].text ?? option.min ?? 1}`);
    const line = kind === 'menu' ? `@Bob ${description}` : `/${name} ${values.join(' ')}`;
    expect(await type('Mia', line), line).toEqual({});
  }
});

test('moving the clock by days runs each job at its own time', async () => {
  const { view, act, type, press } = await start();
  const { channels } = await view('Mia');
  const lounge = channels.find(({ name }) => name === 'lounge').id;
  await type('Mia', '/tictactoe-admin settings puzzle-channel:#lounge');
  await type('Ann', '/tictactoe start opponent:@Bob pace:slow');
  await press('Bob', (await view('Bob')).messages.at(-1), 'Accept');
  const { now: before } = await view('Ann');

  await act('Ann', { type: 'clock', step: 'day' });
  await act('Ann', { type: 'clock', step: 'day' });
  const { now, messages } = await view('Ann');
  const hoursLater = ({ sentAt }) => Math.round((sentAt - before) / HOUR);
  expect(hoursLater({ sentAt: now })).toBe(48);
  expect(hoursLater(messages.at(-1))).toBe(24);
  expect(textOf(messages.at(-1))).toContain('aborted');
  expect((await view('Ann', lounge)).messages.map(hoursLater).slice(-2)).toEqual([12, 36]);
});

describe('npm run demo', () => {
  function demo(...args) {
    const program = new Process(['--import', 'tsx', 'playground/main.ts', ...args], { cwd: ROOT });
    onTestFinished(() => program.stop());
    return program;
  }

  test('prints its address, and a second one on that port says that it is taken', async () => {
    const [url, port] = await demo('--port', '0').prints(/http:\/\/127\.0\.0\.1:(\d+)\//);
    expect(await (await request(url)).body.text()).toContain('<title>Tic-tac-toe playground</title>');
    const second = demo('--port', port);
    expect(await second.exited).toBe(1);
    expect(second.output).toContain(`Port ${port} is taken.`);
  });

  test('names a port that is none', async () => {
    const program = demo('--port', '70000');
    expect(await program.exited).toBe(1);
    expect(program.output).toBe('A port is a number up to 65535, not "70000".\nUsage: npm run demo [-- --port N]\n');
  });
});
