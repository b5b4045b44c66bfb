// A host whose own listener responds to every interaction, beside `attach`.
import { MessageFlags } from 'discord.js';
import { expect, test } from 'vitest';
import { isCallback } from '../fake-discord/api.js';
import { countMarks, isPrivate, textOf } from '../fake-discord/view.js';
import { startHost } from './host.js';

const CURE = /also answers the game's.*if \(ticTacToe\.owns\(interaction\)\) return;/;

test('with `owns`, the host answers its own and the game its own', async () => {
  const { ann, client, ticTacToe } = await startHost();
  client.on('interactionCreate', (interaction) => ticTacToe.owns(interaction) || interaction.reply('Unknown command'));
  const board = await ann.type('tictactoe start');
  expect(countMarks(await ann.press(board, 4))).toBe(2);
  expect(textOf(await ann.type('duel'))).toBe('Unknown command');
  await ticTacToe.close();
  expect(textOf(await ann.type('tictactoe help'))).toBe('Unknown command');
});

test('a host that replies at once is not raced, no game is left behind, and the cure is logged once', async () => {
  const { ann, client, logged, log, ticTacToe } = await startHost();
  client.on('interactionCreate', (interaction) => interaction.reply('Unknown command'));
  const sent = [ann.command('tictactoe start'), ann.command('tictactoe start')];
  await Promise.all([logged(CURE), ...sent.map((interaction) => interaction.reply())]);
  expect(await ticTacToe.games()).toEqual([]);
  await ticTacToe.close();
  expect([log.length, ...sent.map(({ callbacks }) => callbacks)]).toEqual([1, [4], [4]]);
});

test('a host that replies too late finds the cause in the log by the time of its error', async () => {
  const { ann, receive, logged, log, ticTacToe } = await startHost();
  const { interaction } = await receive(() => ann.command('tictactoe start'));
  await ticTacToe.handleInteraction(interaction);
  const error = await interaction.reply('Unknown command').catch((thrown) => thrown);
  expect([error.code, ...log]).toEqual(['InteractionAlreadyReplied', expect.stringMatching(CURE)]);
  await logged(CURE);
});

test('a host that defers everything gets its "thinking…" filled in with the game', async () => {
  const { ann, client, logged } = await startHost();
  client.on('interactionCreate', (interaction) =>
    interaction.isButton() ? interaction.deferUpdate() : interaction.deferReply(),
  );
  expect(countMarks(await ann.press(await ann.type('tictactoe start'), 4))).toBe(2);
  await logged(CURE);
});

test('a private deferral has no room for a board, and is filled in with an apology', async () => {
  const { ann, client, logged, ticTacToe } = await startHost();
  client.on('interactionCreate', (interaction) => interaction.deferReply({ flags: MessageFlags.Ephemeral }));
  const answer = await ann.type('tictactoe start');
  expect([isPrivate(answer), textOf(answer)]).toEqual([true, expect.stringContaining('Something went wrong')]);
  expect(await ticTacToe.games()).toEqual([]);
  await logged(CURE);
});

test('a late deferral that overtakes our answer is not left thinking', async () => {
  const { discord, channel, ann, receive, logged } = await startHost();
  const ourAnswer = discord.api.hold(isCallback);
  const { sent, interaction } = await receive(() => ann.command('tictactoe help'));
  const release = await ourAnswer;
  await interaction.deferReply();
  release();
  expect(textOf(await sent.reply())).toContain('Something went wrong');
  expect(discord.messages.in(channel).filter(({ isLoading }) => isLoading)).toEqual([]);
  await Promise.all([logged(CURE), logged(/already been acknowledged/)]);
});
