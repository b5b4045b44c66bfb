import { expect, test } from 'vitest';
import { buttonsOf, cellsOf, controlsOf, gridOf, isClosed, textOf } from '../fake-discord/view.js';
import { configure, duel, privately, solo, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const CUSTOM_ID = '123456789012345678';
const CUSTOM_EMOJI = `<:cross:${CUSTOM_ID}>`;

const CHOICES = {
  language: 'de',
  difficulty: 'hard',
  variant: '4x4',
  'turn-seconds': 10,
  'games-per-channel': 25,
  'cooldown-seconds': 60,
  ratings: false,
  'x-emoji': '🐱',
  'o-emoji': '🐶',
  color: '#ff8800',
};

test('Manage Server is declared, and checked again for every command and button', async () => {
  const { discord, ann, bob, mia } = await startWorld();
  expect(discord.commands.named('tictactoe-admin').default_member_permissions).toBe('32');
  const board = await start(ann);
  const attempts = [
    bob.type('tictactoe-admin settings', { color: '#000000' }),
    bob.type('tictactoe-admin end'),
    bob.type('tictactoe-admin clear-records'),
    bob.press(await mia.type('tictactoe-admin clear-records'), 'Yes, clear the records'),
    bob.press(await mia.type('tictactoe start'), 'Allow 2 games per channel'),
  ];
  for (const attempt of attempts) expect(await privately(attempt)).toContain('needs the Manage Server permission');
  expect(isClosed(await ann.press(board, 4))).toBe(false);
});

test("a server's settings shape its games, and no other server's", async () => {
  const { world, discord, ann, mia } = await startWorld();
  await configure(mia, CHOICES);
  const board = await solo(ann, [0]);
  expect(gridOf(board)).toHaveLength(16);
  expect(gridOf(board)[0].emoji).toEqual({ name: '🐱' });
  expect(board.components[0].accent_color).toBe(0xff8800);
  expect(await world.gameOn(board)).toMatchObject({ level: 'hard', deadline: world.time + 10_000 });
  expect(buttonsOf(board).at(-1).label).toBe('Aufgeben');
  expect(gridOf(await start(discord.table({ guild: discord.guild() }).ann))).toHaveLength(9);
});

test('reset puts each setting back, and only that one', async () => {
  const { mia } = await startWorld();
  const defaults = (await configure(mia)).split('\n');
  for (const reset of Object.keys(CHOICES)) {
    const chosen = (await configure(mia, CHOICES)).split('\n');
    const line = defaults.findIndex((text) => text.startsWith(`\`${reset}\``));
    expect(chosen[line]).not.toBe(defaults[line]);
    expect((await configure(mia, { reset })).split('\n')).toEqual(chosen.with(line, defaults[line]));
  }
});

test.each([
  [{ 'x-emoji': 'cat' }, /`x-emoji` must be exactly one emoji/],
  [{ 'o-emoji': '🐱🐶' }, /`o-emoji` must be exactly one emoji/],
  [{ 'x-emoji': '🐱', 'o-emoji': '🐱' }, /different emoji/],
  [{ 'x-emoji': CUSTOM_EMOJI }, /does not let the bot use that emoji/],
  [{ color: 'reddish' }, /`color` must be a hex colour/],
  [{ 'turn-seconds': 9 }, /from 10 to 3600/],
  [{ 'games-per-channel': 26 }, /from 1 to 25/],
  [{ reset: 'difficulty' }, /set and reset at once/],
])('%o is refused with the reason, and nothing changes', async (options, reason) => {
  const { discord, mia } = await startWorld();
  discord.messages.vanishedEmoji.add(CUSTOM_ID);
  const before = await configure(mia);
  expect(await configure(mia, { difficulty: 'hard', ...options })).toMatch(reason);
  expect(await configure(mia)).toBe(before);
});

test('a custom emoji that vanishes falls back to letters, on a click and on a timeout', async () => {
  const { world, discord, ann, mia, latest } = await startWorld();
  await configure(mia, { 'x-emoji': CUSTOM_EMOJI, 'turn-seconds': 3600 });
  const board = await solo(ann, [4], { variant: '4x4' });
  expect(gridOf(board)[4].emoji).toMatchObject({ id: CUSTOM_ID });
  discord.messages.vanishedEmoji.add(CUSTOM_ID);
  expect(gridOf(await ann.press(board, cellsOf(board).indexOf('.')))[4].label).toBe('X');
  await world.pass(3600);
  expect(isClosed(latest(board))).toBe(true);
  expect(await configure(mia)).toContain(CUSTOM_EMOJI);
});

test('a manager who meets a busy channel can raise its cap, and two pairs then play side by side', async () => {
  const { ann, bob, eve, dan, mia } = await startWorld();
  const first = await duel(ann, bob, [4]);
  expect(controlsOf(await eve.type('tictactoe start'))).toEqual(['Play privately', 'Play in a thread']);
  const raised = await mia.press(await mia.type('tictactoe start'), 'Allow 2 games per channel');
  expect(textOf(raised)).toContain('now holds 2 games');

  const second = await duel(eve, dan, [0]);
  expect(await privately(dan.press(first, 8))).toContain("someone else's game");
  expect(cellsOf(await bob.type('tictactoe move', { row: 3, column: 3 }))).toBe('....X...O');
  expect(cellsOf(await dan.press(second, 1))).toBe('XO.......');
  expect(cellsOf(await ann.type('tictactoe board'))).toBe('....X...O');
  expect(cellsOf(await mia.type('tictactoe board'))).toBe('XO.......');
  expect(await privately(mia.type('tictactoe start'))).toContain('busy');
});

test("a cooldown spaces one person's starts, and a refused start does not begin one", async () => {
  const { world, ann, bob, mia } = await startWorld();
  await configure(mia, { 'cooldown-seconds': 60 });
  const board = await start(ann);
  expect(await privately(bob.type('tictactoe start'))).toContain('busy');
  await ann.press(board, 'Resign');
  expect(await privately(ann.type('tictactoe start'))).toContain(`<t:${world.time / 1000 + 60}:R>`);
  await bob.press(await start(bob), 'Resign');
  await world.pass(60);
  await start(ann);
});

test("end stops one person's game or all of the channel's, with no result", async () => {
  const { ann, bob, eve, dan, mia, latest } = await startWorld();
  const end = (options) => privately(mia.type('tictactoe-admin end', options));
  expect(await end()).toContain('no game in this channel');
  await configure(mia, { 'games-per-channel': 3 });
  const boards = [await duel(ann, bob, [0, 1]), await start(eve), await start(dan, { open: true })];
  expect(await end({ user: mia })).toContain('has no game');
  expect(await end({ user: bob })).toContain('Ended 1 game.');
  expect(boards.map(latest).map(isClosed)).toEqual([true, false, false]);
  expect(await end()).toContain('Ended 2 games.');
  expect(textOf(latest(boards[1]))).toContain('A manager ended this game');
  expect(textOf(latest(boards[2]))).toContain('cancelled');
  expect(textOf(await ann.type('tictactoe stats'))).toContain('No finished games yet.');
});

test('clear-records clears one person or the server, after a confirmation', async () => {
  const { discord, ann, bob, mia } = await startWorld();
  const abroad = discord.channel(discord.guild());
  const hasRecord = async (person) => !textOf(await person.type('tictactoe stats')).includes('No finished games');
  const who = () => Promise.all([ann, bob, ann.in(abroad)].map(hasRecord));
  const clear = async (options, answer) => mia.press(await mia.type('tictactoe-admin clear-records', options), answer);
  await duel(ann, bob, X_WINS);
  await duel(ann.in(abroad), bob.in(abroad), X_WINS);

  await clear({}, 'Cancel');
  expect(await who()).toEqual([true, true, true]);
  await clear({ user: ann }, 'Yes, clear the records');
  expect(await who()).toEqual([false, true, true]);
  await clear({}, 'Yes, clear the records');
  expect(await who()).toEqual([false, false, true]);
  const board = await duel(ann, bob, X_WINS);
  expect(textOf(board)).toContain('1662? (+162)');
});
