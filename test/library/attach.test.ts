import { once } from 'node:events';
import { GatewayIntentBits } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { isCallback } from '../fake-discord/api.js';
import { BAD_GATEWAY, UNAUTHORIZED } from '../fake-discord/errors.js';
import { countMarks, isClosed, isPrivate, openCellsOf, textOf } from '../fake-discord/view.js';
import { startDiscord } from '../support/program.js';
import {
  boardSays,
  logIn,
  MENU,
  newClient,
  newGame,
  playOut,
  preregister,
  registered,
  seat,
  startHost,
  X_WINS,
} from './host.js';

const { Guilds, GuildMessages, MessageContent } = GatewayIntentBits;
const isRegistration = ({ path }) => path.startsWith('/applications/');

test.each([
  ['before', []],
  ['after', []],
  ['before', [Guilds]],
  ['after', [Guilds, GuildMessages, MessageContent]],
])('attached %s login with the intents %j, it plays in a server and in a DM', async (when, intents) => {
  const discord = await startDiscord();
  const tables = [discord.table(), discord.table({ guild: null })];
  const { ticTacToe } = await newGame(discord);
  const client = newClient(discord, { intents });
  if (when === 'before') ticTacToe.attach(client);
  await logIn(discord, client);
  if (when === 'after') ticTacToe.attach(client);
  await registered(discord);

  for (const { ann } of tables) {
    let board = await ann.type('tictactoe start');
    while (!isClosed(board)) board = await ann.press(board, openCellsOf(board)[0]);
    expect(textOf(board)).toMatch(/wins|draw/);
  }
});

test('it registers beside the commands of the host, and only what has changed', async () => {
  const discord = await startDiscord();
  preregister(discord, { name: 'ping' });
  const ping = discord.commands.named('ping');
  const client = await logIn(discord);
  const first = await newGame(discord);
  first.ticTacToe.attach(client);
  await registered(discord);
  await first.ticTacToe.close();
  expect(discord.commands.all.map(({ name }) => name).sort()).toEqual([MENU, 'ping', 'tictactoe', 'tictactoe-admin']);
  expect(discord.commands.named('ping')).toEqual(ping);

  const { writes } = discord.commands;
  const second = await newGame(discord);
  second.ticTacToe.attach(client);
  await second.ticTacToe.close();
  expect(discord.commands.writes).toBe(writes);
});

