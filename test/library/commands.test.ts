// The game's commands beside a host's own.
import { expect, test } from 'vitest';
import { commandsFor } from '../../src/index.js';
import { BAD_GATEWAY } from '../fake-discord/errors.js';
import { countMarks, pingedBy, textOf } from '../fake-discord/view.js';
import { startDiscord } from '../support/program.js';
import { logIn, MENU, newClient, newGame, preregister, registered } from './host.js';

const OPPONENT = { type: 6, name: 'opponent', description: 'Whom' };
const subcommand = (name) => ({ type: 1, name, description: 'Of the host', options: [OPPONENT] });
const namesIn = (discord) => discord.commands.all.map(({ name }) => name).sort();

/** A logged-in host that has called `attach`, and a table to play at. */
async function startSharing(discord, attachOptions, options) {
  const game = await newGame(discord, options);
  const client = await logIn(discord);
  game.ticTacToe.attach(client, attachOptions);
  return { ...game, client, ...discord.table() };
}

test.each([
  ['global', 'tictactoe', [OPPONENT]],
  ['global', 'tictactoe start', [subcommand('start'), subcommand('stats')]],
  ['global', 'tictactoe play', [subcommand('play')]],
  ['server', 'tictactoe', [OPPONENT]],
  ['server', 'tictactoe start', [subcommand('start')]],
])("a host's own %s command /%s is neither overwritten nor answered", async (scope, path, options) => {
  const discord = await startDiscord();
  const commands = scope === 'global' ? discord.commands : discord.commands.inGuild(discord.guild().id);
  const own = commands.route('POST', undefined, { name: 'tictactoe', description: 'Play tic-tac-toe', options });
  const { ticTacToe, logged, client, ann, bob } = await startSharing(discord);
  await (scope === 'global' ? logged(/has a \/tictactoe of its own.*command: 'ttt'/) : registered(discord));

  client.on('interactionCreate', async (interaction) => {
    if (await ticTacToe.handleInteraction(interaction)) return;
    expect(ticTacToe.owns(interaction)).toBe(false);
    await ticTacToe.start(interaction, { opponent: interaction.options.getUser('opponent'), data: 'of the host' });
  });
  const invitation = await ann.type(path, { opponent: bob });
  expect(pingedBy(invitation)).toEqual([bob.id]);
  expect(countMarks(await bob.press(invitation, 'Accept'))).toBe(0);
  expect(await ticTacToe.games()).toMatchObject([{ data: 'of the host' }]);
  expect(commands.named('tictactoe')).toEqual(own);
  expect(namesIn(discord)).toEqual([MENU, 'tictactoe', 'tictactoe-admin']);
});

test('a command that the host registers while ours are being registered stays too', async () => {
  const discord = await startDiscord();
  const held = discord.api.hold(({ method }) => method === 'POST');
  const { logged } = await startSharing(discord);
  const release = await held;
  preregister(discord, { name: 'tictactoe' });
  release();
  await logged(/of its own/);
  expect(discord.commands.named('tictactoe').description).toBe('Of the host');
});

test('after `command` has changed, our old commands go and all others stay', async () => {
  const discord = await startDiscord();
  const [play, admin] = commandsFor();
  // An earlier release had fewer subcommands, and other words.
  const released = ['start', 'move', 'board', 'resign', 'judge', 'stats', 'leaderboard', 'forget', 'help'];
  const chess = { name: 'chess', options: ['start', 'move', 'board', 'resign'].map(subcommand) };
  preregister(discord, { ...play, options: released.map(subcommand) }, admin, chess, { name: 'xo-admin2' });
  const { ticTacToe } = await startSharing(discord, undefined, { command: 'xo' });
  await ticTacToe.close();
  expect(namesIn(discord)).toEqual([MENU, 'chess', 'xo', 'xo-admin', 'xo-admin2']);
});

test.each([
  ['in one server', (discord) => discord.commands.inGuild(discord.guild().id), (all) => all],
  ['with subcommands left out', (discord) => discord.commands, (all) => all.slice(0, 1)],
])('ours are answered when the host has deployed them %s', async (_how, scopeOf, choose) => {
  const discord = await startDiscord();
  const [play] = JSON.parse(JSON.stringify(commandsFor()));
  scopeOf(discord).route('POST', undefined, { ...play, options: choose(play.options) });
  const { ann } = await startSharing(discord, { register: false });
  expect(countMarks(await ann.type('tictactoe start'))).toBe(0);
});

test('a host that replaces its own command with ours after login is served at once', async () => {
  const discord = await startDiscord();
  preregister(discord, { name: 'tictactoe' });
  const { logged, client, ticTacToe, ann } = await startSharing(discord);
  await logged(/of its own/);
  await client.application.commands.set(ticTacToe.commands);
  expect(countMarks(await ann.type('tictactoe start'))).toBe(0);
});

test.each([
  ['fails', () => BAD_GATEWAY],
  ['hangs', () => new Promise(() => undefined)],
])('while the list of commands %s, ours are told by their subcommands', async (_how, respond) => {
  const discord = await startDiscord();
  preregister(discord, commandsFor()[0]);
  discord.api.intercept(({ path }) => (path.endsWith('/commands') ? respond() : undefined));
  const { ticTacToe } = await newGame(discord);
  ticTacToe.attach(await logIn(discord, newClient(discord, { rest: { api: discord.url, retries: 0 } })), {
    register: false,
  });
  expect(textOf(await discord.table().ann.type('tictactoe start'))).toContain('to move');
});

/** What a bystander is told who clicks a board that the host's own command has started. */
async function refusalOfBystander({ client, ticTacToe, ann, eve }) {
  client.once('interactionCreate', (interaction) => ticTacToe.start(interaction));
  return textOf(await eve.press(await ann.type('duel'), 4));
}

test('a command that is not registered is not recommended, even if the host has one of that name', async () => {
  const discord = await startDiscord();
  preregister(discord, { name: 'duel' }, { name: 'tictactoe' });
  const host = await startSharing(discord, { register: false });
  expect(await refusalOfBystander(host)).toBe("This is someone else's game.");
});

test.each([true, false])('a global command can be tapped (registered by us: %s)', async (register) => {
  const discord = await startDiscord();
  preregister(discord, { name: 'duel' }, ...(register ? [] : commandsFor().slice(0, 1)));
  const host = await startSharing(discord, { register });
  const { id } = await registered(discord);
  const help = textOf(await host.mia.type('tictactoe help'));
  expect(help.includes('/tictactoe-admin')).toBe(register);
  expect(await refusalOfBystander(host)).toContain(`</tictactoe start:${id}>`);
});

test("a server's command is recommended by its name, once it has been seen", async () => {
  const discord = await startDiscord();
  preregister(discord, { name: 'duel' });
  discord.commands.inGuild(discord.guild().id).route('PUT', undefined, JSON.parse(JSON.stringify(commandsFor())));
  const host = await startSharing(discord, { register: false });
  expect(textOf(await host.mia.type('tictactoe help'))).toContain('`/tictactoe-admin`');
  expect(await refusalOfBystander(host)).toContain('`/tictactoe start`');
});
