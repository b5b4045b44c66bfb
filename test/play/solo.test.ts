import { expect, test } from 'vitest';
import { buttonsOf, cellsOf, controlsOf, countMarks, gridOf, isClosed, textOf } from '../fake-discord/view.js';
import { BEATS_FIRST_FREE, duel, firstFree, playOut, privately, publicly, solo, start } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const SUCCESS = 3;

test('the board shows who plays, the marks, whose turn it is and the last move', async () => {
  const { world, ann } = await startWorld({ random: firstFree });
  const board = await solo(ann, [4]);
  expect(textOf(board).split('\n')).toEqual([
    `**X** ${ann.mention}  ·  **O** Bot (random)`,
    '-# **Classic** · Three in a row wins.',
    '```',
    '    1   2   3',
    '1   O |   |',
    '   ---|---|---',
    '2     | X |',
    '   ---|---|---',
    '3     |   |',
    '```',
    '-# Last move: O at row 1, column 1',
    `${ann.mention} to move, as **X**. Time runs out <t:${world.time / 1000 + 300}:R>.`,
  ]);
  expect(gridOf(board).map(({ label }) => label)).toEqual(['O', '·', '·', '·', 'X', '·', '·', '·', '·']);
  expect(gridOf(board).filter(({ disabled }) => disabled)).toHaveLength(2);
  expect(controlsOf(board)).toEqual(['Hint', 'Style', 'Resign']);
});

test('a win closes the board, marks the line and frees the channel', async () => {
  const { ann, bob } = await startWorld({ random: firstFree });
  const board = await solo(ann, BEATS_FIRST_FREE);
  expect(textOf(board)).toContain(`${ann.mention} wins!`);
  expect(isClosed(board)).toBe(true);
  expect(gridOf(board).flatMap(({ style }, cell) => (style === SUCCESS ? [cell] : []))).toEqual([2, 4, 6]);
  expect(controlsOf(board)).toEqual(['Rematch', 'Harder', 'Review', 'More games']);
  await start(bob);
});

test('the bot opens as X when it is to move first', async () => {
  const { ann } = await startWorld({ random: firstFree });
  const board = await start(ann, { first: 'opponent' });
  expect(cellsOf(board)).toBe('X........');
  expect(textOf(board)).toContain(`${ann.mention} to move, as **O**.`);
});

test('a random first move falls to both sides', async () => {
  const { discord } = await startWorld();
  const openings = new Set();
  for (let game = 0; game < 12; game++) openings.add(countMarks(await start(discord.table().ann, { first: 'random' })));
  expect(openings).toEqual(new Set([0, 1]));
});

test.each([
  ['a thread', { type: 11 }],
  ['a DM', { guild: null }],
  ['a server without the bot', { isVisited: true }],
  ['a group DM', { guild: null, type: 3, isVisited: true }],
  ['a channel where its messages are private', { isVisited: true, forcesPrivate: true }],
])('a game is played in %s', async (_, traits) => {
  const { discord } = await startWorld({ random: firstFree });
  const { ann } = discord.table(traits);
  let board = await ann.type('tictactoe start');
  for (const cell of BEATS_FIRST_FREE) board = await ann.press(board, cell);
  expect(textOf(board)).toContain(`${ann.mention} wins!`);
});

test('a typed move posts the board anew, and the earlier copy points to it', async () => {
  const { ann, latest } = await startWorld({ random: firstFree });
  const first = await start(ann);
  const second = await publicly(ann.type('tictactoe move', { row: 2, column: 3 }));
  expect(cellsOf(second)).toBe('O....X...');
  expect(buttonsOf(latest(first))).toEqual([]);
  expect(textOf(latest(first))).toContain(`/${second.channel_id}/${second.id}`);
  expect(isClosed(await playOut(ann, second))).toBe(true);
});

test('its player can bring the board back, which does not wind its clock', async () => {
  const { world, ann, latest } = await startWorld();
  const first = await solo(ann, [4]);
  await world.pass(100);
  const second = await publicly(ann.type('tictactoe board'));
  expect(textOf(second)).toBe(textOf(first));
  expect(textOf(latest(first))).toContain('This board has moved');
});

test('a click on a retired copy makes it the board again', async () => {
  const { ann, latest } = await startWorld();
  const first = await start(ann);
  const second = await ann.type('tictactoe board');
  expect(countMarks(await ann.click(first, 4).reply())).toBe(2);
  expect(textOf(latest(second))).toContain(`/${first.id}`);
});

test('resigning aborts until both have moved, and then loses', async () => {
  const { ann, latest } = await startWorld();
  expect(textOf(await ann.press(await start(ann), 'Resign'))).toContain('aborted');
  const board = await solo(ann, [4]);
  expect(textOf(await ann.type('tictactoe resign'))).toContain(`Bot (random) wins: ${ann.mention} resigned.`);
  expect(buttonsOf(latest(board))).toEqual([]);
});