test('with register: false it writes no command', async () => {
  const discord = await startDiscord();
  const calls = [];
  discord.api.intercept((call) => void calls.push(call));
  const { ann, ticTacToe } = await startHost({ discord });
  expect(countMarks(await ann.type('tictactoe start'))).toBe(0);
  await ticTacToe.close();
  expect(calls.filter(isRegistration).filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('registration waits out an outage', async () => {
  const discord = await startDiscord();
  const { ticTacToe, logged } = await newGame(discord);
  const client = await logIn(discord, newClient(discord, { rest: { api: discord.url, retries: 0 } }));
  discord.api.fail(isRegistration, BAD_GATEWAY);
  ticTacToe.attach(client);
  await logged(/Trying again/);
  expect(await registered(discord)).toBeDefined();
});

test('the commands and buttons of the host are left to the host', async () => {
  const { discord, ann, receive, ticTacToe } = await startHost();
  const command = await receive(() => ann.command('duel'));
  const button = { type: 2, style: 1, label: 'More', custom_id: 'ttt:more' };
  await command.interaction.reply({ content: 'Hello', components: [{ type: 1, components: [button] }] });
  const click = await receive(() => ann.click(command.sent.shown, 'More'));
  await click.interaction.update('More');
  await ticTacToe.close();

  expect([command.sent.callbacks, click.sent.callbacks]).toEqual([[4], [7]]);
  expect(textOf(discord.messages.latest(command.sent.shown))).toBe('More');
});

test('attached twice, and routed by hand as well, it answers once', async () => {
  const { ann, client, receive, ticTacToe } = await startHost();
  ticTacToe.attach(client, { register: false });
  const { sent, interaction } = await receive(() => ann.command('tictactoe help'));
  expect(await ticTacToe.handleInteraction(interaction)).toBe(true);
  await ticTacToe.close();
  expect(sent.callbacks).toHaveLength(1);
});

test('options, the user menu, permissions and languages all come through', async () => {
  const { discord, channel, ticTacToe, client, ann, bob, mia } = await startHost();
  ticTacToe.attach(client);
  await registered(discord, MENU);

  expect(textOf(await ann.pick(MENU, bob))).toContain(`${ann.mention} challenges ${bob.mention}`);
  expect(textOf(await bob.type('tictactoe-admin end'))).toContain('Manage Server');
  await mia.type('tictactoe-admin end', { user: ann });
  const otherBot = discord.user('other', { bot: true });
  expect(textOf(await ann.type('tictactoe start', { opponent: otherBot }))).toContain('Other bots');
  await ann.type('tictactoe start', { variant: '4x4' });
  expect(countMarks(await ann.type('tictactoe move', { row: 4, column: 4 }))).toBe(2);
  const refusal = await discord.person('uwe', channel, { locale: 'de' }).type('tictactoe resign');
  expect(isPrivate(refusal)).toBe(true);
  expect(textOf(refusal)).toContain('Kanal');
});

test('a client whose first login failed still gets its commands and its clocks', async () => {
  const discord = await startDiscord();
  const { ann } = discord.table();
  const { ticTacToe } = await newGame(discord, { turnSeconds: 1 });
  const client = newClient(discord);
  ticTacToe.attach(client);
  discord.api.fail(({ path }) => path === '/gateway/bot', UNAUTHORIZED);
  await expect(client.login(discord.token)).rejects.toThrow();
  await logIn(discord, client);
  // discord.js takes this client to be destroyed already, and would leave it connected.
  onTestFinished(() => Object.assign(client.ws, { destroyed: false }));
  await registered(discord);
  expect(isClosed(await boardSays(discord, await ann.type('tictactoe start'), /aborted/))).toBe(true);
});

test('clocks run on every shard, and again after the connection was cut', async () => {
  const discord = await startDiscord();
  const tables = [discord.table({ guild: discord.guild() }), discord.table({ guild: discord.guild() })];
  discord.gateway.advisedShards = 2;
  const { ticTacToe } = await newGame(discord, { turnSeconds: 1 });
  const client = newClient(discord, { shards: 'auto' });
  ticTacToe.attach(client);
  await logIn(discord, client);
  await registered(discord);

  const boards = await Promise.all(tables.map(({ ann }) => ann.type('tictactoe start')));
  discord.gateway.cut();
  await once(client, 'shardResume');
  for (const board of boards) expect(isClosed(await boardSays(discord, board, /aborted/))).toBe(true);
});

test('a new client takes over from a destroyed one, and an answer in flight still arrives', async () => {
  const { discord, ann, client, ticTacToe } = await startHost();
  const held = discord.api.hold(isCallback);
  const answer = ann.type('tictactoe start');
  const release = await held;
  await client.destroy();
  const next = newClient(discord);
  ticTacToe.attach(next, { register: false });
  release();
  await logIn(discord, next);
  expect(countMarks(await ann.press(await answer, 4))).toBe(2);
  expect(client.listenerCount('interactionCreate')).toBe(0);
});

test('a second client does not silently take over from one that is logged in', async () => {
  const { discord, ann, ticTacToe } = await startHost();
  expect(() => ticTacToe.attach(newClient(discord))).toThrow(/another client/);
  expect(countMarks(await ann.type('tictactoe start'))).toBe(0);
});

test('a second instance is refused on the same client, since both would claim every button', async () => {
  const { discord, client, ticTacToe } = await startHost();
  const second = await newGame(discord, { command: 'other' });
  expect(() => second.ticTacToe.attach(client, { register: false })).toThrow(/another instance/);
  await ticTacToe.close();
  second.ticTacToe.attach(client, { register: false });
  expect(client.listenerCount('interactionCreate')).toBe(1);
});

test('close finishes the answer in flight, and leaves the client to the host', async () => {
  const { discord, ann, client, receive, ticTacToe } = await startHost();
  const held = discord.api.hold(isCallback);
  const first = ann.command('tictactoe start');
  const release = await held;
  const closing = [ticTacToe.close(), ticTacToe.close()];
  release();
  await Promise.all(closing);
  expect(countMarks(first.shown)).toBe(0);
  expect(client.listenerCount('interactionCreate')).toBe(0);

  const { sent, interaction } = await receive(() => ann.command('tictactoe help'));
  expect(await ticTacToe.handleInteraction(interaction)).toBe(false);
  await expect(ticTacToe.start(interaction)).rejects.toThrow(/closed/);
  expect(() => ticTacToe.attach(client)).toThrow(/closed/);
  await interaction.reply('Back soon');
  expect(sent.callbacks).toHaveLength(1);
});

test.each([[[]], [['Guilds']]])("a host's client with the intents %j brings people's names along", async (intents) => {
  const discord = await startDiscord();
  const { ann, bob } = discord.table();
  const { ticTacToe } = await newGame(discord);
  preregister(discord, ...ticTacToe.commands.filter(({ type }) => type === 1));
  ticTacToe.attach(await logIn(discord, newClient(discord, { intents })), { register: false });
  Object.assign(ann.user, { nick: 'Annie' });
  Object.assign(bob.user, { global_name: 'Robert' });
  await playOut(await seat(ann, bob), [ann, bob], X_WINS);
  expect(textOf(await bob.type('tictactoe leaderboard'))).toMatch(/Annie · 1662.*\n.*Robert · 1338/);
});
