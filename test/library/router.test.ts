import { join } from 'node:path';
import { MessageFlags } from 'discord.js';
import { expect, test } from 'vitest';
import { countMarks, isPrivate, pingedBy, textOf } from '../fake-discord/view.js';
import { startDiscord } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';
import { boardSays, logIn, MENU, newClient, newGame, startHost } from './host.js';

async function startRouter(options) {
  const host = await startHost({ isAttached: false, ...options });
  /** Hands what `act` does to the game, once `prepare` has had its way with it. */
  async function route(act, prepare) {
    const { sent, interaction } = await host.receive(act);
    await prepare?.(interaction);
    return { sent, interaction, isOurs: await host.ticTacToe.handleInteraction(interaction), shown: sent.shown };
  }
  return { ...host, route };
}

const deferReply = (interaction) => interaction.deferReply();
const deferUpdate = (interaction) => interaction.deferUpdate();
const deferPrivately = (interaction) => interaction.deferReply({ flags: MessageFlags.Ephemeral });

test('discord.js can register `commands`, even for an application that users cannot install', async () => {
  const discord = await startDiscord();
  discord.installs = [0];
  const { ticTacToe } = await newGame(discord);
  const client = await logIn(discord);
  ticTacToe.commands[0].name = 'spoilt';
  await client.application.commands.set([...ticTacToe.commands, { name: 'ping', description: 'Pong' }]);
  expect(discord.commands.all.map(({ name }) => name)).toEqual(['tictactoe', 'tictactoe-admin', MENU, 'ping']);
  expect(discord.commands.named('tictactoe-admin').default_member_permissions).toBe('32');
  expect(discord.commands.named('tictactoe').description_localizations.de).toBeDefined();
});

test('handleInteraction resolves, once the answer is out, to whether it was ours', async () => {
  const { ann, route } = await startRouter();
  const started = await route(() => ann.command('tictactoe start'));
  const moved = await route(() => ann.click(started.shown, 4));
  const foreign = await route(() => ann.command('duel'));
  expect([started.isOurs, moved.isOurs, foreign.isOurs]).toEqual([true, true, false]);
  expect(countMarks(moved.shown)).toBe(2);
  expect(foreign.sent.callbacks).toEqual([]);
});

test.each([
  ['an autocompletion', 4, { type: 1, name: 'tictactoe', options: [] }],
  ['a message menu', 2, { type: 3, name: 'tictactoe', target_id: '1', resolved: {} }],
  ['a form', 5, { custom_id: 'ttt1:1:0:resign', components: [] }],
])('%s is never ours', async (_kind, type, data) => {
  const { discord, channel, ann, route } = await startRouter();
  const fields = { type, data, user: ann.user, channel, entitlements: [], authorizing_integration_owners: {} };
  expect((await route(() => discord.interact(channel, fields))).isOurs).toBe(false);
});

test('a game can be played through deferred interactions', async () => {
  const { discord, channel, ann, route } = await startRouter();
  const { shown } = await route(() => ann.command('tictactoe start'), deferReply);
  const moved = await route(() => ann.click(shown, 4), deferUpdate);
  expect(isPrivate(shown)).toBe(false);
  expect(countMarks(moved.shown)).toBe(2);
  expect(discord.messages.in(channel)).toEqual([moved.shown]);
});

test('refusals stay private after a public deferral, and leave nothing behind', async () => {
  const { discord, channel, ann, eve, route } = await startRouter();
  const { shown: board } = await route(() => ann.command('tictactoe start'));
  const typed = await route(() => eve.command('tictactoe start'), deferReply);
  const clicked = await route(() => eve.click(board, 4), deferUpdate);
  const help = await route(() => eve.command('tictactoe help'), deferReply);
  expect([typed, clicked, help].map(({ shown }) => isPrivate(shown))).toEqual([true, true, true]);
  expect(discord.messages.in(channel).filter((message) => !isPrivate(message))).toEqual([board]);
});

test('a deferred challenge still pings the person invited', async () => {
  const { discord, ann, bob, route } = await startRouter();
  const { sent } = await route(() => ann.command('tictactoe start', { opponent: bob }), deferReply);
  expect(pingedBy(await discord.until(sent.payload.token, () => sent.followUps[0]))).toEqual([bob.id]);
});

test('a board that was posted as a follow-up is still closed by its clock', async () => {
  const { discord, channel, ann, route } = await startRouter({ turnSeconds: 1 });
  channel.isHidden = true;
  const { shown: first } = await route(() => ann.command('tictactoe start'), deferReply);
  const ended = await boardSays(discord, first, /aborted/);
  const { shown: second } = await route(() => ann.click(ended, 'Rematch'), deferUpdate);
  expect(second.id).not.toBe(first.id);
  await boardSays(discord, second, /aborted/);
});

test.each([
  ['command', (interaction) => interaction.reply('Hi'), /answered already.*public deferReply/],
  ['command', deferPrivately, /ephemeral deferReply.*public deferReply/],
  ['click', (interaction) => interaction.reply('Hi'), /answered already.*deferUpdate/],
  ['click', deferReply, /deferred with deferReply.*deferUpdate/],
  ['click', deferPrivately, /deferred with deferReply.*deferUpdate/],
])('a %s in any other state is an error, and changes nothing (%#)', async (kind, prepare, message) => {
  const { ann, route } = await startRouter();
  const { shown: board } = await route(() => ann.command('tictactoe start'));
  const act = () => (kind === 'click' ? ann.click(board, 4) : ann.command('tictactoe move', { row: 1, column: 1 }));
  await expect(route(act, prepare)).rejects.toThrow(message);
  expect(countMarks((await route(() => ann.command('tictactoe board'))).shown)).toBe(0);
});

test('an interaction of the host is not ours in any state', async () => {
  const { ann, route } = await startRouter();
  expect((await route(() => ann.command('duel'), deferPrivately)).isOurs).toBe(false);
});

test('the host can follow up on our answer', async () => {
  const { ann, route } = await startRouter();
  const { sent, interaction } = await route(() => ann.command('tictactoe start'));
  await interaction.followUp('Good luck');
  expect(sent.followUps.map(textOf)).toEqual(['Good luck']);
});

test('with the `client` option, clocks run after a restart before any interaction has come', async () => {
  const database = join(scratchFolder(), 'games.db');
  const { discord, client, ann, route, ticTacToe } = await startRouter({ database, turnSeconds: 1 });
  const { shown: board } = await route(() => ann.command('tictactoe start'));
  await ticTacToe.close();
  await client.destroy();

  const next = newClient(discord);
  await newGame(discord, { database, client: next });
  await logIn(discord, next);
  expect(textOf(await boardSays(discord, board, /aborted/))).toContain(ann.mention);
});