test('Resign works on an outdated board too', async () => {
  const { ann } = await startWorld();
  const outdated = await start(ann);
  await ann.press(outdated, 4);
  expect(textOf(await ann.click(outdated, 'Resign').reply())).toContain('resigned');
});

test('a double click places one mark, and both clicks are answered with the true board', async () => {
  const { ann } = await startWorld({ random: firstFree });
  const board = await start(ann);
  const replies = await Promise.all([4, 4, 8].map((cell) => ann.click(board, cell).reply()));
  expect(replies.map(cellsOf)).toEqual(['O...X....', 'O...X....', 'O...X....']);
});

test('each mistake gets its own private explanation, and changes nothing', async () => {
  const { world, discord, ann, bob, eve, channel } = await startWorld();
  const board = await duel(ann, bob, [4]);
  const before = await world.liveGames(channel);
  const elsewhere = discord.table();
  const pressId = (custom_id) => bob.click(board, { custom_id }).reply();
  const mistakes = [
    [/not your turn/, () => ann.press(board, 0)],
    [/cell is taken/, () => bob.press(board, 4)],
    [/cell is taken/, () => bob.type('tictactoe move', { row: 2, column: 2 })],
    [/off the board.*1 to 3/, () => bob.type('tictactoe move', { row: 4, column: 1 })],
    [/off the board.*1 to 3/, () => bob.type('tictactoe move', { row: 1, column: 0 })],
    [/off the board/, () => pressId(gridOf(board)[0].custom_id.replace('cell.0', 'cell.9'))],
    [/someone else's game/, () => eve.press(board, 0)],
    [/someone else's game/, () => eve.press(board, 'Resign')],
    [/not playing in this channel/, () => eve.type('tictactoe resign')],
    [/no game in this channel/, () => elsewhere.ann.type('tictactoe board')],
    [/damaged/, () => pressId('ttt1:oops')],
    [/damaged/, () => pressId('ttt9:1:1:cell.0')],
    [/not known here/, () => pressId('ttt1:1:1:cell.0')],
    [/not known here/, () => bob.in(elsewhere.channel).click(board, 0).reply()],
    [/busy with a game of yours/, () => ann.type('tictactoe start')],
  ];
  for (const [explanation, act] of mistakes) expect(await privately(act())).toMatch(explanation);
  expect(await world.liveGames(channel)).toEqual(before);
});

test('a busy channel links to its board and suggests a thread', async () => {
  const { ann, bob, guild, channel } = await startWorld();
  const board = await start(ann);
  const refusal = await bob.type('tictactoe start');
  expect(await privately(refusal)).toContain(`https://discord.com/channels/${guild.id}/${channel.id}/${board.id}`);
  expect(controlsOf(refusal)).toEqual(['Play privately', 'Play in a thread']);
});

test('the help is private and short, and leads to the features, every command and every variant', async () => {
  const { discord, ann, mia } = await startWorld();
  const message = await ann.type('tictactoe help');
  const help = await privately(message);
  expect(help.length).toBeLessThan(150);
  const tips = await privately(ann.press(message, 'Ways to play'));
  for (const feature of ['puzzle', 'pace:slow', 'tournament']) expect(tips).toContain(feature);

  const { options } = discord.commands.named('tictactoe');
  const commands = await privately(ann.press(message, 'All commands'));
  for (const { name } of options) expect(commands).toContain(`/tictactoe ${name}`);
  const variants = await privately(ann.press(message, 'Variants'));
  for (const { name } of options[0].options.find((option) => option.name === 'variant').choices) {
    expect(variants).toContain(name);
  }
  expect(await privately(ann.press(message, 'Back'))).toBe(help);
  expect(help).not.toContain('tictactoe-admin');
  expect(await privately(mia.type('tictactoe help'))).toContain('tictactoe-admin');
});

test("the help's first button starts the server's usual game, on a board of its own", async () => {
  const { world, ann, mia, latest } = await startWorld();
  await mia.type('tictactoe-admin settings', { variant: '4x4' });
  const help = await ann.type('tictactoe help');
  const board = await publicly(ann.press(help, controlsOf(help)[0]));
  expect(await world.gameOn(board)).toMatchObject({ variant: '4x4', level: 'random', message: { id: board.id } });
  expect(latest(help)).toBe(help);
});

test('the judge answers in public, and explains in private what it cannot read', async () => {
  const { ann } = await startWorld();
  const judge = (options) => ann.type('tictactoe judge', options);
  expect(textOf(await publicly(judge({ board: '{1,1,1},{1,0,0},{0,0,1}' })))).toContain('X wins');
  expect(textOf(await publicly(judge({ board: 'XXX/OO./...', misere: true })))).toContain('O wins');
  expect(textOf(await publicly(judge({ board: 'XX. OO. ...' })))).toMatch(/No winner yet.$/);
  expect(await privately(judge({ board: 'XO' }))).toContain('2');
  expect(await privately(judge({ board: 'XO. .X. O.@everyone' }))).not.toContain('@everyone');
});
