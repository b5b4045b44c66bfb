import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memberOf } from '../fake-discord/person.js';
import { cellsOf, controlsOf, countMarks, isPrivate, pingedBy, textOf } from '../fake-discord/view.js';
import { scratchFolder } from '../support/scratch.js';
import { playOut, startHost, X_WINS } from './host.js';

test('start answers the command of the host with a game against the bot', async () => {
  const { ann, guild, channel, duel } = await startHost();
  const { info, board, interaction } = await duel(ann, { variant: '4x4', difficulty: 'easy', data: { bet: 50 } });
  expect(info).toEqual({
    id: interaction.id,
    guildId: guild.id,
    channelId: channel.id,
    variant: '4x4',
    pace: 'normal',
    difficulty: 'easy',
    players: { X: ann.id, O: null },
    moves: [],
    rematchOf: null,
    data: { bet: 50 },
  });
  expect(cellsOf(await ann.press(board, 0))).toMatch(/^X.{15}$/);
});

test('null counts as left out', async () => {
  const { ann, duel } = await startHost();
  const nulls = { opponent: null, open: null, variant: null, difficulty: null, first: null, rated: null, data: null };
  expect((await duel(ann, nulls)).info).toMatchObject({ variant: 'classic', difficulty: 'random', data: null });
});

test('a discord.js User is invited, and the bot itself just plays', async () => {
  const { discord, client, ann, bob, duel } = await startHost();
  const { board } = await duel(ann, { opponent: client.users._add(bob.user), rated: false });
  expect(pingedBy(board)).toEqual([bob.id]);
  expect(textOf(board)).toContain('Casual');
  expect((await duel(discord.table().ann, { opponent: client.user })).info.difficulty).toBe('random');
});

test('a GuildMember is taken for its user, so that a bot is refused', async () => {
  const { discord, client, guild, ann, bob, duel } = await startHost();
  const member = (user) => client.guilds.cache.get(guild.id).members._add(memberOf(user));
  const refused = await duel(ann, { opponent: member(discord.user('other', { bot: true })) });
  expect([refused.info, textOf(refused.board)]).toEqual([null, expect.stringContaining('Other bots')]);
  expect(pingedBy((await duel(ann, { opponent: member(bob.user) })).board)).toEqual([bob.id]);
});

test('start takes a pace and a style', async () => {
  const { ann, bob, duel } = await startHost();
  const { info, board } = await duel(ann, { opponent: bob.user, pace: 'blitz', style: 'spoken' });
  expect(info.pace).toBe('blitz');
  expect(cellsOf(await bob.press(board, 'Accept'))).toBeUndefined();
});

test('an open invitation can be taken by anyone', async () => {
  const { ann, eve, duel } = await startHost();
  const { board } = await duel(ann, { open: true });
  expect(controlsOf(board)).toEqual(['Accept', 'Cancel']);
  expect(textOf(await eve.press(board, 'Accept'))).toContain(eve.mention);
});

test('a refusal is private, and start resolves to null', async () => {
  const { ann, bob, duel } = await startHost();
  const self = await duel(ann, { opponent: ann.user });
  await duel(ann);
  const busy = await duel(bob);
  expect([self.info, busy.info]).toEqual([null, null]);
  expect([isPrivate(self.board), isPrivate(busy.board)]).toEqual([true, true]);
});

test('it takes a deferred command, but not one twice', async () => {
  const { ann, receive, ticTacToe } = await startHost();
  const { sent, interaction } = await receive(() => ann.command('duel'));
  await interaction.deferReply();
  await ticTacToe.start(interaction);
  await expect(ticTacToe.start(interaction)).rejects.toThrow(/answered already/);
  expect(countMarks(await ann.press(sent.shown, 0))).toBe(2);
});

test.each([false, true])('a button of the host starts a game in a new message (deferred: %s)', async (isDeferred) => {
  const { discord, ann, receive, ticTacToe } = await startHost();
  const lobby = await receive(() => ann.command('duel'));
  const button = { type: 2, style: 1, label: 'Play', custom_id: 'play' };
  await lobby.interaction.reply({ content: 'Lobby', components: [{ type: 1, components: [button] }] });
  const { sent, interaction } = await receive(() => ann.click(lobby.sent.shown, 'Play'));
  if (isDeferred) await interaction.deferUpdate();
  await ticTacToe.start(interaction);
  expect(countMarks(await ann.press(sent.shown, 0))).toBe(2);
  expect(textOf(discord.messages.latest(lobby.sent.shown))).toBe('Lobby');
});

test('data comes back in every hook and event, after a restart and in a rematch', async () => {
  const data = { bet: 50, note: 'nul \0, half \ud83d, "quoted" 🎲', list: [false, null, 0.5] };
  const seen = [];
  const see = (name) => (game) => void seen.push({ name, data: game.data });
  const options = {
    database: join(scratchFolder(), 'games.db'),
    beforeSeat: ({ reason, game }) => see(`seat on ${reason}`)(game),
    invitationLine: see('invitationLine'),
    finalLine: see('finalLine'),
  };
  const { discord, ann, bob, ...first } = await startHost(options);
  const { board } = await first.duel(ann, { opponent: bob.user, first: 'me', data });
  await first.ticTacToe.close();
  await first.client.destroy();

  const { ticTacToe } = await startHost({ discord, ...options });
  for (const name of ['start', 'move', 'end']) ticTacToe.on(name, see(name));
  await playOut(await bob.press(board, 'Accept'), [ann, bob], X_WINS);
  await bob.press(board, 'Rematch');
  await ticTacToe.close();

  expect(new Set(seen.map(({ name }) => name)).size).toBe(8);
  for (const given of seen) expect(given.data).toEqual(data);
});

test.each([0, false, ''])('the data %j is kept', async (data) => {
  const { ann, duel, listen } = await startHost();
  const ends = listen('end');
  await ann.press((await duel(ann, { data })).board, 'Resign');
  expect((await ends.until()).data).toBe(data);
});

test('wrong options throw, and leave the interaction to the host', async () => {
  const { ann, receive, ticTacToe } = await startHost();
  const { sent, interaction } = await receive(() => ann.command('duel'));
  const cycle = {};
  cycle.self = cycle;
  const wrong = [
    { variant: 'chess' },
    { difficulty: 'Unbeatable' },
    { opponent: ann.id },
    { bet: 50 },
    ...['x'.repeat(2000), 1n, { at: new Date(0) }, Number.NaN, () => 1, cycle, interaction].map((data) => ({ data })),
  ];
  for (const options of wrong) {
    const error = await ticTacToe.start(interaction, options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(TypeError);
    expect(error.message).toMatch(new RegExp(`^Wrong options for start:[^]*${Object.keys(options)[0]}`));
  }
  expect(sent.callbacks).toEqual([]);
});
